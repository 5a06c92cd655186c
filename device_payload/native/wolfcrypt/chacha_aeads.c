/* ChaCha20-Poly1305 and XChaCha20-Poly1305. */
#include "families.h"

#include <string.h>
#include <wolfssl/wolfcrypt/chacha20_poly1305.h>

static ChaCha ciphers[2];
static Poly1305 mac;
static ChaChaPoly_Aead streams[2];
static cb_bytes aad, keys[2];
static bool extended;

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  keys[direction] = key;
  if (key.length != CHACHA20_POLY1305_AEAD_KEYSIZE) return false;
  return extended || wc_Chacha_SetKey(&ciphers[direction], key.data, key.length) == 0;
}

/* The `_ex` calls keep the key between messages, as wolfSSL's TLS records do. */
static bool encrypt_whole(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_ChaCha20Poly1305_Encrypt_ex(&ciphers[CB_ENCRYPT], &mac, s->out.data, s->in.data, s->in.length,
                                        s->nonce.data, s->out.data + s->in.length, aad.data, aad.length) == 0;
}

static bool decrypt_whole(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_ChaCha20Poly1305_Decrypt_ex(&ciphers[CB_DECRYPT], &mac, s->out.data, s->in.data, length, s->nonce.data,
                                        s->in.data + length, aad.data, aad.length) == 0;
}

static bool encrypt_extended(cb_slot *s) {
  const cb_bytes key = keys[CB_ENCRYPT];
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_XChaCha20Poly1305_Encrypt(s->out.data, s->out.length, s->in.data, s->in.length, aad.data, aad.length,
                                      s->nonce.data, s->nonce.length, key.data, key.length) == 0;
}

static bool decrypt_extended(cb_slot *s) {
  const cb_bytes key = keys[CB_DECRYPT];
  if (s->in.length < CB_TAG_BYTES) return false;
  s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_XChaCha20Poly1305_Decrypt(s->out.data, s->out.length, s->in.data, s->in.length, aad.data, aad.length,
                                      s->nonce.data, s->nonce.length, key.data, key.length) == 0;
}

static bool start(cb_operation direction, cb_bytes nonce) {
  ChaChaPoly_Aead *stream = &streams[direction];
  const cb_bytes key = keys[direction];
  if (!extended) return wc_ChaCha20Poly1305_Init(stream, key.data, nonce.data, direction == CB_ENCRYPT) == 0;
  memset(stream, 0, sizeof *stream);
  return wc_XChaCha20Poly1305_Init(stream, NULL, 0, nonce.data, nonce.length, key.data, key.length,
                                   direction == CB_ENCRYPT) == 0;
}

static bool associate(cb_operation direction) {
  return wc_ChaCha20Poly1305_UpdateAad(&streams[direction], aad.data, aad.length) == 0;
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  return start(direction, nonce) && associate(direction);
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return wc_ChaCha20Poly1305_UpdateData(&streams[direction], in.data, out->data, in.length) == 0;
}

static bool finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  out->length = direction == CB_ENCRYPT ? CB_TAG_BYTES : 0;
  if (wc_ChaCha20Poly1305_Final(&streams[direction], out->data)) return false;
  return direction == CB_ENCRYPT ||
         (tag.length == CB_TAG_BYTES && wc_ChaCha20Poly1305_CheckTag(tag.data, out->data) == 0);
}

/* XChaCha20-Poly1305's only context is the streaming one, so `key_setup` times and proves that. */
static bool key_stream(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  keys[direction] = key;
  return start(direction, nonce);
}

static bool encrypt_as_keyed(cb_slot *s) {
  cb_buffer tag = {s->out.data + s->in.length, 0, CB_TAG_BYTES};
  if (!associate(CB_ENCRYPT) || !update(CB_ENCRYPT, s->in, &s->out)) return false;
  s->out.length += CB_TAG_BYTES;
  return finish(CB_ENCRYPT, (cb_bytes){0}, &tag);
}

bool open_chacha_aead(const cb_job *job, cb_ops *ops) {
  extended = cb_is(job->algorithm, "XChaCha20-Poly1305");
  if (!extended && !cb_is(job->algorithm, "ChaCha20-Poly1305")) return false;
  if (job->size > UINT32_MAX) cb_unsupported("wolfCrypt counts a ChaCha20-Poly1305 message's bytes in 32 bits");
  aad = job->aad;
  *ops = (cb_ops){.path = vector_path(),
                  .set_key = set_key,
                  .encrypt = extended ? encrypt_extended : encrypt_whole,
                  .decrypt = extended ? decrypt_extended : decrypt_whole,
                  .aead = true,
                  .begin = begin,
                  .update = update,
                  .finish = finish};
  if (extended && job->operation == CB_KEY_SETUP) {
    ops->set_key = key_stream;
    ops->encrypt = encrypt_as_keyed;
  }
  return true;
}
