/* PBKDF2 and HKDF. */
#include "families.h"

#include <mbedtls/hkdf.h>
#include <mbedtls/pkcs5.h>

static const cb_job *job;
static mbedtls_md_type_t digest;

static bool pbkdf2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return mbedtls_pkcs5_pbkdf2_hmac_ext(digest, slot->key.data, slot->key.length, slot->nonce.data, slot->nonce.length,
                                       job->iterations, slot->out.length, slot->out.data) == 0;
}

static bool hkdf(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return mbedtls_hkdf(mbedtls_md_info_from_type(digest), slot->nonce.data, slot->nonce.length, slot->key.data,
                      slot->key.length, NULL, 0, slot->out.data, slot->out.length) == 0;
}

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (cb_is(job->algorithm, "PBKDF2")) ops->run = pbkdf2;
  if (cb_is(job->algorithm, "HKDF")) ops->run = hkdf;
  if (!ops->run) return false;
  digest = inner_digest(job);
  ops->path = digest_path(digest);
  return true;
}
