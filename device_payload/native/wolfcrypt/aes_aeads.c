/* AES-GCM and AES-GCM-SIV. */
#include "families.h"

#include <wolfssl/wolfcrypt/aes.h>

static Aes gcm[2];
static cb_bytes aad, siv_keys[2];

static bool gcm_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return wc_AesGcmSetKey(&gcm[direction], key.data, key.length) == 0;
}

static bool gcm_encrypt(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_AesGcmEncrypt(&gcm[CB_ENCRYPT], s->out.data, s->in.data, s->in.length, s->nonce.data, s->nonce.length,
                          s->out.data + s->in.length, CB_TAG_BYTES, aad.data, aad.length) == 0;
}

static bool gcm_decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_AesGcmDecrypt(&gcm[CB_DECRYPT], s->out.data, s->in.data, length, s->nonce.data, s->nonce.length,
                          s->in.data + length, CB_TAG_BYTES, aad.data, aad.length) == 0;
}

static bool gcm_step(cb_operation direction, byte *out, cb_bytes in, cb_bytes associated) {
  return (direction == CB_ENCRYPT ? wc_AesGcmEncryptUpdate : wc_AesGcmDecryptUpdate)(
             &gcm[direction], out, in.data, in.length, associated.data, associated.length) == 0;
}

static bool gcm_begin(cb_operation direction, cb_bytes nonce) {
  return wc_AesGcmInit(&gcm[direction], NULL, 0, nonce.data, nonce.length) == 0 &&
         gcm_step(direction, NULL, (cb_bytes){0}, aad);
}

static bool gcm_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return gcm_step(direction, out->data, in, (cb_bytes){0});
}

static bool gcm_finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  out->length = direction == CB_ENCRYPT ? CB_TAG_BYTES : 0;
  if (direction == CB_ENCRYPT) return wc_AesGcmEncryptFinal(&gcm[direction], out->data, CB_TAG_BYTES) == 0;
  return wc_AesGcmDecryptFinal(&gcm[direction], tag.data, tag.length) == 0;
}

static bool siv_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  siv_keys[direction] = key;
  return true;
}

static bool siv_encrypt(cb_slot *s) {
  const cb_bytes key = siv_keys[CB_ENCRYPT];
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_AesGcmSivEncrypt(key.data, key.length, s->nonce.data, s->nonce.length, aad.data, aad.length, s->in.data,
                             s->in.length, s->out.data, s->out.data + s->in.length, CB_TAG_BYTES) == 0;
}

static bool siv_decrypt(cb_slot *s) {
  const cb_bytes key = siv_keys[CB_DECRYPT];
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_AesGcmSivDecrypt(key.data, key.length, s->nonce.data, s->nonce.length, aad.data, aad.length, s->in.data,
                             length, s->out.data, s->in.data + length, CB_TAG_BYTES) == 0;
}

bool open_aes_aead(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "AES")) return false;
  aad = job->aad;
  if (cb_is(job->mode, "GCM")) {
    CB_CHECK(wc_AesInit(&gcm[CB_ENCRYPT], NULL, INVALID_DEVID) == 0);
    CB_CHECK(wc_AesInit(&gcm[CB_DECRYPT], NULL, INVALID_DEVID) == 0);
    *ops = (cb_ops){.path = aes_path(),
                    .set_key = gcm_set_key,
                    .encrypt = gcm_encrypt,
                    .decrypt = gcm_decrypt,
                    .aead = true,
                    .begin = gcm_begin,
                    .update = gcm_update,
                    .finish = gcm_finish};
    if (job->size > UINT32_MAX) cb_unsupported("wolfCrypt counts a GCM message's bytes in 32 bits");
  } else if (cb_is(job->mode, "GCM-SIV") && job->key_bits != 192) {
    if (job->operation == CB_KEY_SETUP)
      cb_unsupported("wolfCrypt's GCM-SIV has no context: each call takes the key");
    *ops = (cb_ops){
        .path = aes_path(), .set_key = siv_set_key, .encrypt = siv_encrypt, .decrypt = siv_decrypt, .aead = true};
  }
  return ops->aead;
}
