/* Password hashes and HKDF. The recipe sets the same three switches for the library's files. */
#define HAVE_ARGON2
#define HAVE_HKDF
#define HAVE_SCRYPT
#include "families.h"

#include <wolfssl/wolfcrypt/argon2.h>
#include <wolfssl/wolfcrypt/hmac.h>
#include <wolfssl/wolfcrypt/pwdbased.h>

static const cb_job *job;
static enum wc_HashType digest;
static int argon2_type;

static bool pbkdf2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return wc_PBKDF2(slot->out.data, slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                   job->iterations, slot->out.length, digest) == 0;
}

static bool hkdf(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return wc_HKDF(digest, slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length, NULL, 0,
                 slot->out.data, slot->out.length) == 0;
}

static bool scrypt(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return wc_scrypt_ex(slot->out.data, slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                      job->memory / CB_SCRYPT_BLOCK_BYTES, CB_SCRYPT_R, job->lanes, slot->out.length) == 0;
}

static bool argon2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return wc_Argon2(argon2_type, slot->out.data, slot->out.length, slot->key.data, slot->key.length, slot->nonce.data,
                   slot->nonce.length, job->lanes, job->memory / 1024, job->iterations) == 0;
}

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (job->hash) digest = inner_digest(job);
  if (cb_is(job->algorithm, "PBKDF2")) {
    if ((int)job->iterations > wc_PBKDF_max_iterations_get()) wc_PBKDF_max_iterations_set(job->iterations);
    *ops = (cb_ops){.path = digest_path(digest), .run = pbkdf2};
  }
  if (cb_is(job->algorithm, "HKDF")) *ops = (cb_ops){.path = digest_path(digest), .run = hkdf};
  if (cb_is(job->algorithm, "scrypt")) *ops = (cb_ops){.path = "C, one thread", .run = scrypt};
  if (cb_starts(job->algorithm, "Argon2")) {
    argon2_type = cb_is(job->algorithm, "Argon2d")   ? WC_ARGON2_D
                  : cb_is(job->algorithm, "Argon2i") ? WC_ARGON2_I
                                                     : WC_ARGON2_ID;
    *ops = (cb_ops){.path = "C, one thread", .run = argon2};
  }
  return ops->run;
}
