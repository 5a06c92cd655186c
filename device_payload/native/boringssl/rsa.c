/* RSA. Only EVP_PKEY lets the caller choose OAEP's hash. */
#include <openssl/bn.h>
#include <openssl/digest.h>
#include <openssl/evp.h>
#include <openssl/mem.h>
#include <openssl/rsa.h>

#include "families.h"

static EVP_PKEY_CTX *context;
static RSA *generated[CB_MAX_POOL];
static BIGNUM *exponent;
static int key_bits;
static const EVP_MD *hash;

static bool encrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_encrypt(context, slot->out.data, &slot->out.length, slot->in.data, slot->in.length);
}

static bool decrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_decrypt(context, slot->out.data, &slot->out.length, slot->given.data, slot->given.length);
}

static bool sign(cb_slot *slot) {
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned length;
  slot->out.length = slot->out.capacity;
  return EVP_Digest(slot->in.data, slot->in.length, digest, &length, hash, NULL) &&
         EVP_PKEY_sign(context, slot->out.data, &slot->out.length, digest, length);
}

static bool verify(cb_slot *slot) {
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned length;
  return EVP_Digest(slot->in.data, slot->in.length, digest, &length, hash, NULL) &&
         EVP_PKEY_verify(context, slot->given.data, slot->given.length, digest, length);
}

static bool generate(cb_slot *slot) {
  RSA_free(generated[slot->index]);
  RSA *key = generated[slot->index] = RSA_new();
  return key && RSA_generate_key_ex(key, key_bits, exponent, NULL);
}

static void prove_der(unsigned index, const char *part, int (*encode)(uint8_t **, size_t *, const RSA *)) {
  uint8_t *der;
  size_t length;
  CB_CHECK(encode(&der, &length, generated[index]));
  cb_prove(index, part, der, length);
  OPENSSL_free(der);
}

static bool export_key(unsigned index) {
  prove_der(index, "private", RSA_private_key_to_bytes);
  prove_der(index, "public", RSA_public_key_to_bytes);
  return true;
}

static void open_context(const cb_job *job, bool secret, int (*init)(EVP_PKEY_CTX *)) {
  RSA *rsa = secret ? RSA_private_key_from_bytes(job->private_raw.data, job->private_raw.length)
                    : RSA_public_key_from_bytes(job->public_raw.data, job->public_raw.length);
  EVP_PKEY *key = EVP_PKEY_new();
  CB_CHECK(rsa && key && EVP_PKEY_assign_RSA(key, rsa));
  CB_CHECK((context = EVP_PKEY_CTX_new(key, NULL)) && init(context));
  EVP_PKEY_free(key);
  static const int PADDINGS[] = {
      [CB_OAEP] = RSA_PKCS1_OAEP_PADDING, [CB_PKCS1] = RSA_PKCS1_PADDING, [CB_PSS] = RSA_PKCS1_PSS_PADDING};
  CB_CHECK(EVP_PKEY_CTX_set_rsa_padding(context, PADDINGS[job->padding]));
  hash = inner_hash(job);
}

/* Whether the library knows how PKCS #1 names the hash in a signature. */
static bool has_digest_info(void) {
  uint8_t digest[EVP_MAX_MD_SIZE] = {0}, *info;
  size_t length;
  int is_allocated;
  if (!RSA_add_pkcs1_prefix(&info, &length, &is_allocated, EVP_MD_type(hash), digest, EVP_MD_size(hash))) return false;
  if (is_allocated) OPENSSL_free(info);
  return true;
}

bool open_rsa(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "RSA")) return false;
  const bool secret = job->operation == CB_DECRYPT || job->operation == CB_SIGN;
  if (job->operation == CB_KEYGEN) {
    key_bits = (int)job->key_bits;
    CB_CHECK((exponent = BN_new()) && BN_set_word(exponent, RSA_F4));
    *ops = (cb_ops){.run = generate, .export_key = export_key};
  } else if (job->operation == CB_ENCRYPT || job->operation == CB_DECRYPT) {
    open_context(job, secret, secret ? EVP_PKEY_decrypt_init : EVP_PKEY_encrypt_init);
    if (job->padding == CB_OAEP) {
      CB_CHECK(EVP_PKEY_CTX_set_rsa_oaep_md(context, hash) && EVP_PKEY_CTX_set_rsa_mgf1_md(context, hash));
    }
    ops->run = secret ? decrypt : encrypt;
  } else if (job->operation == CB_SIGN || job->operation == CB_VERIFY) {
    open_context(job, secret, secret ? EVP_PKEY_sign_init : EVP_PKEY_verify_init);
    if (job->padding == CB_PKCS1 && !has_digest_info()) cb_lacks(job);
    CB_CHECK(EVP_PKEY_CTX_set_signature_md(context, hash));
    if (job->padding == CB_PSS) CB_CHECK(EVP_PKEY_CTX_set_rsa_pss_saltlen(context, (int)EVP_MD_size(hash)));
    ops->run = secret ? sign : verify;
  }
  return true;
}
