/* ECDH, X25519 and ECDSA. */
#include "families.h"

#include <mbedtls/ecdh.h>
#include <mbedtls/ecdsa.h>

enum { LONGEST_POINT_BYTES = 1 + 2 * 66 };

static mbedtls_ecp_keypair own;
static mbedtls_ecp_point points[CB_MAX_POOL]; /* The peers, or the public keys made */
static mbedtls_mpi scalars[CB_MAX_POOL], secret;
static size_t field_bytes;
static const mbedtls_md_info_t *digest;
static int (*write_number)(const mbedtls_mpi *number, unsigned char *out, size_t length);

static bool agree(cb_slot *slot) {
  slot->out.length = field_bytes;
  return mbedtls_ecdh_compute_shared(&own.grp, &secret, &points[slot->index], &own.d, GENERATOR) == 0 &&
         write_number(&secret, slot->out.data, field_bytes) == 0;
}

static bool generate(cb_slot *slot) {
  return mbedtls_ecp_gen_keypair(&own.grp, &scalars[slot->index], &points[slot->index], GENERATOR) == 0;
}

static bool export_key(unsigned index) {
  uint8_t part[LONGEST_POINT_BYTES];
  size_t length;
  if (write_number(&scalars[index], part, field_bytes)) return false;
  cb_prove(index, "private", part, field_bytes);
  if (mbedtls_ecp_point_write_binary(&own.grp, &points[index], MBEDTLS_ECP_PF_UNCOMPRESSED, &length, part,
                                     sizeof part)) {
    return false;
  }
  cb_prove(index, "public", part, length);
  return true;
}

static bool sign(cb_slot *s) {
  uint8_t hash[MBEDTLS_MD_MAX_SIZE];
  return mbedtls_md(digest, s->in.data, s->in.length, hash) == 0 &&
         mbedtls_ecdsa_write_signature(&own, mbedtls_md_get_type(digest), hash, mbedtls_md_get_size(digest),
                                       s->out.data, s->out.capacity, &s->out.length, GENERATOR) == 0;
}

static bool verify(cb_slot *s) {
  uint8_t hash[MBEDTLS_MD_MAX_SIZE];
  return mbedtls_md(digest, s->in.data, s->in.length, hash) == 0 &&
         mbedtls_ecdsa_read_signature(&own, hash, mbedtls_md_get_size(digest), s->given.data, s->given.length) == 0;
}

mbedtls_ecp_group_id find_curve(const cb_job *job) {
  if (cb_is(job->algorithm, "X25519")) return MBEDTLS_ECP_DP_CURVE25519;
  if (cb_is(job->curve, "P-256")) return MBEDTLS_ECP_DP_SECP256R1;
  if (cb_is(job->curve, "P-384")) return MBEDTLS_ECP_DP_SECP384R1;
  if (cb_is(job->curve, "P-521")) return MBEDTLS_ECP_DP_SECP521R1;
  return cb_is(job->curve, "secp256k1") ? MBEDTLS_ECP_DP_SECP256K1 : MBEDTLS_ECP_DP_NONE;
}

static void load_point(mbedtls_ecp_point *point, cb_bytes bytes) {
  CB_CHECK(mbedtls_ecp_point_read_binary(&own.grp, point, bytes.data, bytes.length) == 0);
}

bool open_curve(const cb_job *job, cb_ops *ops) {
  const mbedtls_ecp_group_id curve = find_curve(job);
  if (curve == MBEDTLS_ECP_DP_NONE) return false;
  mbedtls_ecp_keypair_init(&own);
  mbedtls_mpi_init(&secret);
  for (unsigned i = 0; i < CB_MAX_POOL; i++) {
    mbedtls_ecp_point_init(&points[i]);
    mbedtls_mpi_init(&scalars[i]);
  }
  CB_CHECK(mbedtls_ecp_group_load(&own.grp, curve) == 0);
  field_bytes = (own.grp.pbits + 7) / 8;
  write_number = curve == MBEDTLS_ECP_DP_CURVE25519 ? mbedtls_mpi_write_binary_le : mbedtls_mpi_write_binary;
  if (job->hash) digest = mbedtls_md_info_from_type(inner_digest(job));
  if (job->operation == CB_AGREE || job->operation == CB_SIGN) {
    CB_CHECK(mbedtls_ecp_read_key(curve, &own, job->private_raw.data, job->private_raw.length) == 0);
  }
  if (job->operation == CB_VERIFY) load_point(&own.Q, job->public_raw);
  for (unsigned i = 0; job->operation == CB_AGREE && i < job->pool; i++) load_point(&points[i], job->peer[i]);

  bool (*const runs[])(cb_slot *) = {
      [CB_KEYGEN] = generate, [CB_AGREE] = agree, [CB_SIGN] = sign, [CB_VERIFY] = verify, [CB_DECAPSULATE] = NULL};
  *ops = (cb_ops){.path = "ECP over bignum", .run = runs[job->operation], .export_key = export_key};
  ops->open_group = open_group;
  return ops->run != NULL;
}
