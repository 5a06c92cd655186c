/* ChaCha20 and 3DES in CFB, which BoringSSL has only as bare functions. */
#include <openssl/chacha.h>
#include <openssl/des.h>
#include <string.h>

#include "families.h"

enum { CHACHA_KEY_BYTES = 32, CHACHA_NONCE_BYTES = 12, CHACHA_BLOCK_BYTES = 64 };

static struct {
  uint8_t key[CHACHA_KEY_BYTES];
  const uint8_t *nonce;
  uint32_t counter;
} chacha[2];

static struct {
  DES_key_schedule keys[3];
  DES_cblock iv;
  int used_bytes;
} des[2];

static bool chacha_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  memcpy(chacha[direction].key, key.data, CHACHA_KEY_BYTES);
  return true;
}

static bool chacha_begin(cb_operation direction, cb_bytes nonce) {
  chacha[direction].nonce = nonce.data;
  chacha[direction].counter = 0;
  return true;
}

static bool chacha_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  CRYPTO_chacha_20(out->data, in.data, in.length, chacha[direction].key, chacha[direction].nonce,
                   chacha[direction].counter);
  chacha[direction].counter += (uint32_t)(in.length / CHACHA_BLOCK_BYTES);
  out->length = in.length;
  return true;
}

static bool chacha_encrypt(cb_slot *slot) {
  return chacha_begin(CB_ENCRYPT, slot->nonce) && chacha_update(CB_ENCRYPT, slot->in, &slot->out);
}

static bool chacha_decrypt(cb_slot *slot) {
  return chacha_begin(CB_DECRYPT, slot->nonce) && chacha_update(CB_DECRYPT, slot->in, &slot->out);
}

/* A two-key 3DES uses its first key again. */
static bool des_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  for (size_t i = 0; i < 3; i++) {
    DES_set_key((const DES_cblock *)(key.data + i * sizeof(DES_cblock) % key.length), &des[direction].keys[i]);
  }
  return true;
}

static bool des_begin(cb_operation direction, cb_bytes nonce) {
  memcpy(&des[direction].iv, nonce.data, sizeof(DES_cblock));
  des[direction].used_bytes = 0;
  return true;
}

static bool des_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  DES_key_schedule *keys = des[direction].keys;
  DES_ede3_cfb64_encrypt(in.data, out->data, (long)in.length, &keys[0], &keys[1], &keys[2], &des[direction].iv,
                         &des[direction].used_bytes, direction == CB_ENCRYPT);
  out->length = in.length;
  return true;
}

static bool des_encrypt(cb_slot *slot) {
  return des_begin(CB_ENCRYPT, slot->nonce) && des_update(CB_ENCRYPT, slot->in, &slot->out);
}

static bool des_decrypt(cb_slot *slot) {
  return des_begin(CB_DECRYPT, slot->nonce) && des_update(CB_DECRYPT, slot->in, &slot->out);
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = 0;
  return true;
}

bool open_bare_cipher(const cb_job *job, cb_ops *ops) {
  size_t key_bytes = job->key[0].length, nonce_bytes = job->nonce[0].length;
  if (cb_is(job->algorithm, "ChaCha20")) {
    CB_CHECK(key_bytes == CHACHA_KEY_BYTES && nonce_bytes == CHACHA_NONCE_BYTES);
    *ops = (cb_ops){.set_key = chacha_set_key,
                    .encrypt = chacha_encrypt,
                    .decrypt = chacha_decrypt,
                    .begin = chacha_begin,
                    .update = chacha_update,
                    .finish = finish};
    return true;
  }
  if (!cb_is(job->algorithm, "3DES") || !cb_is(job->mode, "CFB")) return false;
  CB_CHECK((key_bytes == 16 || key_bytes == 24) && nonce_bytes == sizeof(DES_cblock));
  *ops = (cb_ops){.set_key = des_set_key,
                  .encrypt = des_encrypt,
                  .decrypt = des_decrypt,
                  .pad_block_bytes = sizeof(DES_cblock),
                  .random = random_bytes,
                  .begin = des_begin,
                  .update = des_update,
                  .finish = finish};
  return true;
}
