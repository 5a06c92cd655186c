/* AES, DES, 3DES, RC2, RC4 and ChaCha20, without authentication. wolfCrypt's own ciphers do not pad. */
#include "families.h"

#include <string.h>
#include <wolfssl/wolfcrypt/aes.h>
#include <wolfssl/wolfcrypt/arc4.h>
#include <wolfssl/wolfcrypt/chacha.h>
#include <wolfssl/wolfcrypt/des3.h>
#include <wolfssl/wolfcrypt/rc2.h>

typedef struct {
  Aes aes;
  Des des;
  Des3 des3;
  Rc2 rc2;
  Arc4 rc4;
  ChaCha chacha;
  int way; /* AES_ENCRYPTION or AES_DECRYPTION, whose values DES shares */
} context;

typedef int crypt_function(context *c, byte *out, const byte *in, word32 length);

typedef struct {
  const char *algorithm, *mode;
  size_t block_bytes;
  int (*set_key)(context *c, cb_bytes key, const byte *iv);
  int (*set_iv)(context *c, const byte *iv);
  crypt_function *crypt[2]; /* By direction. NULL for CTS, whose calls give a length. */
} cipher;

static context contexts[2];
static cipher chosen;

static int aes_key(context *c, cb_bytes key, const byte *iv) {
  return wc_AesSetKey(&c->aes, key.data, key.length, iv, c->way);
}

static int aes_forward_key(context *c, cb_bytes key, const byte *iv) {
  return wc_AesSetKey(&c->aes, key.data, key.length, iv, AES_ENCRYPTION);
}

static int des_key(context *c, cb_bytes key, const byte *iv) {
  return key.length == DES_KEY_SIZE ? wc_Des_SetKey(&c->des, key.data, iv, c->way) : -1;
}

static int des3_key(context *c, cb_bytes key, const byte *iv) {
  if (key.length == DES3_KEY_SIZE) return wc_Des3_SetKey(&c->des3, key.data, iv, c->way);
  if (key.length != 2 * DES_KEY_SIZE) return -1;
  byte three[DES3_KEY_SIZE]; /* With two keys, the third is the first. */
  memcpy(three, key.data, key.length);
  memcpy(three + key.length, key.data, DES_KEY_SIZE);
  return wc_Des3_SetKey(&c->des3, three, iv, c->way);
}

static int rc2_key(context *c, cb_bytes key, const byte *iv) {
  return wc_Rc2SetKey(&c->rc2, key.data, key.length, iv, 8 * key.length);
}

static int rc4_key(context *c, cb_bytes key, const byte *) { return wc_Arc4SetKey(&c->rc4, key.data, key.length); }

static int chacha_key(context *c, cb_bytes key, const byte *) {
  return wc_Chacha_SetKey(&c->chacha, key.data, key.length);
}

static int aes_iv(context *c, const byte *iv) { return wc_AesSetIV(&c->aes, iv); }
static int des_iv(context *c, const byte *iv) { return wc_Des_SetIV(&c->des, iv), 0; }
static int des3_iv(context *c, const byte *iv) { return wc_Des3_SetIV(&c->des3, iv); }
static int rc2_iv(context *c, const byte *iv) { return wc_Rc2SetIV(&c->rc2, iv); }
static int chacha_iv(context *c, const byte *iv) { return wc_Chacha_SetIV(&c->chacha, iv, 0); }

/* Defines on_CALL, which gives the library's function the part of the context that it takes. */
#define ON(call, member)                                                  \
  static int on_##call(context *c, byte *out, const byte *in, word32 n) { \
    return wc_##call(&c->member, out, in, n);                             \
  }
/* The same for a function that takes one block. */
#define ON_EACH_BLOCK(call, member, block)                                                                      \
  static int on_##call(context *c, byte *out, const byte *in, word32 n) {                                       \
    int error = n % block;                                                                                      \
    for (word32 at = 0; at < n && !error; at += block) error = wc_##call(&c->member, out + at, in + at, block); \
    return error;                                                                                               \
  }

/* clang-format off */
ON(AesEcbEncrypt, aes) ON(AesEcbDecrypt, aes) ON(AesCbcEncrypt, aes) ON(AesCbcDecrypt, aes)
ON(AesCfbEncrypt, aes) ON(AesCfbDecrypt, aes) ON(AesOfbEncrypt, aes) ON(AesOfbDecrypt, aes) ON(AesCtrEncrypt, aes)
ON(Des_EcbEncrypt, des) ON(Des_EcbDecrypt, des) ON(Des_CbcEncrypt, des) ON(Des_CbcDecrypt, des)
ON(Des3_EcbEncrypt, des3) ON(Des3_EcbDecrypt, des3) ON(Des3_CbcEncrypt, des3) ON(Des3_CbcDecrypt, des3)
ON_EACH_BLOCK(Rc2EcbEncrypt, rc2, RC2_BLOCK_SIZE) ON_EACH_BLOCK(Rc2EcbDecrypt, rc2, RC2_BLOCK_SIZE)
ON(Rc2CbcEncrypt, rc2) ON(Rc2CbcDecrypt, rc2) ON(Arc4Process, rc4) ON(Chacha_Process, chacha)
    /* clang-format on */

    static const cipher CIPHERS[] = {
        {"AES", "ECB", 16, aes_key, NULL, {on_AesEcbEncrypt, on_AesEcbDecrypt}},
        {"AES", "CBC", 16, aes_key, aes_iv, {on_AesCbcEncrypt, on_AesCbcDecrypt}},
        {"AES", "CTS", 16, aes_key, aes_iv, {NULL, NULL}},
        {"AES", "CFB", 16, aes_forward_key, aes_iv, {on_AesCfbEncrypt, on_AesCfbDecrypt}},
        {"AES", "OFB", 16, aes_forward_key, aes_iv, {on_AesOfbEncrypt, on_AesOfbDecrypt}},
        {"AES", "CTR", 16, aes_forward_key, aes_iv, {on_AesCtrEncrypt, on_AesCtrEncrypt}},
        {"DES", "ECB", 8, des_key, NULL, {on_Des_EcbEncrypt, on_Des_EcbDecrypt}},
        {"DES", "CBC", 8, des_key, des_iv, {on_Des_CbcEncrypt, on_Des_CbcDecrypt}},
        {"3DES", "ECB", 8, des3_key, NULL, {on_Des3_EcbEncrypt, on_Des3_EcbDecrypt}},
        {"3DES", "CBC", 8, des3_key, des3_iv, {on_Des3_CbcEncrypt, on_Des3_CbcDecrypt}},
        {"RC2", "ECB", 8, rc2_key, NULL, {on_Rc2EcbEncrypt, on_Rc2EcbDecrypt}},
        {"RC2", "CBC", 8, rc2_key, rc2_iv, {on_Rc2CbcEncrypt, on_Rc2CbcDecrypt}},
        {"RC4", "", 0, rc4_key, NULL, {on_Arc4Process, on_Arc4Process}},
        {"ChaCha20", "", 0, chacha_key, chacha_iv, {on_Chacha_Process, on_Chacha_Process}},
};

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return chosen.set_key(&contexts[direction], key, nonce.length ? nonce.data : NULL) == 0;
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  return !chosen.set_iv || chosen.set_iv(&contexts[direction], nonce.data) == 0;
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return chosen.crypt[direction](&contexts[direction], out->data, in.data, in.length) == 0;
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = 0;
  return true;
}

static bool encrypt_whole(cb_slot *s) { return begin(CB_ENCRYPT, s->nonce) && update(CB_ENCRYPT, s->in, &s->out); }
static bool decrypt_whole(cb_slot *s) { return begin(CB_DECRYPT, s->nonce) && update(CB_DECRYPT, s->in, &s->out); }

static bool update_stealing(cb_operation direction, cb_bytes in, cb_buffer *out) {
  word32 length = out->capacity;
  const int error = (direction == CB_ENCRYPT ? wc_AesCtsEncryptUpdate : wc_AesCtsDecryptUpdate)(
      &contexts[direction].aes, out->data, &length, in.data, in.length);
  out->length = length;
  return !error;
}

static bool finish_stealing(cb_operation direction, cb_bytes, cb_buffer *out) {
  Aes *aes = &contexts[direction].aes;
  if (aes->left < WC_AES_BLOCK_SIZE) cb_unsupported("CTS needs at least one block");
  if (aes->left == WC_AES_BLOCK_SIZE) { /* One block has nothing to steal from, so it is plain CBC. */
    out->length = WC_AES_BLOCK_SIZE;
    return (direction == CB_ENCRYPT ? wc_AesCbcEncrypt : wc_AesCbcDecrypt)(aes, out->data, aes->ctsBlock,
                                                                           aes->left) == 0;
  }
  word32 length = out->capacity;
  const int error =
      (direction == CB_ENCRYPT ? wc_AesCtsEncryptFinal : wc_AesCtsDecryptFinal)(aes, out->data, &length);
  out->length = length;
  return !error;
}

static bool steal(cb_operation direction, cb_slot *s) {
  if (!begin(direction, s->nonce) || !update_stealing(direction, s->in, &s->out)) return false;
  cb_buffer last = {s->out.data + s->out.length, 0, s->out.capacity - s->out.length};
  if (!finish_stealing(direction, (cb_bytes){0}, &last)) return false;
  s->out.length += last.length;
  return true;
}

static bool encrypt_stealing(cb_slot *slot) { return steal(CB_ENCRYPT, slot); }
static bool decrypt_stealing(cb_slot *slot) { return steal(CB_DECRYPT, slot); }

static bool random_padding(uint8_t *out, size_t length) {
  return wc_RNG_GenerateBlock(&generator, out, length) == 0;
}

bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, cb_ops *ops) {
  for (size_t i = 0; i < sizeof CIPHERS / sizeof *CIPHERS; i++) {
    if (cb_is(algorithm, CIPHERS[i].algorithm) && cb_is(mode, CIPHERS[i].mode)) chosen = CIPHERS[i];
  }
  if (!chosen.set_key) return false;
  for (context *c = contexts; c < contexts + 2; c++) {
    CB_CHECK(wc_AesInit(&c->aes, NULL, INVALID_DEVID) == 0);
    CB_CHECK(wc_Des3Init(&c->des3, NULL, INVALID_DEVID) == 0);
    CB_CHECK(wc_Arc4Init(&c->rc4, NULL, INVALID_DEVID) == 0);
    c->way = c == &contexts[CB_ENCRYPT] ? AES_ENCRYPTION : AES_DECRYPTION;
  }
  const bool steals = cb_is(mode, "CTS");
  if (steals && job->padding != CB_NO_PADDING) cb_unsupported("wolfCrypt's CTS takes no padding");
  *ops = (cb_ops){
      .path = cb_is(algorithm, "AES")        ? aes_path()
              : cb_is(algorithm, "ChaCha20") ? vector_path()
                                             : "C",
      .set_key = set_key,
      .encrypt = steals ? encrypt_stealing : encrypt_whole,
      .decrypt = steals ? decrypt_stealing : decrypt_whole,
      .pad_block_bytes = job->padding == CB_NO_PADDING ? 0 : chosen.block_bytes,
      .random = random_padding,
      .begin = begin,
      .update = steals ? update_stealing : update,
      .finish = steals ? finish_stealing : finish,
  };
  return true;
}

bool open_cipher(const cb_job *job, cb_ops *ops) {
  /* JCA gives RC4 a mode, NONE or ECB, that means nothing. */
  return open_named_cipher(job, job->algorithm, cb_is(job->algorithm, "RC4") ? "" : job->mode, ops);
}
