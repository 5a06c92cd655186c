/* Hashes and HMAC. */
#include <crypto_auth_hmacsha256.h>
#include <crypto_auth_hmacsha512.h>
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

/* The library cannot restart an HMAC, so each message gets a copy of the keyed state. */
#define DEFINE_HMAC(name, prefix, digest_bytes)                      \
  static prefix##_state name##_keyed;                                \
  static bool name##_set_key(cb_operation, cb_bytes key, cb_bytes) { \
    return !prefix##_init(&name##_keyed, key.data, key.length);      \
  }                                                                  \
  DEFINE_HASH(name, prefix, digest_bytes, (name##_state = name##_keyed, 0))

DEFINE_HASH(sha256, crypto_hash_sha256, 32, crypto_hash_sha256_init(&sha256_state))
DEFINE_HASH(sha512, crypto_hash_sha512, 64, crypto_hash_sha512_init(&sha512_state))
DEFINE_HASH(sha3_256, crypto_hash_sha3256, 32, crypto_hash_sha3256_init(&sha3_256_state))
DEFINE_HASH(sha3_512, crypto_hash_sha3512, 64, crypto_hash_sha3512_init(&sha3_512_state))
DEFINE_HASH(blake2b, crypto_generichash, 64, crypto_generichash_init(&blake2b_state, NULL, 0, 64), 64)
DEFINE_HMAC(hmac256, crypto_auth_hmacsha256, 32)
DEFINE_HMAC(hmac512, crypto_auth_hmacsha512, 64)

static const struct {
  const char *algorithm, *hash;
  const cb_ops *ops;
  bool (*set_key)(cb_operation, cb_bytes, cb_bytes);
} HASHES[] = {
    {"SHA-256", NULL, &sha256_ops, NULL},
    {"SHA-512", NULL, &sha512_ops, NULL},
    {"SHA3-256", NULL, &sha3_256_ops, NULL},
    {"SHA3-512", NULL, &sha3_512_ops, NULL},
    {"BLAKE2b", NULL, &blake2b_ops, NULL},
    {"HMAC", "SHA-256", &hmac256_ops, hmac256_set_key},
    {"HMAC", "SHA-512", &hmac512_ops, hmac512_set_key},
};

bool open_hash(const cb_job *job, cb_ops *ops) {
  for (size_t i = 0; i < sizeof HASHES / sizeof *HASHES; i++) {
    if (!cb_is(job->algorithm, HASHES[i].algorithm) || (job->hash && !cb_is(job->hash, HASHES[i].hash))) continue;
    *ops = *HASHES[i].ops;
    ops->set_key = HASHES[i].set_key;
    return true;
  }
  return false;
}
