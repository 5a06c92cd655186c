/* ECDH and ECDSA. */
#include "families.h"

#include <wolfssl/wolfcrypt/ecc.h>

static const struct {
  const char *name;
  int id;
} CURVES[] = {
    {"P-256", ECC_SECP256R1}, {"P-384", ECC_SECP384R1}, {"P-521", ECC_SECP521R1}, {"secp256k1", ECC_SECP256K1}};

static ecc_key own, others[CB_MAX_POOL]; /* The peers, or the pairs made */
static int curve, field_bytes;
static enum wc_HashType digest;
static word32 digest_bytes;

static bool agree(cb_slot *s) {
  word32 length = field_bytes;
  const int error = wc_ecc_shared_secret(&own, &others[s->index], s->out.data, &length);
  s->out.length = length;
  return !error;
}

static bool generate(cb_slot *slot) {
  ecc_key *key = &others[slot->index];
  return wc_ecc_free(key) == 0 && wc_ecc_init(key) == 0 &&
         wc_ecc_make_key_ex(&generator, field_bytes, key, curve) == 0;
}

static bool export_key(unsigned index) {
  byte part[1 + 2 * 66];
  word32 length = sizeof part;
  if (wc_ecc_export_private_only(&others[index], part, &length)) return false;
  cb_prove(index, "private", part, length);
  length = sizeof part;
  if (wc_ecc_export_x963(&others[index], part, &length)) return false;
  cb_prove(index, "public", part, length);
  return true;
}

static bool sign(cb_slot *s) {
  byte hash[WC_MAX_DIGEST_SIZE];
  word32 length = ECC_MAX_SIG_SIZE;
  const bool made = wc_Hash(digest, s->in.data, s->in.length, hash, digest_bytes) == 0 &&
                    wc_ecc_sign_hash(hash, digest_bytes, s->out.data, &length, &generator, &own) == 0;
  s->out.length = length;
  return made;
}

static bool verify(cb_slot *s) {
  byte hash[WC_MAX_DIGEST_SIZE];
  int held = 0;
  return wc_Hash(digest, s->in.data, s->in.length, hash, digest_bytes) == 0 &&
         wc_ecc_verify_hash(s->given.data, s->given.length, hash, digest_bytes, &held, &own) == 0 && held == 1;
}

static void load_public(ecc_key *key, cb_bytes point) {
  CB_CHECK(wc_ecc_import_x963_ex(point.data, point.length, key, curve) == 0);
}

bool open_nist_curve(const cb_job *job, cb_ops *ops) {
  for (size_t i = 0; i < sizeof CURVES / sizeof *CURVES; i++) {
    if (cb_is(job->curve, CURVES[i].name)) curve = CURVES[i].id;
  }
  if (!curve) return false;
  field_bytes = wc_ecc_get_curve_size_from_id(curve);
  if (job->hash) digest_bytes = wc_HashGetDigestSize(digest = inner_digest(job));
  if (job->operation == CB_SIGN && digest_bytes < WC_MIN_DIGEST_SIZE_FOR_SIGN) cb_lacks(job);
  CB_CHECK(wc_ecc_init(&own) == 0);
  for (unsigned i = 0; i < CB_MAX_POOL; i++) CB_CHECK(wc_ecc_init(&others[i]) == 0);
  if (job->operation == CB_AGREE || job->operation == CB_SIGN) {
    const cb_bytes scalar = job->private_raw;
    CB_CHECK(wc_ecc_import_private_key_ex(scalar.data, scalar.length, NULL, 0, &own, curve) == 0);
    CB_CHECK(wc_ecc_set_rng(&own, &generator) == 0);
  }
  if (job->operation == CB_VERIFY) load_public(&own, job->public_raw);
  for (unsigned i = 0; job->operation == CB_AGREE && i < job->pool; i++) load_public(&others[i], job->peer[i]);

  bool (*const runs[])(cb_slot *) = {
      [CB_KEYGEN] = generate, [CB_AGREE] = agree, [CB_SIGN] = sign, [CB_VERIFY] = verify, [CB_DECAPSULATE] = NULL};
  const char *path = curve == ECC_SECP256K1 ? "general SP math" : "SP assembly";
  *ops = (cb_ops){.path = path, .run = runs[job->operation], .export_key = export_key};
  return ops->run != NULL;
}
