/* Password hashes and HKDF. */
#include <openssl/digest.h>
#include <openssl/evp.h>
#include <openssl/hkdf.h>

#include "families.h"

static const cb_job *job;
static const EVP_MD *hash;

static bool pbkdf2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return PKCS5_PBKDF2_HMAC((const char *)slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                           job->iterations, hash, slot->out.length, slot->out.data);
}

static bool scrypt(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return EVP_PBE_scrypt((const char *)slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                        job->memory / CB_SCRYPT_BLOCK_BYTES, CB_SCRYPT_R, job->lanes, SIZE_MAX, slot->out.data,
                        slot->out.length);
}

static bool hkdf(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return HKDF(slot->out.data, slot->out.length, hash, slot->key.data, slot->key.length, slot->nonce.data,
              slot->nonce.length, NULL, 0);
}

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (job->hash) hash = inner_hash(job);
  if (cb_is(job->algorithm, "PBKDF2")) ops->run = pbkdf2;
  if (cb_is(job->algorithm, "scrypt")) ops->run = scrypt;
  if (cb_is(job->algorithm, "HKDF")) ops->run = hkdf;
  return ops->run;
}
