/* Hashes and HMAC, each fetched beforehand and with one context for all messages. */
#include <openssl/core_names.h>

#include "families.h"

static EVP_MD *hash;
static EVP_MD_CTX *context;
static EVP_MAC_CTX *hmac;

static bool hash_begin(cb_operation, cb_bytes) { return EVP_DigestInit_ex2(context, hash, NULL); }

static bool hash_update(cb_operation, cb_bytes in, cb_buffer *) {
  return EVP_DigestUpdate(context, in.data, in.length);
}

static bool hash_finish(cb_operation, cb_bytes, cb_buffer *out) {
  unsigned length = 0;
  bool succeeded = EVP_DigestFinal_ex(context, out->data, &length);
  out->length = length;
  return succeeded;
}

static bool hash_whole(cb_slot *slot) {
  return hash_begin(CB_ENCRYPT, slot->nonce) && hash_update(CB_ENCRYPT, slot->in, &slot->out) &&
         hash_finish(CB_ENCRYPT, slot->given, &slot->out);
}

static bool hmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  return EVP_MAC_init(hmac, key.data, key.length, NULL);
}

static bool hmac_begin(cb_operation, cb_bytes) { return EVP_MAC_init(hmac, NULL, 0, NULL); }

static bool hmac_update(cb_operation, cb_bytes in, cb_buffer *) { return EVP_MAC_update(hmac, in.data, in.length); }

static bool hmac_finish(cb_operation, cb_bytes, cb_buffer *out) {
  return EVP_MAC_final(hmac, out->data, &out->length, out->capacity);
}

static bool hmac_whole(cb_slot *slot) {
  return hmac_begin(CB_ENCRYPT, slot->nonce) && hmac_update(CB_ENCRYPT, slot->in, &slot->out) &&
         hmac_finish(CB_ENCRYPT, slot->given, &slot->out);
}

static const char *hash_name(const char *algorithm) {
  if (cb_is(algorithm, "BLAKE2b")) return "BLAKE2B-512";
  return algorithm;
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  OSSL_PARAM params[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_ALG_PARAM_DIGEST, "SHA-256", 0),
      OSSL_PARAM_END,
  };
  if (cb_is(job->algorithm, "HMAC")) {
    EVP_MAC *method = EVP_MAC_fetch(NULL, OSSL_MAC_NAME_HMAC, NULL);
    CB_CHECK(method && (hmac = EVP_MAC_CTX_new(method)) && EVP_MAC_CTX_set_params(hmac, params));
    EVP_MAC_free(method);
    *ops = (cb_ops){.set_key = hmac_set_key,
                    .run = hmac_whole,
                    .begin = hmac_begin,
                    .update = hmac_update,
                    .finish = hmac_finish};
  } else if (job->operation == CB_HASH && (hash = EVP_MD_fetch(NULL, hash_name(job->algorithm), NULL))) {
    CB_CHECK(context = EVP_MD_CTX_new());
    *ops = (cb_ops){.run = hash_whole, .begin = hash_begin, .update = hash_update, .finish = hash_finish};
  }
  return ops->run;
}
