/* Password hashes and HKDF. */
#include <crypto_kdf_hkdf_sha256.h>
#include <crypto_pwhash.h>
#include <crypto_pwhash_scryptsalsa208sha256.h>

#include "families.h"

static const cb_job *job;

static bool argon2id(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return crypto_pwhash(slot->out.data, slot->out.length, (const char *)slot->key.data, slot->key.length,
                       slot->nonce.data, job->iterations, (size_t)job->memory, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static bool scrypt(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return crypto_pwhash_scryptsalsa208sha256_ll(slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                                               job->memory / CB_SCRYPT_BLOCK_BYTES, CB_SCRYPT_R, job->lanes,
                                               slot->out.data, slot->out.length) == 0;
}

static bool hkdf(cb_slot *slot) {
  unsigned char extracted[crypto_kdf_hkdf_sha256_KEYBYTES];
  slot->out.length = job->key_bits / 8;
  return crypto_kdf_hkdf_sha256_extract(extracted, slot->nonce.data, slot->nonce.length, slot->key.data,
                                        slot->key.length) == 0 &&
         crypto_kdf_hkdf_sha256_expand(slot->out.data, slot->out.length, "", 0, extracted) == 0;
}

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (cb_is(job->algorithm, "Argon2id")) {
    if (job->lanes != 1) cb_unsupported("libsodium's Argon2id has one lane, not %u", job->lanes);
    CB_CHECK(job->nonce[0].length == crypto_pwhash_SALTBYTES);
    ops->run = argon2id;
  }
  if (cb_is(job->algorithm, "scrypt")) ops->run = scrypt;
  if (cb_is(job->algorithm, "HKDF")) ops->run = hkdf;
  return ops->run;
}
