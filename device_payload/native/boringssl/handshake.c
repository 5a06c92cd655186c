/* The groups of a handshake, with the calls of BoringSSL's own TLS (ssl/ssl_key_share.cc). */
#include <openssl/bn.h>
#include <openssl/bytestring.h>
#include <openssl/curve25519.h>
#include <openssl/ec.h>
#include <openssl/ec_key.h>
#include <openssl/ecdh.h>
#include <openssl/mlkem.h>
#include <string.h>

#include "families.h"

static uint8_t scalars[CB_HANDSHAKE_KEYS][X25519_PRIVATE_KEY_LEN], seeds[CB_MAX_POOL][MLKEM_SEED_BYTES];
static struct MLKEM768_private_key kem_keys[CB_MAX_POOL];
static EC_KEY *curve_keys[CB_HANDSHAKE_KEYS];
static const EC_GROUP *curve;
static size_t field_bytes;

static bool x25519_generate(unsigned index, cb_buffer *share) {
  X25519_keypair(share->data, scalars[index]);
  share->length = X25519_PUBLIC_VALUE_LEN;
  return true;
}

static bool x25519_derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  secret->length = X25519_SHARED_KEY_LEN;
  return peer.length == X25519_PUBLIC_VALUE_LEN && X25519(secret->data, scalars[index], peer.data);
}

static bool x25519_export(unsigned index, cb_buffer *out) {
  memcpy(out->data, scalars[index], out->length = sizeof *scalars);
  return true;
}

static bool nist_generate(unsigned index, cb_buffer *share) {
  EC_KEY_free(curve_keys[index]);
  EC_KEY *key = curve_keys[index] = EC_KEY_new();
  if (!key || !EC_KEY_set_group(key, curve) || !EC_KEY_generate_key(key)) return false;
  share->length = EC_POINT_point2oct(curve, EC_KEY_get0_public_key(key), POINT_CONVERSION_UNCOMPRESSED, share->data,
                                     share->capacity, NULL);
  return share->length;
}

static bool nist_derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  EC_POINT *point = EC_POINT_new(curve);
  bool succeeded = point && EC_POINT_oct2point(curve, point, peer.data, peer.length, NULL) &&
                   ECDH_compute_key(secret->data, field_bytes, point, curve_keys[index], NULL) == (int)field_bytes;
  EC_POINT_free(point);
  secret->length = field_bytes;
  return succeeded;
}

static bool nist_export(unsigned index, cb_buffer *out) {
  return BN_bn2bin_padded(out->data, out->length = field_bytes, EC_KEY_get0_private_key(curve_keys[index]));
}

static bool kem_generate(unsigned index, cb_buffer *share) {
  MLKEM768_generate_key(share->data, seeds[index], &kem_keys[index]);
  share->length = MLKEM768_PUBLIC_KEY_BYTES;
  return true;
}

static bool kem_encapsulate(cb_bytes share, cb_buffer *reply, cb_buffer *secret) {
  static struct MLKEM768_public_key key;
  CBS encoded;
  CBS_init(&encoded, share.data, share.length);
  if (!MLKEM768_parse_public_key(&key, &encoded)) return false;
  MLKEM768_encap(reply->data, secret->data, &key);
  reply->length = MLKEM768_CIPHERTEXT_BYTES;
  secret->length = MLKEM_SHARED_SECRET_BYTES;
  return true;
}

static bool kem_derive(unsigned index, cb_bytes reply, cb_buffer *secret) {
  secret->length = MLKEM_SHARED_SECRET_BYTES;
  return MLKEM768_decap(secret->data, reply.data, reply.length, &kem_keys[index]);
}

static bool kem_export(unsigned index, cb_buffer *out) {
  memcpy(out->data, seeds[index], out->length = sizeof *seeds);
  return true;
}

const cb_group *open_group(const cb_job *job) {
  static const cb_group MONTGOMERY = {x25519_generate, x25519_derive, x25519_export, NULL};
  static const cb_group NIST = {nist_generate, nist_derive, nist_export, NULL};
  static const cb_group KEM = {kem_generate, kem_derive, kem_export, kem_encapsulate};
  if (cb_is(job->algorithm, "X25519")) return &MONTGOMERY;
  if (cb_is(job->algorithm, "ML-KEM-768")) return &KEM;
  if (!cb_is(job->algorithm, "ECDH")) return NULL;
  curve = job->key_bits == 256 ? EC_group_p256() : job->key_bits == 384 ? EC_group_p384() : EC_group_p521();
  field_bytes = (job->key_bits + 7) / 8;
  return &NIST;
}
