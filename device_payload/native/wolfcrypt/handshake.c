/* The groups of a handshake. */
#include "families.h"

#include <string.h>
#include <wolfssl/wolfcrypt/curve25519.h>
#include <wolfssl/wolfcrypt/ecc.h>
#include <wolfssl/wolfcrypt/wc_mlkem.h>

enum { X25519_BYTES = 32, KEM_SEED_BYTES = 64 };

static curve25519_key x25519_keys[CB_HANDSHAKE_KEYS], x25519_peer;
static ecc_key nist_keys[CB_HANDSHAKE_KEYS], nist_peer;
static MlKemKey kem_keys[CB_MAX_POOL], kem_peer;
static byte seeds[CB_MAX_POOL][KEM_SEED_BYTES];
static int curve;

static bool x25519_generate(unsigned index, cb_buffer *share) {
  word32 length = share->length = X25519_BYTES;
  return !wc_curve25519_make_key(&generator, X25519_BYTES, &x25519_keys[index]) &&
         !wc_curve25519_export_public_ex(&x25519_keys[index], share->data, &length, EC25519_LITTLE_ENDIAN);
}

static bool x25519_derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  word32 length = secret->length = X25519_BYTES;
  return !wc_curve25519_import_public_ex(peer.data, peer.length, &x25519_peer, EC25519_LITTLE_ENDIAN) &&
         !wc_curve25519_shared_secret_ex(&x25519_keys[index], &x25519_peer, secret->data, &length,
                                         EC25519_LITTLE_ENDIAN);
}

static bool x25519_export(unsigned index, cb_buffer *out) {
  word32 length = out->length = X25519_BYTES;
  return !wc_curve25519_export_private_raw_ex(&x25519_keys[index], out->data, &length, EC25519_LITTLE_ENDIAN);
}

static bool renew(ecc_key *key) { return !wc_ecc_free(key) && !wc_ecc_init(key); }

static bool nist_generate(unsigned index, cb_buffer *share) {
  ecc_key *key = &nist_keys[index];
  word32 length = share->capacity;
  bool succeeded = renew(key) && !wc_ecc_make_key_ex(&generator, wc_ecc_get_curve_size_from_id(curve), key, curve) &&
                   !wc_ecc_set_rng(key, &generator) && !wc_ecc_export_x963(key, share->data, &length);
  share->length = length;
  return succeeded;
}

static bool nist_derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  word32 length = secret->length = wc_ecc_get_curve_size_from_id(curve);
  return renew(&nist_peer) && !wc_ecc_import_x963_ex(peer.data, peer.length, &nist_peer, curve) &&
         !wc_ecc_shared_secret(&nist_keys[index], &nist_peer, secret->data, &length);
}

static bool nist_export(unsigned index, cb_buffer *out) {
  word32 length = out->length = wc_ecc_get_curve_size_from_id(curve);
  return !wc_ecc_export_private_only(&nist_keys[index], out->data, &length);
}

static bool kem_generate(unsigned index, cb_buffer *share) {
  share->length = WC_ML_KEM_768_PUBLIC_KEY_SIZE;
  return !wc_RNG_GenerateBlock(&generator, seeds[index], KEM_SEED_BYTES) &&
         !wc_MlKemKey_MakeKeyWithRandom(&kem_keys[index], seeds[index], KEM_SEED_BYTES) &&
         !wc_MlKemKey_EncodePublicKey(&kem_keys[index], share->data, share->length);
}

static bool kem_encapsulate(cb_bytes share, cb_buffer *reply, cb_buffer *secret) {
  reply->length = WC_ML_KEM_768_CIPHER_TEXT_SIZE;
  secret->length = WC_ML_KEM_SS_SZ;
  return !wc_MlKemKey_Free(&kem_peer) && !wc_MlKemKey_Init(&kem_peer, WC_ML_KEM_768, NULL, INVALID_DEVID) &&
         !wc_MlKemKey_DecodePublicKey(&kem_peer, share.data, share.length) &&
         !wc_MlKemKey_Encapsulate(&kem_peer, reply->data, secret->data, &generator);
}

static bool kem_derive(unsigned index, cb_bytes reply, cb_buffer *secret) {
  secret->length = WC_ML_KEM_SS_SZ;
  return !wc_MlKemKey_Decapsulate(&kem_keys[index], secret->data, reply.data, reply.length);
}

static bool kem_export(unsigned index, cb_buffer *out) {
  memcpy(out->data, seeds[index], out->length = KEM_SEED_BYTES);
  return true;
}

const cb_group *open_group(const cb_job *job) {
  static const cb_group MONTGOMERY = {x25519_generate, x25519_derive, x25519_export, NULL};
  static const cb_group NIST = {nist_generate, nist_derive, nist_export, NULL};
  static const cb_group KEM = {kem_generate, kem_derive, kem_export, kem_encapsulate};
  if (cb_is(job->algorithm, "X25519")) {
    for (unsigned i = 0; i < CB_HANDSHAKE_KEYS; i++) CB_CHECK(!wc_curve25519_init(&x25519_keys[i]));
    CB_CHECK(!wc_curve25519_init(&x25519_peer));
    return &MONTGOMERY;
  }
  if (cb_is(job->algorithm, "ML-KEM-768")) {
    for (unsigned i = 0; i < CB_MAX_POOL; i++) {
      CB_CHECK(!wc_MlKemKey_Init(&kem_keys[i], WC_ML_KEM_768, NULL, INVALID_DEVID));
    }
    CB_CHECK(!wc_MlKemKey_Init(&kem_peer, WC_ML_KEM_768, NULL, INVALID_DEVID));
    return &KEM;
  }
  if (!cb_is(job->algorithm, "ECDH")) return NULL;
  for (unsigned i = 0; i < CB_HANDSHAKE_KEYS; i++) CB_CHECK(!wc_ecc_init(&nist_keys[i]));
  CB_CHECK(!wc_ecc_init(&nist_peer));
  curve = job->key_bits == 256 ? ECC_SECP256R1 : job->key_bits == 384 ? ECC_SECP384R1 : ECC_SECP521R1;
  return &NIST;
}
