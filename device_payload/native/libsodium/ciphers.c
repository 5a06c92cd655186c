/* The AEADs and ChaCha20. Only AES-GCM has a key schedule: the others take the key with each message. */
#include <crypto_aead_aegis256.h>
#include <crypto_aead_aes256gcm.h>
#include <crypto_aead_chacha20poly1305.h>
#include <crypto_aead_xchacha20poly1305.h>
#include <crypto_secretbox.h>
#include <crypto_stream_chacha20.h>
#include <string.h>

#include "families.h"

enum { KEY_BYTES = 32, CHACHA_BLOCK_BYTES = 64 };

typedef struct {
  const char *algorithm;
  size_t nonce_bytes;
  typeof(crypto_aead_aegis256_encrypt) *encrypt;
  typeof(crypto_aead_aegis256_decrypt) *decrypt;
} aead_functions;

static const aead_functions AEADS[] = {
    {"ChaCha20-Poly1305", 12, crypto_aead_chacha20poly1305_ietf_encrypt, crypto_aead_chacha20poly1305_ietf_decrypt},
    {"XChaCha20-Poly1305", 24, crypto_aead_xchacha20poly1305_ietf_encrypt,
     crypto_aead_xchacha20poly1305_ietf_decrypt},
    {"AEGIS-256", 32, crypto_aead_aegis256_encrypt, crypto_aead_aegis256_decrypt},
};

static const aead_functions *aead;
static cb_bytes aad, nonces[2];
static uint8_t keys[2][KEY_BYTES];
static uint32_t next_blocks[2];
static crypto_aead_aes256gcm_state gcm[2];

static bool keep_key(cb_operation direction, cb_bytes key, cb_bytes) {
  if (key.length != KEY_BYTES) return false;
  memcpy(keys[direction], key.data, KEY_BYTES);
  return true;
}

static bool aead_encrypt(cb_slot *slot) {
  unsigned long long length = 0;
  int status = aead->encrypt(slot->out.data, &length, slot->in.data, slot->in.length, aad.data, aad.length, NULL,
                             slot->nonce.data, keys[CB_ENCRYPT]);
  slot->out.length = (size_t)length;
  return !status;
}

static bool aead_decrypt(cb_slot *slot) {
  unsigned long long length = 0;
  int status = aead->decrypt(slot->out.data, &length, NULL, slot->in.data, slot->in.length, aad.data, aad.length,
                             slot->nonce.data, keys[CB_DECRYPT]);
  slot->out.length = (size_t)length;
  return !status;
}

static bool gcm_set_key(cb_operation direction, cb_bytes key, cb_bytes) {
  return !crypto_aead_aes256gcm_beforenm(&gcm[direction], key.data);
}

static bool gcm_encrypt(cb_slot *slot) {
  unsigned long long length = 0;
  int status = crypto_aead_aes256gcm_encrypt_afternm(slot->out.data, &length, slot->in.data, slot->in.length,
                                                     aad.data, aad.length, NULL, slot->nonce.data, &gcm[CB_ENCRYPT]);
  slot->out.length = (size_t)length;
  return !status;
}

static bool gcm_decrypt(cb_slot *slot) {
  unsigned long long length = 0;
  int status = crypto_aead_aes256gcm_decrypt_afternm(slot->out.data, &length, NULL, slot->in.data, slot->in.length,
                                                     aad.data, aad.length, slot->nonce.data, &gcm[CB_DECRYPT]);
  slot->out.length = (size_t)length;
  return !status;
}

/* crypto_secretbox_easy is this very call, with the tag in front. */
static bool box_encrypt(cb_slot *slot) {
  slot->out.length = slot->in.length + crypto_secretbox_MACBYTES;
  return !crypto_secretbox_detached(slot->out.data, slot->out.data + slot->in.length, slot->in.data,
                                    slot->in.length, slot->nonce.data, keys[CB_ENCRYPT]);
}

static bool box_decrypt(cb_slot *slot) {
  if (slot->in.length < crypto_secretbox_MACBYTES) return false;
  slot->out.length = slot->in.length - crypto_secretbox_MACBYTES;
  return !crypto_secretbox_open_detached(slot->out.data, slot->in.data, slot->in.data + slot->out.length,
                                         slot->out.length, slot->nonce.data, keys[CB_DECRYPT]);
}

static bool chacha_begin(cb_operation direction, cb_bytes nonce) {
  nonces[direction] = nonce;
  next_blocks[direction] = 0;
  return true;
}

static bool chacha_update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  uint32_t block = next_blocks[direction];
  next_blocks[direction] += (uint32_t)(in.length / CHACHA_BLOCK_BYTES);
  out->length = in.length;
  return !crypto_stream_chacha20_ietf_xor_ic(out->data, in.data, in.length, nonces[direction].data, block,
                                             keys[direction]);
}

static bool chacha_finish(cb_operation, cb_bytes, cb_buffer *) { return true; }

static bool chacha_whole(cb_operation direction, cb_slot *slot) {
  slot->out.length = slot->in.length;
  return !crypto_stream_chacha20_ietf_xor(slot->out.data, slot->in.data, slot->in.length, slot->nonce.data,
                                          keys[direction]);
}

static bool chacha_encrypt(cb_slot *slot) { return chacha_whole(CB_ENCRYPT, slot); }

static bool chacha_decrypt(cb_slot *slot) { return chacha_whole(CB_DECRYPT, slot); }

/* Returns the nonce's length, or 0 if the library lacks the cipher. */
static size_t choose(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "AES") && cb_is(job->mode, "GCM") && job->key[0].length == KEY_BYTES) {
    if (!crypto_aead_aes256gcm_is_available()) {
      cb_unsupported("libsodium has AES-GCM only on a 64-bit CPU, with its AES and carry-less multiply instructions");
    }
    *ops = (cb_ops){.set_key = gcm_set_key, .encrypt = gcm_encrypt, .decrypt = gcm_decrypt, .aead = true};
    return crypto_aead_aes256gcm_NPUBBYTES;
  }
  if (cb_is(job->algorithm, "XSalsa20-Poly1305")) {
    if (aad.length) cb_unsupported("XSalsa20-Poly1305 takes no associated data");
    *ops = (cb_ops){.set_key = keep_key, .encrypt = box_encrypt, .decrypt = box_decrypt, .aead = true};
    return crypto_secretbox_NONCEBYTES;
  }
  if (cb_is(job->algorithm, "ChaCha20")) {
    *ops = (cb_ops){.set_key = keep_key,
                    .encrypt = chacha_encrypt,
                    .decrypt = chacha_decrypt,
                    .begin = chacha_begin,
                    .update = chacha_update,
                    .finish = chacha_finish};
    return crypto_stream_chacha20_ietf_NONCEBYTES;
  }
  for (aead = AEADS; aead < AEADS + sizeof AEADS / sizeof *AEADS; aead++) {
    if (!cb_is(job->algorithm, aead->algorithm)) continue;
    *ops = (cb_ops){.set_key = keep_key, .encrypt = aead_encrypt, .decrypt = aead_decrypt, .aead = true};
    return aead->nonce_bytes;
  }
  return 0;
}

bool open_cipher(const cb_job *job, cb_ops *ops) {
  aad = job->aad;
  size_t nonce_bytes = choose(job, ops);
  if (!nonce_bytes) return false;
  for (unsigned s = 0; s < job->pool; s++) CB_CHECK(job->nonce[s].length == nonce_bytes);
  if (job->chunk && cb_is(job->algorithm, "XChaCha20-Poly1305")) ops->format = open_secretstream(job);
  if (job->operation == CB_KEY_SETUP && ops->set_key == keep_key) {
    cb_unsupported("libsodium's %s takes the key with each message, so there is no key setup", job->algorithm);
  }
  return true;
}
