/* AES-CCM, AES-XTS and AES-CMAC. */
#include "families.h"

#include <mbedtls/aes.h>
#include <mbedtls/ccm.h>
#include <mbedtls/cmac.h>

static mbedtls_ccm_context ccm[2];
static mbedtls_aes_xts_context xts[2];
static mbedtls_cipher_context_t cmac;
static cb_bytes aad;

static bool ccm_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return mbedtls_ccm_setkey(&ccm[direction], MBEDTLS_CIPHER_ID_AES, key.data, 8 * key.length) == 0;
}

static bool ccm_encrypt(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return mbedtls_ccm_encrypt_and_tag(&ccm[CB_ENCRYPT], s->in.length, s->nonce.data, s->nonce.length, aad.data,
                                     aad.length, s->in.data, s->out.data, s->out.data + s->in.length,
                                     CB_TAG_BYTES) == 0;
}

static bool ccm_decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return mbedtls_ccm_auth_decrypt(&ccm[CB_DECRYPT], length, s->nonce.data, s->nonce.length, aad.data, aad.length,
                                  s->in.data, s->out.data, s->in.data + length, CB_TAG_BYTES) == 0;
}

static bool xts_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return (direction == CB_ENCRYPT ? mbedtls_aes_xts_setkey_enc : mbedtls_aes_xts_setkey_dec)(
             &xts[direction], key.data, 8 * key.length) == 0;
}

static bool xts_pass(cb_operation direction, int way, cb_slot *s) {
  s->out.length = s->in.length;
  return mbedtls_aes_crypt_xts(&xts[direction], way, s->in.length, s->nonce.data, s->in.data, s->out.data) == 0;
}

static bool xts_encrypt(cb_slot *s) { return xts_pass(CB_ENCRYPT, MBEDTLS_AES_ENCRYPT, s); }
static bool xts_decrypt(cb_slot *s) { return xts_pass(CB_DECRYPT, MBEDTLS_AES_DECRYPT, s); }

/* Each call of mbedtls_cipher_cmac_starts allocates a state and forgets the last, so the context is made anew. */
static bool cmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  const int bits = 8 * (int)key.length;
  mbedtls_cipher_free(&cmac);
  return !mbedtls_cipher_setup(&cmac, mbedtls_cipher_info_from_values(MBEDTLS_CIPHER_ID_AES, bits, MBEDTLS_MODE_ECB)) &&
         !mbedtls_cipher_cmac_starts(&cmac, key.data, bits);
}

static bool cmac_begin(cb_operation, cb_bytes) { return mbedtls_cipher_cmac_reset(&cmac) == 0; }

static bool cmac_update(cb_operation, cb_bytes in, cb_buffer *) {
  return mbedtls_cipher_cmac_update(&cmac, in.data, in.length) == 0;
}

static bool cmac_finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = CB_TAG_BYTES;
  return mbedtls_cipher_cmac_finish(&cmac, out->data) == 0;
}

static bool cmac_whole(cb_slot *s) {
  return cmac_begin(CB_ENCRYPT, s->nonce) && cmac_update(CB_ENCRYPT, s->in, NULL) &&
         cmac_finish(CB_ENCRYPT, s->in, &s->out);
}

bool open_aes_mode(const cb_job *job, cb_ops *ops) {
  const bool aes = cb_is(job->algorithm, "AES");
  aad = job->aad;
  if (aes && cb_is(job->mode, "CCM")) {
    if (aad.length >= 0xFF00) cb_unsupported("Mbed TLS's CCM takes under 65,280 bytes of associated data");
    mbedtls_ccm_init(&ccm[CB_ENCRYPT]);
    mbedtls_ccm_init(&ccm[CB_DECRYPT]);
    *ops = (cb_ops){.set_key = ccm_set_key, .encrypt = ccm_encrypt, .decrypt = ccm_decrypt, .aead = true};
  } else if (aes && cb_is(job->mode, "XTS")) {
    mbedtls_aes_xts_init(&xts[CB_ENCRYPT]);
    mbedtls_aes_xts_init(&xts[CB_DECRYPT]);
    *ops = (cb_ops){.set_key = xts_set_key, .encrypt = xts_encrypt, .decrypt = xts_decrypt};
  } else if (cb_is(job->algorithm, "AES-CMAC")) {
    mbedtls_cipher_init(&cmac);
    *ops = (cb_ops){.set_key = cmac_set_key,
                    .run = cmac_whole,
                    .begin = cmac_begin,
                    .update = cmac_update,
                    .finish = cmac_finish};
  } else {
    return false;
  }
  ops->path = aes_path();
  return true;
}
