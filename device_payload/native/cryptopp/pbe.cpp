// Password-based encryption: one of Crypto++'s derivations, and then one of its ciphers.
#include <md5.h>
#include <pwdbased.h>
#include <sha.h>

#include "families.h"

using namespace CryptoPP;

namespace {

const cb_pbe *scheme;
unsigned iterations;
cb_ops cipher;

template <class Hash>
bool set_password(cb_operation direction, cb_bytes password, cb_bytes salt) {
  byte key[32 + 16];  // The key, then the IV
  if (scheme->kdf == CB_PBKDF1) {
    PKCS5_PBKDF1<Hash>().DeriveKey(key, scheme->key_bytes + scheme->iv_bytes, 0, password.data, password.length,
                                   salt.data, salt.length, iterations);
  } else {
    const cb_bytes wide = cb_bmp_string(password);
    const PKCS12_PBKDF<Hash> kdf;
    kdf.DeriveKey(key, scheme->key_bytes, 1, wide.data, wide.length, salt.data, salt.length, iterations, 0);
    if (scheme->iv_bytes) {
      kdf.DeriveKey(key + scheme->key_bytes, scheme->iv_bytes, 2, wide.data, wide.length, salt.data, salt.length,
                    iterations, 0);
    }
  }
  return cipher.set_key(direction, {key, scheme->key_bytes}, {key + scheme->key_bytes, scheme->iv_bytes});
}

// The loop's nonce is the salt. The cipher already has its IV.
bool begin(cb_operation direction, cb_bytes) { return cipher.begin(direction, {}); }

template <cb_operation direction>
bool whole(cb_slot *slot) {
  return cipher.update(direction, slot->in, &slot->out);
}

}  // namespace

bool open_pbe(const cb_job *job, cb_ops *ops) {
  scheme = cb_find_pbe(job->algorithm);
  if (!scheme) return false;
  if (scheme->kdf == CB_BYTES_TO_KEY) cb_unsupported("Crypto++ lacks OpenSSL's derivation, EVP_BytesToKey");
  if (!open_named_cipher(job, scheme->cipher, scheme->iv_bytes ? "CBC" : "", scheme->key_bytes, &cipher)) {
    return false;
  }
  iterations = job->iterations;
  *ops = cipher;
  ops->set_key = cb_is(scheme->hash, "MD5")     ? set_password<Weak::MD5>
                 : cb_is(scheme->hash, "SHA-1") ? set_password<SHA1>
                                                : set_password<SHA256>;
  ops->begin = begin;
  ops->encrypt = whole<CB_ENCRYPT>;
  ops->decrypt = whole<CB_DECRYPT>;
  return true;
}
