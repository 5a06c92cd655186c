/* Password-based encryption: one of wolfCrypt's derivations, and then one of its ciphers. */
#include "families.h"

#include <wolfssl/wolfcrypt/pwdbased.h>

enum { PKCS12_KEY = 1, PKCS12_IV = 2 };

static const cb_pbe *scheme;
static enum wc_HashType digest;
static int iterations;
static cb_ops cipher;

static bool derive(byte *key, byte *iv, cb_bytes password, cb_bytes salt) {
  const int key_bytes = scheme->key_bytes, iv_bytes = scheme->iv_bytes;
  /* wolfCrypt's PBKDF1 goes on past one digest as EVP_BytesToKey does. */
  if (scheme->kdf != CB_PKCS12) {
    return wc_PBKDF1_ex(key, key_bytes, iv, iv_bytes, password.data, password.length, salt.data, salt.length,
                        iterations, digest, NULL) == 0;
  }
  const cb_bytes wide = cb_bmp_string(password);
  if (wc_PKCS12_PBKDF(key, wide.data, wide.length, salt.data, salt.length, iterations, key_bytes, digest,
                      PKCS12_KEY)) {
    return false;
  }
  return !iv_bytes || wc_PKCS12_PBKDF(iv, wide.data, wide.length, salt.data, salt.length, iterations, iv_bytes,
                                      digest, PKCS12_IV) == 0;
}

static bool set_password(cb_operation direction, cb_bytes password, cb_bytes salt) {
  byte key[32], iv[16];
  return derive(key, iv, password, salt) &&
         cipher.set_key(direction, (cb_bytes){key, scheme->key_bytes}, (cb_bytes){iv, scheme->iv_bytes});
}

/* The loop's nonce is the salt. The cipher already has its IV. */
static bool begin(cb_operation, cb_bytes) { return true; }

static bool encrypt_whole(cb_slot *slot) { return cipher.update(CB_ENCRYPT, slot->in, &slot->out); }
static bool decrypt_whole(cb_slot *slot) { return cipher.update(CB_DECRYPT, slot->in, &slot->out); }

bool open_pbe(const cb_job *job, cb_ops *ops) {
  scheme = cb_find_pbe(job->algorithm);
  if (!scheme || !open_named_cipher(job, scheme->cipher, scheme->iv_bytes ? "CBC" : "", &cipher)) return false;
  digest = find_digest(scheme->hash);
  iterations = scheme->kdf == CB_BYTES_TO_KEY ? 1 : (int)job->iterations;
  if (iterations > wc_PBKDF_max_iterations_get()) wc_PBKDF_max_iterations_set(iterations);
  *ops = cipher;
  ops->set_key = set_password;
  ops->begin = begin;
  ops->encrypt = encrypt_whole;
  ops->decrypt = decrypt_whole;
  return true;
}
