/* Password hashes and HKDF. */
#include <crypto_kdf_hkdf_sha256.h>
#include <crypto_kdf_hkdf_sha512.h>
#include <crypto_pwhash.h>
#include <crypto_pwhash_scryptsalsa208sha256.h>

#include "families.h"

static const cb_job *job;
static int argon2_type;

static bool argon2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return crypto_pwhash(slot->out.data, slot->out.length, (const char *)slot->key.data, slot->key.length,
                       slot->nonce.data, job->iterations, (size_t)job->memory, argon2_type) == 0;
}

static bool scrypt(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return crypto_pwhash_scryptsalsa208sha256_ll(slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                                               job->memory / CB_SCRYPT_BLOCK_BYTES, CB_SCRYPT_R, job->lanes,
                                               slot->out.data, slot->out.length) == 0;
}

#define DEFINE_HKDF(hash)                                                                                        \
  static bool hkdf_##hash(cb_slot *s) {                                                                          \
    unsigned char key[crypto_kdf_hkdf_##hash##_KEYBYTES];                                                        \
    s->out.length = job->key_bits / 8;                                                                           \
    return !crypto_kdf_hkdf_##hash##_extract(key, s->nonce.data, s->nonce.length, s->key.data, s->key.length) && \
           !crypto_kdf_hkdf_##hash##_expand(s->out.data, s->out.length, "", 0, key);                             \
  }

DEFINE_HKDF(sha256)
DEFINE_HKDF(sha512)

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  const bool independent = cb_is(job->algorithm, "Argon2i");
  if (independent || cb_is(job->algorithm, "Argon2id")) {
    if (job->lanes != 1) cb_unsupported("libsodium's %s has one lane, not %u", job->algorithm, job->lanes);
    if (independent && job->iterations < crypto_pwhash_argon2i_OPSLIMIT_MIN) {
      cb_unsupported("libsodium's Argon2i takes at least %u passes", crypto_pwhash_argon2i_OPSLIMIT_MIN);
    }
    CB_CHECK(job->nonce[0].length == crypto_pwhash_SALTBYTES);
    argon2_type = independent ? crypto_pwhash_ALG_ARGON2I13 : crypto_pwhash_ALG_ARGON2ID13;
    ops->run = argon2;
  }
  if (cb_is(job->algorithm, "scrypt")) ops->run = scrypt;
  if (cb_is(job->algorithm, "HKDF") && cb_is(job->hash, "SHA-256")) ops->run = hkdf_sha256;
  if (cb_is(job->algorithm, "HKDF") && cb_is(job->hash, "SHA-512")) ops->run = hkdf_sha512;
  return ops->run;
}
