/* RSA with OAEP. Only EVP_PKEY lets the caller choose OAEP's hash. */
#include <openssl/bn.h>
#include <openssl/evp.h>
#include <openssl/mem.h>
#include <openssl/rsa.h>

#include "families.h"

static EVP_PKEY_CTX *context;
static RSA *generated[CB_MAX_POOL];
static BIGNUM *exponent;
static int key_bits;

static bool encrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_encrypt(context, slot->out.data, &slot->out.length, slot->in.data, slot->in.length);
}

static bool decrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_decrypt(context, slot->out.data, &slot->out.length, slot->given.data, slot->given.length);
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

static void open_context(RSA *rsa, int (*init)(EVP_PKEY_CTX *), const EVP_MD *hash) {
  EVP_PKEY *key = EVP_PKEY_new();
  CB_CHECK(rsa && key && EVP_PKEY_assign_RSA(key, rsa));
  CB_CHECK((context = EVP_PKEY_CTX_new(key, NULL)) && init(context));
  CB_CHECK(EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_OAEP_PADDING));
  CB_CHECK(EVP_PKEY_CTX_set_rsa_oaep_md(context, hash) && EVP_PKEY_CTX_set_rsa_mgf1_md(context, hash));
  EVP_PKEY_free(key);
}

bool open_rsa(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "RSA")) return false;
  if (job->operation == CB_KEYGEN) {
    key_bits = (int)job->key_bits;
    CB_CHECK((exponent = BN_new()) && BN_set_word(exponent, RSA_F4));
    *ops = (cb_ops){.run = generate, .export_key = export_key};
  } else if (job->operation == CB_ENCRYPT) {
    RSA *key = RSA_public_key_from_bytes(job->public_raw.data, job->public_raw.length);
    open_context(key, EVP_PKEY_encrypt_init, find_hash(job->oaep_hash));
    ops->run = encrypt;
  } else if (job->operation == CB_DECRYPT) {
    RSA *key = RSA_private_key_from_bytes(job->private_raw.data, job->private_raw.length);
    open_context(key, EVP_PKEY_decrypt_init, find_hash(job->oaep_hash));
    ops->run = decrypt;
  }
  return true;
}
