/* Hashes and HMAC. */
#include <crypto_auth_hmacsha256.h>
#include <crypto_generichash.h>
#include <crypto_hash_sha256.h>
#include <crypto_hash_sha3.h>
#include <crypto_hash_sha512.h>

#include "families.h"

/* Defines NAME_ops. The library's hashes share no type of state. `start` is a call on NAME_state. */
#define DEFINE_HASH(name, prefix, digest_bytes, start, ...)                                          \
  static prefix##_state name##_state;                                                                \
  static bool name##_begin(cb_operation, cb_bytes) { return !(start); }                              \
  static bool name##_update(cb_operation, cb_bytes in, cb_buffer *) {                                \
    return !prefix##_update(&name##_state, in.data, in.length);                                      \
  }                                                                                                  \
  static bool name##_finish(cb_operation, cb_bytes, cb_buffer *out) {                                \
    out->length = digest_bytes;                                                                      \
    return !prefix##_final(&name##_state, out->data __VA_OPT__(, ) __VA_ARGS__);                     \
  }                                                                                                  \
  static bool name##_whole(cb_slot *slot) {                                                          \
    return name##_begin(CB_ENCRYPT, slot->nonce) && name##_update(CB_ENCRYPT, slot->in, NULL) &&     \
           name##_finish(CB_ENCRYPT, slot->given, &slot->out);                                       \
  }                                                                                                  \
  static const cb_ops name##_ops = {                                                                 \
      .run = name##_whole, .begin = name##_begin, .update = name##_update, .finish = name##_finish};

static crypto_auth_hmacsha256_state keyed_hmac;

static bool hmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  return !crypto_auth_hmacsha256_init(&keyed_hmac, key.data, key.length);
}

static int copy_keyed_hmac(crypto_auth_hmacsha256_state *state) {
  *state = keyed_hmac;
  return 0;
}

DEFINE_HASH(sha256, crypto_hash_sha256, 32, crypto_hash_sha256_init(&sha256_state))
DEFINE_HASH(sha512, crypto_hash_sha512, 64, crypto_hash_sha512_init(&sha512_state))
DEFINE_HASH(sha3, crypto_hash_sha3256, 32, crypto_hash_sha3256_init(&sha3_state))
DEFINE_HASH(blake2b, crypto_generichash, 64, crypto_generichash_init(&blake2b_state, NULL, 0, 64), 64)
DEFINE_HASH(hmac, crypto_auth_hmacsha256, 32, copy_keyed_hmac(&hmac_state))

static const struct {
  const char *algorithm;
  const cb_ops *ops;
} HASHES[] = {
    {"SHA-256", &sha256_ops},  {"SHA-512", &sha512_ops}, {"SHA3-256", &sha3_ops},
    {"BLAKE2b", &blake2b_ops}, {"HMAC", &hmac_ops},
};

bool open_hash(const cb_job *job, cb_ops *ops) {
  for (size_t i = 0; i < sizeof HASHES / sizeof *HASHES; i++) {
    if (!cb_is(job->algorithm, HASHES[i].algorithm)) continue;
    *ops = *HASHES[i].ops;
    if (HASHES[i].ops == &hmac_ops) ops->set_key = hmac_set_key;
    return true;
  }
  return false;
}
