#include "pbe.h"

#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/pkcs12.h>

static const cb_pbe *pbe;
static unsigned iterations;
static EVP_MD *hash;
static EVP_KDF_CTX *pbkdf1;

void open_pbe(const cb_pbe *scheme, unsigned the_iterations) {
  pbe = scheme;
  iterations = the_iterations;
  CB_CHECK(hash = EVP_MD_fetch(NULL, pbe->hash, NULL));
  if (pbe->kdf != CB_PBKDF1) return;
  EVP_KDF *kdf = EVP_KDF_fetch(NULL, OSSL_KDF_NAME_PBKDF1, NULL);
  OSSL_PARAM params[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)pbe->hash, 0),
      OSSL_PARAM_uint(OSSL_KDF_PARAM_ITER, &iterations),
      OSSL_PARAM_END,
  };
  CB_CHECK(kdf && (pbkdf1 = EVP_KDF_CTX_new(kdf)) && EVP_KDF_CTX_set_params(pbkdf1, params));
  EVP_KDF_free(kdf);
}

static bool derive_pkcs12(cb_bytes password, cb_bytes salt, int purpose, uint8_t *out, size_t length) {
  return !length || PKCS12_key_gen_asc((const char *)password.data, (int)password.length, (uint8_t *)salt.data,
                                       (int)salt.length, purpose, (int)iterations, (int)length, out, hash);
}

static bool derive_pbkdf1(cb_bytes password, cb_bytes salt, uint8_t *out) {
  OSSL_PARAM params[] = {
      OSSL_PARAM_octet_string(OSSL_KDF_PARAM_PASSWORD, (void *)password.data, password.length),
      OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, (void *)salt.data, salt.length),
      OSSL_PARAM_END,
  };
  return EVP_KDF_derive(pbkdf1, out, pbe->key_bytes + pbe->iv_bytes, params) > 0;
}

bool key_from_password(EVP_CIPHER_CTX *context, cb_bytes password, cb_bytes salt) {
  uint8_t key[EVP_MAX_KEY_LENGTH + EVP_MAX_IV_LENGTH], *iv = key + pbe->key_bytes;
  bool derived = false;
  switch (pbe->kdf) {
    case CB_PBKDF1:
      derived = derive_pbkdf1(password, salt, key);
      break;
    case CB_PKCS12:
      derived = derive_pkcs12(password, salt, PKCS12_KEY_ID, key, pbe->key_bytes) &&
                derive_pkcs12(password, salt, PKCS12_IV_ID, iv, pbe->iv_bytes);
      break;
    case CB_BYTES_TO_KEY:
      derived =
          salt.length == PKCS5_SALT_LEN && EVP_BytesToKey(EVP_CIPHER_CTX_get0_cipher(context), hash, salt.data,
                                                          password.data, (int)password.length, 1, key, iv);
      break;
  }
  return derived && EVP_CipherInit_ex2(context, NULL, key, pbe->iv_bytes ? iv : NULL, -1, NULL);
}
