/* The groups of a handshake. */
#include <crypto_kem_mlkem768.h>
#include <crypto_scalarmult_curve25519.h>
#include <randombytes.h>
#include <string.h>

#include "families.h"

enum { KEY_BYTES = 32 };

static uint8_t scalars[CB_HANDSHAKE_KEYS][KEY_BYTES], seeds[CB_MAX_POOL][crypto_kem_mlkem768_SEEDBYTES];
static uint8_t kem_keys[CB_MAX_POOL][crypto_kem_mlkem768_SECRETKEYBYTES];

static bool x25519_generate(unsigned index, cb_buffer *share) {
  randombytes_buf(scalars[index], KEY_BYTES);
  share->length = KEY_BYTES;
  return !crypto_scalarmult_curve25519_base(share->data, scalars[index]);
}

static bool x25519_derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  secret->length = KEY_BYTES;
  return peer.length == KEY_BYTES && !crypto_scalarmult_curve25519(secret->data, scalars[index], peer.data);
}

static bool x25519_export(unsigned index, cb_buffer *out) {
  memcpy(out->data, scalars[index], out->length = KEY_BYTES);
  return true;
}

/* crypto_kem_mlkem768_keypair draws this seed and drops it. */
static bool kem_generate(unsigned index, cb_buffer *share) {
  randombytes_buf(seeds[index], sizeof *seeds);
  share->length = crypto_kem_mlkem768_PUBLICKEYBYTES;
  return !crypto_kem_mlkem768_seed_keypair(share->data, kem_keys[index], seeds[index]);
}

static bool kem_encapsulate(cb_bytes share, cb_buffer *reply, cb_buffer *secret) {
  reply->length = crypto_kem_mlkem768_CIPHERTEXTBYTES;
  secret->length = KEY_BYTES;
  return !crypto_kem_mlkem768_enc(reply->data, secret->data, share.data);
}

static bool kem_derive(unsigned index, cb_bytes reply, cb_buffer *secret) {
  secret->length = KEY_BYTES;
  return !crypto_kem_mlkem768_dec(secret->data, reply.data, kem_keys[index]);
}

static bool kem_export(unsigned index, cb_buffer *out) {
  memcpy(out->data, seeds[index], out->length = sizeof *seeds);
  return true;
}

const cb_group *open_group(const cb_job *job) {
  static const cb_group CURVE = {x25519_generate, x25519_derive, x25519_export, NULL};
  static const cb_group KEM = {kem_generate, kem_derive, kem_export, kem_encapsulate};
  if (cb_is(job->algorithm, "X25519")) return &CURVE;
  return cb_is(job->algorithm, "ML-KEM-768") ? &KEM : NULL;
}
