/* AES-GCM and ChaCha20-Poly1305. */
#include "families.h"

#include <mbedtls/chachapoly.h>
#include <mbedtls/constant_time.h>
#include <mbedtls/gcm.h>

static mbedtls_gcm_context gcm[2];
static mbedtls_chachapoly_context chachapoly[2];
static cb_bytes aad;

/* Either sends the tag that the library computed, or compares it with the one given. */
static bool settle(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  out->length = direction == CB_ENCRYPT ? CB_TAG_BYTES : 0;
  if (direction == CB_ENCRYPT) return true;
  return tag.length == CB_TAG_BYTES && mbedtls_ct_memcmp(tag.data, out->data, CB_TAG_BYTES) == 0;
}

static bool gcm_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return mbedtls_gcm_setkey(&gcm[direction], MBEDTLS_CIPHER_ID_AES, key.data, 8 * key.length) == 0;
}

static bool gcm_encrypt(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return mbedtls_gcm_crypt_and_tag(&gcm[CB_ENCRYPT], MBEDTLS_GCM_ENCRYPT, s->in.length, s->nonce.data,
                                   s->nonce.length, aad.data, aad.length, s->in.data, s->out.data, CB_TAG_BYTES,
                                   s->out.data + s->in.length) == 0;
}

static bool gcm_decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return mbedtls_gcm_auth_decrypt(&gcm[CB_DECRYPT], length, s->nonce.data, s->nonce.length, aad.data, aad.length,
                                  s->in.data + length, CB_TAG_BYTES, s->in.data, s->out.data) == 0;
}

static bool gcm_begin(cb_operation direction, cb_bytes nonce) {
  const int way = direction == CB_ENCRYPT ? MBEDTLS_GCM_ENCRYPT : MBEDTLS_GCM_DECRYPT;
  return mbedtls_gcm_starts(&gcm[direction], way, nonce.data, nonce.length) == 0 &&
         mbedtls_gcm_update_ad(&gcm[direction], aad.data, aad.length) == 0;
}

static bool gcm_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  return mbedtls_gcm_update(&gcm[direction], in.data, in.length, out->data, out->capacity, &out->length) == 0;
}

static bool gcm_finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  return mbedtls_gcm_finish(&gcm[direction], NULL, 0, &out->length, out->data, CB_TAG_BYTES) == 0 &&
         settle(direction, tag, out);
}

static bool chachapoly_set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return key.length == 32 && nonce.length == 12 && mbedtls_chachapoly_setkey(&chachapoly[direction], key.data) == 0;
}

static bool chachapoly_encrypt(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return mbedtls_chachapoly_encrypt_and_tag(&chachapoly[CB_ENCRYPT], s->in.length, s->nonce.data, aad.data,
                                            aad.length, s->in.data, s->out.data, s->out.data + s->in.length) == 0;
}

static bool chachapoly_decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return mbedtls_chachapoly_auth_decrypt(&chachapoly[CB_DECRYPT], length, s->nonce.data, aad.data, aad.length,
                                         s->in.data + length, s->in.data, s->out.data) == 0;
}

static bool chachapoly_begin(cb_operation direction, cb_bytes nonce) {
  const mbedtls_chachapoly_mode_t way =
      direction == CB_ENCRYPT ? MBEDTLS_CHACHAPOLY_ENCRYPT : MBEDTLS_CHACHAPOLY_DECRYPT;
  return mbedtls_chachapoly_starts(&chachapoly[direction], nonce.data, way) == 0 &&
         mbedtls_chachapoly_update_aad(&chachapoly[direction], aad.data, aad.length) == 0;
}

static bool chachapoly_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return mbedtls_chachapoly_update(&chachapoly[direction], in.length, in.data, out->data) == 0;
}

static bool chachapoly_finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  return mbedtls_chachapoly_finish(&chachapoly[direction], out->data) == 0 && settle(direction, tag, out);
}

static const char *gcm_path(const cb_job *job) {
  const unsigned features = cb_adapter_features(job);
  if (features & CB_AES && features & CB_CLMUL) return aes_path();
  if (features & CB_AES) return "AESNI, GHASH by tables";
  return features & CB_CLMUL ? "C, GHASH by carry-less multiply" : "C";
}

bool open_aead(const cb_job *job, cb_ops *ops) {
  aad = job->aad;
  if (cb_is(job->algorithm, "AES") && cb_is(job->mode, "GCM")) {
    mbedtls_gcm_init(&gcm[CB_ENCRYPT]);
    mbedtls_gcm_init(&gcm[CB_DECRYPT]);
    *ops = (cb_ops){.path = gcm_path(job),
                    .set_key = gcm_set_key,
                    .encrypt = gcm_encrypt,
                    .decrypt = gcm_decrypt,
                    .aead = true,
                    .begin = gcm_begin,
                    .update = gcm_update,
                    .finish = gcm_finish};
  } else if (cb_is(job->algorithm, "ChaCha20-Poly1305")) {
    mbedtls_chachapoly_init(&chachapoly[CB_ENCRYPT]);
    mbedtls_chachapoly_init(&chachapoly[CB_DECRYPT]);
    *ops = (cb_ops){.path = "C",
                    .set_key = chachapoly_set_key,
                    .encrypt = chachapoly_encrypt,
                    .decrypt = chachapoly_decrypt,
                    .aead = true,
                    .begin = chachapoly_begin,
                    .update = chachapoly_update,
                    .finish = chachapoly_finish};
  }
  return ops->aead;
}
