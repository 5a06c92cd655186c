/* AES, DES, 3DES and ChaCha20, without authentication. */
#include "families.h"

#include <mbedtls/aes.h>
#include <mbedtls/chacha20.h>
#include <mbedtls/des.h>
#include <string.h>

typedef struct {
  mbedtls_aes_context aes;
  mbedtls_des_context des;
  mbedtls_des3_context des3;
  mbedtls_chacha20_context chacha;
  int way; /* MBEDTLS_AES_ENCRYPT or MBEDTLS_AES_DECRYPT, whose values DES shares */
  uint8_t iv[16], keystream[16];
  size_t offset;
} context;

typedef struct {
  const char *algorithm, *mode;
  size_t block_bytes;
  int (*set_key)(context *c, cb_bytes key);
  int (*crypt)(context *c, size_t length, const uint8_t *in, uint8_t *out);
} cipher;

static context contexts[2];
static cipher chosen;

static int aes_forward_key(context *c, cb_bytes key) {
  return mbedtls_aes_setkey_enc(&c->aes, key.data, 8 * key.length);
}

static int aes_key(context *c, cb_bytes key) {
  if (c->way == MBEDTLS_AES_ENCRYPT) return aes_forward_key(c, key);
  return mbedtls_aes_setkey_dec(&c->aes, key.data, 8 * key.length);
}

static int des_key(context *c, cb_bytes key) {
  if (key.length != 8) return -1;
  return (c->way == MBEDTLS_DES_ENCRYPT ? mbedtls_des_setkey_enc : mbedtls_des_setkey_dec)(&c->des, key.data);
}

static int des3_key(context *c, cb_bytes key) {
  const bool forward = c->way == MBEDTLS_DES_ENCRYPT;
  if (key.length == 16) return (forward ? mbedtls_des3_set2key_enc : mbedtls_des3_set2key_dec)(&c->des3, key.data);
  if (key.length == 24) return (forward ? mbedtls_des3_set3key_enc : mbedtls_des3_set3key_dec)(&c->des3, key.data);
  return -1;
}

static int chacha_key(context *c, cb_bytes key) {
  return key.length == 32 ? mbedtls_chacha20_setkey(&c->chacha, key.data) : -1;
}

/* The library's ECB takes one block a call. */
static int aes_ecb(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  int error = length % 16;
  for (size_t at = 0; at < length && !error; at += 16) {
    error = mbedtls_aes_crypt_ecb(&c->aes, c->way, in + at, out + at);
  }
  return error;
}

static int des_ecb(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  int error = length % 8;
  for (size_t at = 0; at < length && !error; at += 8) error = mbedtls_des_crypt_ecb(&c->des, in + at, out + at);
  return error;
}

static int des3_ecb(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  int error = length % 8;
  for (size_t at = 0; at < length && !error; at += 8) error = mbedtls_des3_crypt_ecb(&c->des3, in + at, out + at);
  return error;
}

static int aes_cbc(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_aes_crypt_cbc(&c->aes, c->way, length, c->iv, in, out);
}

static int aes_cfb(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_aes_crypt_cfb128(&c->aes, c->way, length, &c->offset, c->iv, in, out);
}

static int aes_ofb(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_aes_crypt_ofb(&c->aes, length, &c->offset, c->iv, in, out);
}

static int aes_ctr(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_aes_crypt_ctr(&c->aes, length, &c->offset, c->iv, c->keystream, in, out);
}

static int des_cbc(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_des_crypt_cbc(&c->des, c->way, length, c->iv, in, out);
}

static int des3_cbc(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_des3_crypt_cbc(&c->des3, c->way, length, c->iv, in, out);
}

static int chacha(context *c, size_t length, const uint8_t *in, uint8_t *out) {
  return mbedtls_chacha20_update(&c->chacha, length, in, out);
}

static const cipher CIPHERS[] = {
    {"AES", "ECB", 16, aes_key, aes_ecb},         {"AES", "CBC", 16, aes_key, aes_cbc},
    {"AES", "CFB", 16, aes_forward_key, aes_cfb}, {"AES", "OFB", 16, aes_forward_key, aes_ofb},
    {"AES", "CTR", 16, aes_forward_key, aes_ctr}, {"DES", "ECB", 8, des_key, des_ecb},
    {"DES", "CBC", 8, des_key, des_cbc},          {"3DES", "ECB", 8, des3_key, des3_ecb},
    {"3DES", "CBC", 8, des3_key, des3_cbc},       {"ChaCha20", "", 0, chacha_key, chacha},
};

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return chosen.set_key(&contexts[direction], key) == 0;
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  context *c = &contexts[direction];
  if (chosen.crypt == chacha) return nonce.length == 12 && mbedtls_chacha20_starts(&c->chacha, nonce.data, 0) == 0;
  if (nonce.length > sizeof c->iv) return false;
  if (nonce.length) memcpy(c->iv, nonce.data, nonce.length);
  c->offset = 0;
  return true;
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return chosen.crypt(&contexts[direction], in.length, in.data, out->data) == 0;
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = 0;
  return true;
}

static bool encrypt_whole(cb_slot *slot) {
  return begin(CB_ENCRYPT, slot->nonce) && update(CB_ENCRYPT, slot->in, &slot->out);
}

static bool decrypt_whole(cb_slot *slot) {
  return begin(CB_DECRYPT, slot->nonce) && update(CB_DECRYPT, slot->in, &slot->out);
}

static bool random_padding(uint8_t *out, size_t length) {
  return mbedtls_ctr_drbg_random(&generator, out, length) == 0;
}

bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, cb_ops *ops) {
  for (size_t i = 0; i < sizeof CIPHERS / sizeof *CIPHERS; i++) {
    if (cb_is(algorithm, CIPHERS[i].algorithm) && cb_is(mode, CIPHERS[i].mode)) chosen = CIPHERS[i];
  }
  if (!chosen.crypt) return false;
  for (context *c = contexts; c < contexts + 2; c++) {
    mbedtls_aes_init(&c->aes);
    mbedtls_des_init(&c->des);
    mbedtls_des3_init(&c->des3);
    mbedtls_chacha20_init(&c->chacha);
    c->way = c == &contexts[CB_ENCRYPT] ? MBEDTLS_AES_ENCRYPT : MBEDTLS_AES_DECRYPT;
  }
  *ops = (cb_ops){
      .path = cb_is(algorithm, "AES") ? aes_path() : "C",
      .set_key = set_key,
      .encrypt = encrypt_whole,
      .decrypt = decrypt_whole,
      .pad_block_bytes = job->padding == CB_NO_PADDING ? 0 : chosen.block_bytes,
      .random = random_padding,
      .begin = begin,
      .update = update,
      .finish = finish,
  };
  return true;
}

bool open_cipher(const cb_job *job, cb_ops *ops) { return open_named_cipher(job, job->algorithm, job->mode, ops); }
