/* AEADs through EVP_AEAD, as BoringSSL's own benchmark and its TLS use them. It takes only whole messages. */
#include <openssl/aead.h>

#include "families.h"

static const struct {
  const char *algorithm, *mode;
  size_t key_bytes;
  const EVP_AEAD *(*get)(void);
} AEADS[] = {
    {"AES", "GCM", 16, EVP_aead_aes_128_gcm},
    {"AES", "GCM", 24, EVP_aead_aes_192_gcm},
    {"AES", "GCM", 32, EVP_aead_aes_256_gcm},
    {"AES", "GCM-SIV", 16, EVP_aead_aes_128_gcm_siv},
    {"AES", "GCM-SIV", 32, EVP_aead_aes_256_gcm_siv},
    {"AES", "CCM", 16, EVP_aead_aes_128_ccm_matter},
    {"ChaCha20-Poly1305", "", 32, EVP_aead_chacha20_poly1305},
    {"XChaCha20-Poly1305", "", 32, EVP_aead_xchacha20_poly1305},
};

static const EVP_AEAD *aead;
static EVP_AEAD_CTX contexts[2];
static cb_bytes aad;

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  EVP_AEAD_CTX_cleanup(&contexts[direction]);
  return EVP_AEAD_CTX_init(&contexts[direction], aead, key.data, key.length, CB_TAG_BYTES, NULL);
}

static bool seal(cb_slot *slot) {
  return EVP_AEAD_CTX_seal(&contexts[CB_ENCRYPT], slot->out.data, &slot->out.length, slot->out.capacity,
                           slot->nonce.data, slot->nonce.length, slot->in.data, slot->in.length, aad.data,
                           aad.length);
}

static bool unseal(cb_slot *slot) {
  return EVP_AEAD_CTX_open(&contexts[CB_DECRYPT], slot->out.data, &slot->out.length, slot->out.capacity,
                           slot->nonce.data, slot->nonce.length, slot->in.data, slot->in.length, aad.data,
                           aad.length);
}

bool open_aead(const cb_job *job, cb_ops *ops) {
  /* GCM can stream through EVP_CIPHER. */
  if (cb_is(job->mode, "GCM") && (job->chunk || job->size > CB_WHOLE_MESSAGE_BYTES)) return false;
  for (size_t i = 0; i < sizeof AEADS / sizeof *AEADS; i++) {
    if (cb_is(job->algorithm, AEADS[i].algorithm) && cb_is(job->mode, AEADS[i].mode) &&
        job->key[0].length == AEADS[i].key_bytes) {
      aead = AEADS[i].get();
      if (cb_is(job->mode, "CCM") && job->size > UINT16_MAX) cb_unsupported("boringssl's CCM ends at 64 KiB");
      aad = job->aad;
      *ops = (cb_ops){.set_key = set_key, .encrypt = seal, .decrypt = unseal, .aead = true};
      ops->streams_long_messages = cb_is(job->mode, "GCM");
      return true;
    }
  }
  return false;
}
