/* Hashes and MACs. */
#include <openssl/cipher.h>
#include <openssl/cmac.h>
#include <openssl/digest.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "families.h"

static const struct {
  const char *name;
  const EVP_MD *(*get)(void);
} HASHES[] = {
    {"MD5", EVP_md5},           {"SHA-1", EVP_sha1},        {"SHA-224", EVP_sha224},
    {"SHA-256", EVP_sha256},    {"SHA-384", EVP_sha384},    {"SHA-512", EVP_sha512},
    {"SHA3-256", EVP_sha3_256}, {"SHA3-384", EVP_sha3_384}, {"SHA3-512", EVP_sha3_512},
    {"SHA-512/256", EVP_sha512_256},
};

static const EVP_MD *hash;
static EVP_MD_CTX context;
static HMAC_CTX hmac;
static CMAC_CTX *cmac;

const EVP_MD *find_hash(const char *name) {
  for (size_t i = 0; i < sizeof HASHES / sizeof *HASHES; i++) {
    if (cb_is(name, HASHES[i].name)) return HASHES[i].get();
  }
  return NULL;
}

const EVP_MD *inner_hash(const cb_job *job) {
  const EVP_MD *found = find_hash(job->hash);
  if (!found) cb_lacks(job);
  return found;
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

static bool cmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  const EVP_CIPHER *cipher = (key.length == 16 ? EVP_aes_128_cbc : key.length == 24 ? EVP_aes_192_cbc : EVP_aes_256_cbc)();
  return CMAC_Init(cmac, key.data, key.length, cipher, NULL);
}

static bool cmac_begin(cb_operation, cb_bytes) { return CMAC_Reset(cmac); }

static bool cmac_update(cb_operation, cb_bytes in, cb_buffer *) { return CMAC_Update(cmac, in.data, in.length); }

static bool cmac_finish(cb_operation, cb_bytes, cb_buffer *out) { return CMAC_Final(cmac, out->data, &out->length); }

static bool cmac_whole(cb_slot *slot) {
  return CMAC_Reset(cmac) && cmac_update(CB_ENCRYPT, slot->in, NULL) && cmac_finish(CB_ENCRYPT, slot->in, &slot->out);
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "AES-CMAC")) {
    CB_CHECK(cmac = CMAC_CTX_new());
    *ops = (cb_ops){.set_key = cmac_set_key,
                    .run = cmac_whole,
                    .begin = cmac_begin,
                    .update = cmac_update,
                    .finish = cmac_finish};
  } else if (cb_is(job->algorithm, "HMAC")) {
    hash = inner_hash(job);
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
