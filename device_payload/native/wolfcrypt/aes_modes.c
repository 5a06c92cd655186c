/* AES-CCM, AES-SIV, AES-XTS and AES-CMAC. */
#include "families.h"

#include <wolfssl/wolfcrypt/aes.h>
#include <wolfssl/wolfcrypt/cmac.h>

static Aes ccm[2];
static XtsAes xts[2];
static Cmac keyed_cmac, cmac; /* The library cannot restart a CMAC, so each message gets a copy of the keyed one. */
static cb_bytes aad, siv_keys[2];

static bool ccm_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return wc_AesCcmSetKey(&ccm[direction], key.data, key.length) == 0;
}

static bool ccm_encrypt(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_AesCcmEncrypt(&ccm[CB_ENCRYPT], s->out.data, s->in.data, s->in.length, s->nonce.data, s->nonce.length,
                          s->out.data + s->in.length, CB_TAG_BYTES, aad.data, aad.length) == 0;
}

static bool ccm_decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_AesCcmDecrypt(&ccm[CB_DECRYPT], s->out.data, s->in.data, length, s->nonce.data, s->nonce.length,
                          s->in.data + length, CB_TAG_BYTES, aad.data, aad.length) == 0;
}

static bool siv_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  siv_keys[direction] = key;
  return true;
}

static bool siv_encrypt(cb_slot *s) {
  const cb_bytes key = siv_keys[CB_ENCRYPT];
  s->out.length = s->in.length + CB_TAG_BYTES;
  return wc_AesSivEncrypt(key.data, key.length, aad.data, aad.length, NULL, 0, s->in.data, s->in.length, s->out.data,
                          s->out.data + CB_TAG_BYTES) == 0;
}

static bool siv_decrypt(cb_slot *s) {
  const cb_bytes key = siv_keys[CB_DECRYPT];
  if (s->in.length < CB_TAG_BYTES) return false;
  s->out.length = s->in.length - CB_TAG_BYTES;
  return wc_AesSivDecrypt(key.data, key.length, aad.data, aad.length, NULL, 0, s->in.data + CB_TAG_BYTES,
                          s->out.length, (byte *)s->in.data, s->out.data) == 0;
}

static bool xts_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  const int way = direction == CB_ENCRYPT ? AES_ENCRYPTION : AES_DECRYPTION;
  return wc_AesXtsSetKeyNoInit(&xts[direction], key.data, key.length, way) == 0;
}

static bool xts_encrypt(cb_slot *s) {
  s->out.length = s->in.length;
  return wc_AesXtsEncrypt(&xts[CB_ENCRYPT], s->out.data, s->in.data, s->in.length, s->nonce.data, s->nonce.length) == 0;
}

static bool xts_decrypt(cb_slot *s) {
  s->out.length = s->in.length;
  return wc_AesXtsDecrypt(&xts[CB_DECRYPT], s->out.data, s->in.data, s->in.length, s->nonce.data, s->nonce.length) == 0;
}

static bool cmac_set_key(cb_operation, cb_bytes key, cb_bytes) {
  return wc_InitCmac(&keyed_cmac, key.data, key.length, WC_CMAC_AES, NULL) == 0;
}

static bool cmac_begin(cb_operation, cb_bytes) {
  cmac = keyed_cmac;
  return true;
}

static bool cmac_update(cb_operation, cb_bytes in, cb_buffer *) { return wc_CmacUpdate(&cmac, in.data, in.length) == 0; }

static bool cmac_finish(cb_operation, cb_bytes, cb_buffer *out) {
  word32 length = out->length = CB_TAG_BYTES;
  return wc_CmacFinalNoFree(&cmac, out->data, &length) == 0;
}

static bool cmac_whole(cb_slot *s) {
  return cmac_begin(CB_ENCRYPT, s->nonce) && cmac_update(CB_ENCRYPT, s->in, NULL) &&
         cmac_finish(CB_ENCRYPT, s->in, &s->out);
}

bool open_aes_mode(const cb_job *job, cb_ops *ops) {
  const bool aes = cb_is(job->algorithm, "AES");
  aad = job->aad;
  if (aes && cb_is(job->mode, "CCM")) {
    for (Aes *each = ccm; each < ccm + 2; each++) CB_CHECK(wc_AesInit(each, NULL, INVALID_DEVID) == 0);
    *ops = (cb_ops){.set_key = ccm_set_key, .encrypt = ccm_encrypt, .decrypt = ccm_decrypt, .aead = true};
  } else if (aes && cb_is(job->mode, "SIV")) {
    if (job->operation == CB_KEY_SETUP) cb_unsupported("wolfCrypt's SIV has no context: each call takes the key");
    *ops = (cb_ops){.set_key = siv_set_key, .encrypt = siv_encrypt, .decrypt = siv_decrypt, .aead = true};
  } else if (aes && cb_is(job->mode, "XTS")) {
    for (XtsAes *each = xts; each < xts + 2; each++) CB_CHECK(wc_AesXtsInit(each, NULL, INVALID_DEVID) == 0);
    *ops = (cb_ops){.set_key = xts_set_key, .encrypt = xts_encrypt, .decrypt = xts_decrypt};
  } else if (cb_is(job->algorithm, "AES-CMAC")) {
    *ops = (cb_ops){.set_key = cmac_set_key,
                    .run = cmac_whole,
                    .begin = cmac_begin,
                    .update = cmac_update,
                    .finish = cmac_finish};
  } else {
    return false;
  }
  if (aes && job->size > UINT32_MAX) cb_unsupported("wolfCrypt counts a message's bytes in 32 bits");
  ops->path = aes_path();
  return true;
}
