/* Hashes and HMAC. */
#include <openssl/digest.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "families.h"

static const struct {
  const char *name;
  const EVP_MD *(*get)(void);
} HASHES[] = {
    {"MD5", EVP_md5},        {"SHA-1", EVP_sha1},     {"SHA-256", EVP_sha256},
    {"SHA-384", EVP_sha384}, {"SHA-512", EVP_sha512}, {"SHA3-256", EVP_sha3_256},
};

static const EVP_MD *hash;
static EVP_MD_CTX context;
static HMAC_CTX hmac;

const EVP_MD *find_hash(const char *name) {
  for (size_t i = 0; i < sizeof HASHES / sizeof *HASHES; i++) {
    if (cb_is(name, HASHES[i].name)) return HASHES[i].get();
  }
  return NULL;
}

static bool hash_begin(cb_operation, cb_bytes) { return EVP_DigestInit_ex(&context, hash, NULL); }

static bool hash_update(cb_operation, cb_bytes in, cb_buffer *) {
  return EVP_DigestUpdate(&context, in.data, in.length);
}

static bool hash_finish(cb_operation, cb_bytes, cb_buffer *out) {
  unsigned length = 0;
  bool succeeded = EVP_DigestFinal_ex(&context, out->data, &length);
  out->length = length;
  return succeeded;
}

static bool hash_whole(cb_slot *slot) {
  return hash_begin(CB_ENCRYPT, slot->nonce) && hash_update(CB_ENCRYPT, slot->in, &slot->out) &&
         hash_finish(CB_ENCRYPT, slot->given, &slot->out);
}

static bool hmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  return HMAC_Init_ex(&hmac, key.data, key.length, hash, NULL);
}

static bool hmac_begin(cb_operation, cb_bytes) { return HMAC_Init_ex(&hmac, NULL, 0, NULL, NULL); }

static bool hmac_update(cb_operation, cb_bytes in, cb_buffer *) { return HMAC_Update(&hmac, in.data, in.length); }

static bool hmac_finish(cb_operation, cb_bytes, cb_buffer *out) {
  unsigned length = 0;
  bool succeeded = HMAC_Final(&hmac, out->data, &length);
  out->length = length;
  return succeeded;
}

static bool hmac_whole(cb_slot *slot) {
  return hmac_begin(CB_ENCRYPT, slot->nonce) && hmac_update(CB_ENCRYPT, slot->in, &slot->out) &&
         hmac_finish(CB_ENCRYPT, slot->given, &slot->out);
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  hash = EVP_sha256();
  if (cb_is(job->algorithm, "HMAC")) {
    HMAC_CTX_init(&hmac);
    *ops = (cb_ops){.set_key = hmac_set_key,
                    .run = hmac_whole,
                    .begin = hmac_begin,
                    .update = hmac_update,
                    .finish = hmac_finish};
  } else if ((hash = find_hash(job->algorithm))) {
    *ops = (cb_ops){.run = hash_whole, .begin = hash_begin, .update = hash_update, .finish = hash_finish};
  }
  return ops->run;
}
