/* ECDH and ECDSA. */
#include <openssl/bn.h>
#include <openssl/digest.h>
#include <openssl/ec.h>
#include <openssl/ec_key.h>
#include <openssl/ecdh.h>
#include <openssl/ecdsa.h>

#include "families.h"

enum { MAX_POINT_BYTES = 133 };

static const struct {
  const char *name;
  const EC_GROUP *(*group)(void);
} CURVES[] = {{"P-256", EC_group_p256}, {"P-384", EC_group_p384}, {"P-521", EC_group_p521}};

static const EC_GROUP *group;
static const EVP_MD *hash;
static size_t field_bytes;
static EC_KEY *own, *others[CB_MAX_POOL]; /* The peers, or the generated keys */

static EC_KEY *new_key(void) {
  EC_KEY *key = EC_KEY_new();
  CB_CHECK(key && EC_KEY_set_group(key, group));
  return key;
}

static bool agree(cb_slot *slot) {
  const EC_POINT *peer = EC_KEY_get0_public_key(others[slot->index]);
  slot->out.length = field_bytes;
  return ECDH_compute_key(slot->out.data, field_bytes, peer, own, NULL) == (int)field_bytes;
}

static bool sign(cb_slot *slot) {
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned digest_length, length = 0;
  bool succeeded = EVP_Digest(slot->in.data, slot->in.length, digest, &digest_length, hash, NULL) &&
                   ECDSA_sign(0, digest, digest_length, slot->out.data, &length, own);
  slot->out.length = length;
  return succeeded;
}

static bool verify(cb_slot *slot) {
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned digest_length;
  return EVP_Digest(slot->in.data, slot->in.length, digest, &digest_length, hash, NULL) &&
         ECDSA_verify(0, digest, digest_length, slot->given.data, slot->given.length, own);
}

static bool generate(cb_slot *slot) {
  EC_KEY_free(others[slot->index]);
  return EC_KEY_generate_key(others[slot->index] = new_key());
}

static bool export_key(unsigned index) {
  uint8_t point[MAX_POINT_BYTES];
  size_t length = EC_POINT_point2oct(group, EC_KEY_get0_public_key(others[index]), POINT_CONVERSION_UNCOMPRESSED,
                                     point, sizeof point, NULL);
  prove_number(index, "private", EC_KEY_get0_private_key(others[index]), field_bytes);
  cb_prove(index, "public", point, length);
  return length;
}

static EC_KEY *public_key(cb_bytes point) {
  EC_KEY *key = new_key();
  CB_CHECK(EC_KEY_oct2key(key, point.data, point.length, NULL));
  return key;
}

static EC_KEY *private_key(cb_bytes scalar) {
  EC_KEY *key = new_key();
  BIGNUM *number = BN_bin2bn(scalar.data, scalar.length, NULL);
  CB_CHECK(number && EC_KEY_set_private_key(key, number));
  BN_free(number);
  return key;
}

bool open_nist_curve(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "ECDH") && !cb_is(job->algorithm, "ECDSA")) return false;
  for (size_t i = 0; i < sizeof CURVES / sizeof *CURVES; i++) {
    if (cb_is(CURVES[i].name, job->curve)) group = CURVES[i].group();
  }
  if (!group) return false;
  if (job->hash) hash = inner_hash(job);
  field_bytes = (job->key_bits + 7) / 8;
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate, .export_key = export_key};
  } else if (job->operation == CB_AGREE) {
    own = private_key(job->private_raw);
    for (unsigned s = 0; s < job->pool; s++) others[s] = public_key(job->peer[s]);
    ops->run = agree;
  } else if (job->operation == CB_SIGN) {
    own = private_key(job->private_raw);
    ops->run = sign;
  } else if (job->operation == CB_VERIFY) {
    own = public_key(job->public_raw);
    ops->run = verify;
  }
  return true;
}
