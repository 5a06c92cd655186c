/* Password hashes and HKDF, each fetched beforehand and with one context for all derivations. */
#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/thread.h>
#include <stdio.h>

#include "families.h"

static EVP_KDF_CTX *kdf;
static const char *secret_name = OSSL_KDF_PARAM_PASSWORD;
static size_t derived_bytes;

static bool derive(cb_slot *slot) {
  OSSL_PARAM params[] = {
      OSSL_PARAM_octet_string(secret_name, (void *)slot->key.data, slot->key.length),
      OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, (void *)slot->nonce.data, slot->nonce.length),
      OSSL_PARAM_END,
  };
  slot->out.length = derived_bytes;
  return EVP_KDF_derive(kdf, slot->out.data, derived_bytes, params) > 0;
}

static void fetch(const char *name) {
  EVP_KDF *method = EVP_KDF_fetch(NULL, name, NULL);
  CB_CHECK(method && (kdf = EVP_KDF_CTX_new(method)));
  EVP_KDF_free(method);
}

static void set_number(const char *name, uint64_t value) {
  OSSL_PARAM params[] = {OSSL_PARAM_uint64(name, &value), OSSL_PARAM_END};
  CB_CHECK(EVP_KDF_CTX_set_params(kdf, params));
}

static void set_digest(const char *name) {
  OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)name, 0), OSSL_PARAM_END};
  CB_CHECK(EVP_KDF_CTX_set_params(kdf, params));
}

static void open_argon2(const cb_job *job, cb_ops *ops) {
  static char path[64];
  fetch(job->algorithm);
  set_number(OSSL_KDF_PARAM_ITER, job->iterations);
  set_number(OSSL_KDF_PARAM_ARGON2_LANES, job->lanes);
  set_number(OSSL_KDF_PARAM_ARGON2_MEMCOST, job->memory / 1024);
  ops->path = "C, one thread";
  if (job->lanes == 1) return;
  CB_CHECK(OSSL_set_max_threads(NULL, job->lanes));
  set_number(OSSL_KDF_PARAM_THREADS, job->lanes);
  snprintf(path, sizeof path, "C, %u threads on any core", job->lanes);
  ops->path = path;
  ops->starts_threads = true;
}

bool open_kdf(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "PBKDF2")) {
    fetch(OSSL_KDF_NAME_PBKDF2);
    set_digest(job->hash);
    set_number(OSSL_KDF_PARAM_ITER, job->iterations);
  } else if (cb_is(job->algorithm, "HKDF")) {
    fetch(OSSL_KDF_NAME_HKDF);
    set_digest(job->hash);
    secret_name = OSSL_KDF_PARAM_KEY;
  } else if (cb_is(job->algorithm, "scrypt")) {
    fetch(OSSL_KDF_NAME_SCRYPT);
    set_number(OSSL_KDF_PARAM_SCRYPT_N, job->memory / CB_SCRYPT_BLOCK_BYTES);
    set_number(OSSL_KDF_PARAM_SCRYPT_R, CB_SCRYPT_R);
    set_number(OSSL_KDF_PARAM_SCRYPT_P, job->lanes);
    set_number(OSSL_KDF_PARAM_SCRYPT_MAXMEM, SIZE_MAX);
    ops->path = "C, one thread";
  } else if (cb_starts(job->algorithm, "Argon2")) {
    open_argon2(job, ops);
  } else {
    return false;
  }
  derived_bytes = job->key_bits / 8;
  ops->run = derive;
  return true;
}
