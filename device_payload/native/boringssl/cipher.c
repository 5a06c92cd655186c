/* Block and stream ciphers, and PBE, through EVP_CIPHER. */
#include <openssl/cipher.h>

#include "families.h"

#define AES_IN(mode, name)                                                        \
  {"AES", mode, 16, EVP_aes_128_##name}, {"AES", mode, 24, EVP_aes_192_##name}, { \
    "AES", mode, 32, EVP_aes_256_##name                                           \
  }

static const struct {
  const char *algorithm, *mode;
  size_t key_bytes; /* 0: any */
  const EVP_CIPHER *(*get)(void);
} CIPHERS[] = {
    AES_IN("ECB", ecb),
    AES_IN("CBC", cbc),
    AES_IN("CFB", cfb128),
    AES_IN("OFB", ofb),
    AES_IN("CTR", ctr),
    AES_IN("GCM", gcm),
    {"AES", "XTS", 64, EVP_aes_256_xts},
    {"DES", "ECB", 8, EVP_des_ecb},
    {"DES", "CBC", 8, EVP_des_cbc},
    {"3DES", "ECB", 16, EVP_des_ede},
    {"3DES", "ECB", 24, EVP_des_ede3},
    {"3DES", "CBC", 16, EVP_des_ede_cbc},
    {"3DES", "CBC", 24, EVP_des_ede3_cbc},
    {"Blowfish", "ECB", 0, EVP_bf_ecb},
    {"Blowfish", "CBC", 0, EVP_bf_cbc},
    {"Blowfish", "CFB", 0, EVP_bf_cfb},
    {"RC2", "CBC", 0, EVP_rc2_cbc},
    {"RC4", NULL, 0, EVP_rc4},
};

static const cb_job *job;
static const cb_pbe *pbe;
static const EVP_MD *pbe_hash;
static EVP_CIPHER_CTX contexts[2];
static bool gcm, takes_nonce;

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return EVP_CipherInit_ex(&contexts[direction], NULL, NULL, key.data, nonce.data, -1);
}

static bool derive_key(cb_operation direction, cb_bytes password, cb_bytes salt) {
  uint8_t key[EVP_MAX_KEY_LENGTH], iv[EVP_MAX_IV_LENGTH];
  bool derived;
  if (pbe->kdf == CB_PKCS12) {
    derived = derive_pkcs12(pbe_hash, password, salt, job->iterations, false, key, pbe->key_bytes) &&
              (!pbe->iv_bytes || derive_pkcs12(pbe_hash, password, salt, job->iterations, true, iv, pbe->iv_bytes));
  } else {
    /* With DES's lengths, EVP_BytesToKey is PBKDF1. */
    bool pbkdf1 = pbe->kdf == CB_PBKDF1;
    derived = salt.length == 8 &&
              EVP_BytesToKey(pbkdf1 ? EVP_des_cbc() : EVP_CIPHER_CTX_cipher(&contexts[direction]), pbe_hash,
                             salt.data, password.data, password.length, pbkdf1 ? job->iterations : 1, key, iv);
  }
  return derived && EVP_CipherInit_ex(&contexts[direction], NULL, NULL, key, pbe->iv_bytes ? iv : NULL, -1);
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  EVP_CIPHER_CTX *context = &contexts[direction];
  return EVP_CipherInit_ex(context, NULL, NULL, NULL, takes_nonce ? nonce.data : NULL, -1) &&
         (!job->aad.length || EVP_CipherUpdateAAD(context, job->aad.data, job->aad.length));
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  return EVP_CipherUpdate_ex(&contexts[direction], out->data, &out->length, out->capacity, in.data, in.length);
}

static bool finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  EVP_CIPHER_CTX *context = &contexts[direction];
  if (tag.data && !EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, CB_TAG_BYTES, (void *)tag.data))
    return false;
  if (!EVP_CipherFinal_ex2(context, out->data, &out->length, out->capacity)) return false;
  if (!gcm || direction == CB_DECRYPT) return true;
  out->length = CB_TAG_BYTES;
  return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, CB_TAG_BYTES, out->data);
}

/* Never GCM: aead.c takes its whole messages. */
static bool whole(cb_operation direction, cb_slot *slot) {
  if (!begin(direction, slot->nonce) || !update(direction, slot->in, &slot->out)) return false;
  cb_buffer rest = {.data = slot->out.data + slot->out.length, .capacity = slot->out.capacity - slot->out.length};
  if (!finish(direction, (cb_bytes){NULL, 0}, &rest)) return false;
  slot->out.length += rest.length;
  return true;
}

static bool encrypt(cb_slot *slot) { return whole(CB_ENCRYPT, slot); }
static bool decrypt(cb_slot *slot) { return whole(CB_DECRYPT, slot); }

static const EVP_CIPHER *find_cipher(const char *algorithm, const char *mode, size_t key_bytes) {
  for (size_t i = 0; i < sizeof CIPHERS / sizeof *CIPHERS; i++) {
    if (cb_is(algorithm, CIPHERS[i].algorithm) && (!CIPHERS[i].mode || cb_is(mode, CIPHERS[i].mode)) &&
        (!CIPHERS[i].key_bytes || key_bytes == CIPHERS[i].key_bytes)) {
      return CIPHERS[i].get();
    }
  }
  return NULL;
}

bool open_cipher(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  pbe = cb_find_pbe(job->algorithm);
  const char *algorithm = pbe ? pbe->cipher : job->algorithm;
  size_t key_bytes = pbe ? pbe->key_bytes : job->key[0].length;
  const EVP_CIPHER *cipher = find_cipher(algorithm, pbe ? "CBC" : job->mode, key_bytes);
  if (!cipher) return false;

  if (pbe) pbe_hash = find_hash(pbe->hash);
  gcm = cb_is(job->mode, "GCM");
  takes_nonce = !pbe && EVP_CIPHER_iv_length(cipher) && EVP_CIPHER_mode(cipher) != EVP_CIPH_ECB_MODE;
  if (takes_nonce) CB_CHECK(job->nonce[0].length == EVP_CIPHER_iv_length(cipher));
  bool library_pads = job->padding == CB_PKCS5 && EVP_CIPHER_block_size(cipher) > 1;
  for (int direction = CB_ENCRYPT; direction <= CB_DECRYPT; direction++) {
    EVP_CIPHER_CTX *context = &contexts[direction];
    CB_CHECK(EVP_CipherInit_ex(context, cipher, NULL, NULL, NULL, direction == CB_ENCRYPT));
    CB_CHECK(EVP_CIPHER_CTX_set_key_length(context, (unsigned)key_bytes));
    CB_CHECK(EVP_CIPHER_CTX_set_padding(context, library_pads));
    if (cb_is(algorithm, "RC2")) {
      CB_CHECK(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_SET_RC2_KEY_BITS, 8 * (int)key_bytes, NULL));
    }
  }
  *ops = (cb_ops){
      .set_key = pbe ? derive_key : set_key,
      .encrypt = encrypt,
      .decrypt = decrypt,
      .aead = gcm,
      .pad_block_bytes = library_pads              ? 0
                         : cb_is(algorithm, "AES") ? 16
                                                   : 8,
      .random = random_bytes,
      .begin = cb_is(job->mode, "XTS") ? NULL : begin,
      .update = update,
      .finish = finish,
  };
  return true;
}
