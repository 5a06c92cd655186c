/* Password-based encryption: Mbed TLS's PKCS #12 derivation, and then one of its ciphers. */
#include "families.h"

#include <mbedtls/pkcs12.h>

static const cb_pbe *scheme;
static mbedtls_md_type_t digest;
static int iterations;
static cb_ops cipher;

static bool derive(uint8_t *out, size_t length, cb_bytes password, cb_bytes salt, int purpose) {
  return mbedtls_pkcs12_derivation(out, length, password.data, password.length, salt.data, salt.length, digest,
                                   purpose, iterations) == 0;
}

static bool set_password(cb_operation direction, cb_bytes password, cb_bytes salt) {
  uint8_t key[32], iv[16];
  const cb_bytes wide = cb_bmp_string(password), start = {iv, scheme->iv_bytes};
  return derive(key, scheme->key_bytes, wide, salt, MBEDTLS_PKCS12_DERIVE_KEY) &&
         derive(iv, scheme->iv_bytes, wide, salt, MBEDTLS_PKCS12_DERIVE_IV) &&
         cipher.set_key(direction, (cb_bytes){key, scheme->key_bytes}, start) && cipher.begin(direction, start);
}

/* The loop's nonce is the salt. The cipher already has its IV. */
static bool begin(cb_operation, cb_bytes) { return true; }

static bool encrypt_whole(cb_slot *slot) { return cipher.update(CB_ENCRYPT, slot->in, &slot->out); }
static bool decrypt_whole(cb_slot *slot) { return cipher.update(CB_DECRYPT, slot->in, &slot->out); }

bool open_pbe(const cb_job *job, cb_ops *ops) {
  scheme = cb_find_pbe(job->algorithm);
  if (!scheme || scheme->kdf != CB_PKCS12 || !open_named_cipher(job, scheme->cipher, "CBC", &cipher)) return false;
  digest = find_digest(scheme->hash);
  iterations = (int)job->iterations;
  *ops = cipher;
  ops->set_key = set_password;
  ops->begin = begin;
  ops->encrypt = encrypt_whole;
  ops->decrypt = decrypt_whole;
  return true;
}
