/* Hashes and MACs, each fetched beforehand and with one context for all messages. */
#include <openssl/core_names.h>
#include <stdio.h>

#include "families.h"

static EVP_MD *hash;
static EVP_MD_CTX *context;
static EVP_MAC_CTX *mac;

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

static bool mac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  return EVP_MAC_init(mac, key.data, key.length, NULL);
}

static bool mac_begin(cb_operation, cb_bytes) { return EVP_MAC_init(mac, NULL, 0, NULL); }

static bool mac_update(cb_operation, cb_bytes in, cb_buffer *) { return EVP_MAC_update(mac, in.data, in.length); }

static bool mac_finish(cb_operation, cb_bytes, cb_buffer *out) {
  return EVP_MAC_final(mac, out->data, &out->length, out->capacity);
}

static bool mac_whole(cb_slot *slot) {
  return mac_begin(CB_ENCRYPT, slot->nonce) && mac_update(CB_ENCRYPT, slot->in, &slot->out) &&
         mac_finish(CB_ENCRYPT, slot->given, &slot->out);
}

static const char *hash_name(const char *algorithm) {
  if (cb_is(algorithm, "BLAKE2b")) return "BLAKE2B-512";
  return algorithm;
}

static void fetch_mac(const cb_job *job) {
  const bool is_hmac = cb_is(job->algorithm, "HMAC");
  char inner[32];
  if (is_hmac) {
    snprintf(inner, sizeof inner, "%s", job->hash);
  } else {
    snprintf(inner, sizeof inner, "AES-%u-CBC", job->key_bits);
  }
  OSSL_PARAM params[] = {
      OSSL_PARAM_construct_utf8_string(is_hmac ? OSSL_MAC_PARAM_DIGEST : OSSL_MAC_PARAM_CIPHER, inner, 0),
      OSSL_PARAM_END,
  };
  EVP_MAC *method = EVP_MAC_fetch(NULL, is_hmac ? OSSL_MAC_NAME_HMAC : OSSL_MAC_NAME_CMAC, NULL);
  CB_CHECK(method && (mac = EVP_MAC_CTX_new(method)) && EVP_MAC_CTX_set_params(mac, params));
  EVP_MAC_free(method);
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "HMAC") || cb_is(job->algorithm, "AES-CMAC")) {
    fetch_mac(job);
    *ops = (cb_ops){
        .set_key = mac_set_key, .run = mac_whole, .begin = mac_begin, .update = mac_update, .finish = mac_finish};
  } else if (job->operation == CB_HASH && (hash = EVP_MD_fetch(NULL, hash_name(job->algorithm), NULL))) {
    CB_CHECK(context = EVP_MD_CTX_new());
    *ops = (cb_ops){.run = hash_whole, .begin = hash_begin, .update = hash_update, .finish = hash_finish};
  }
  return ops->run;
}
