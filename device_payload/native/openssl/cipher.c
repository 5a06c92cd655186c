/* Block ciphers, stream ciphers, AEADs and PBE, through EVP_CIPHER with the cipher fetched beforehand. */
#include <limits.h>
#include <openssl/core_names.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>

#include "families.h"
#include "pbe.h"

enum { CHACHA_COUNTER_BYTES = 4, CHACHA_NONCE_BYTES = 12 };

static EVP_CIPHER_CTX *contexts[2];
static cb_bytes aad;
static bool aead, siv, chacha, keyed_each_message;

/* OpenSSL's IV for ChaCha20 is the block counter, then the nonce. */
static const uint8_t *iv_of(cb_bytes nonce) {
  static uint8_t iv[CHACHA_COUNTER_BYTES + CHACHA_NONCE_BYTES];
  if (!chacha) return nonce.data;
  memcpy(iv + CHACHA_COUNTER_BYTES, nonce.data, CHACHA_NONCE_BYTES);
  return iv;
}

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return EVP_CipherInit_ex2(contexts[direction], NULL, key.data, iv_of(nonce), -1, NULL);
}

static bool derive_key(cb_operation direction, cb_bytes password, cb_bytes salt) {
  return key_from_password(contexts[direction], password, salt);
}

/* OpenSSL's GCM-SIV keeps the last message's AAD through an initialisation, until it is given an empty one. */
static bool add_aad(EVP_CIPHER_CTX *context) {
  int length;
  return (!siv || EVP_CipherUpdate(context, NULL, &length, aad.data, 0)) &&
         EVP_CipherUpdate(context, NULL, &length, aad.data, (int)aad.length);
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  return (keyed_each_message || EVP_CipherInit_ex2(contexts[direction], NULL, NULL, iv_of(nonce), -1, NULL)) &&
         (!aad.length || add_aad(contexts[direction]));
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  int length = 0;
  bool succeeded = EVP_CipherUpdate(contexts[direction], out->data, &length, in.data, (int)in.length);
  out->length = (size_t)length;
  return succeeded;
}

static bool set_tag(const uint8_t *tag) {
  OSSL_PARAM params[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, (void *)tag, CB_TAG_BYTES),
                         OSSL_PARAM_END};
  return EVP_CIPHER_CTX_set_params(contexts[CB_DECRYPT], params);
}

/* Adds the final block or the tag to `out`. */
static bool append_final(cb_operation direction, cb_buffer *out) {
  int length = 0;
  if (!EVP_CipherFinal_ex(contexts[direction], out->data + out->length, &length)) return false;
  out->length += (size_t)length;
  if (!aead || direction == CB_DECRYPT) return true;
  uint8_t *tag = out->data + out->length;
  OSSL_PARAM params[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, tag, CB_TAG_BYTES), OSSL_PARAM_END};
  out->length += CB_TAG_BYTES;
  return EVP_CIPHER_CTX_get_params(contexts[CB_ENCRYPT], params);
}

static bool finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  out->length = 0;
  return (!tag.data || set_tag(tag.data)) && append_final(direction, out);
}

static bool encrypt(cb_slot *slot) {
  return begin(CB_ENCRYPT, slot->nonce) && update(CB_ENCRYPT, slot->in, &slot->out) &&
         append_final(CB_ENCRYPT, &slot->out);
}

/* GCM-SIV needs the tag before the data. */
static bool decrypt(cb_slot *slot) {
  size_t tag_bytes = aead ? CB_TAG_BYTES : 0;
  if (slot->in.length < tag_bytes) return false;
  cb_bytes body = {slot->in.data, slot->in.length - tag_bytes};
  return begin(CB_DECRYPT, slot->nonce) && (!aead || set_tag(body.data + body.length)) &&
         update(CB_DECRYPT, body, &slot->out) && append_final(CB_DECRYPT, &slot->out);
}

static bool random_bytes(uint8_t *out, size_t length) { return RAND_bytes(out, (int)length) == 1; }

static EVP_CIPHER *fetch_cipher(const char *algorithm, const char *mode, size_t key_bytes) {
  char name[128];
  if (cb_is(mode, "CTS")) mode = "CBC-CTS";
  if (cb_is(algorithm, "AES")) {
    /* RFC 8452 defines no GCM-SIV with this key, though OpenSSL would compute one. */
    if (cb_is(mode, "GCM-SIV") && key_bytes == 24) return NULL;
    snprintf(name, sizeof name, "AES-%zu-%s", (cb_is(mode, "XTS") ? 4 : 8) * key_bytes, mode);
  } else if (cb_is(algorithm, "3DES")) {
    snprintf(name, sizeof name, "DES-EDE%s-%s", key_bytes == 24 ? "3" : "", mode);
  } else if (!*mode || cb_is(algorithm, "RC4")) {
    snprintf(name, sizeof name, "%s", algorithm);
  } else {
    snprintf(name, sizeof name, "%s-%s", cb_is(algorithm, "Blowfish") ? "BF" : algorithm, mode);
  }
  return EVP_CIPHER_fetch(NULL, name, NULL);
}

static EVP_CIPHER_CTX *new_context(const EVP_CIPHER *cipher, int direction, size_t key_bytes, bool pads) {
  size_t rc2_bits = 8 * key_bytes;
  /* A cipher ignores the parameters that are not its own. */
  OSSL_PARAM params[] = {
      OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_RC2_KEYBITS, &rc2_bits),
      OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, OSSL_CIPHER_CTS_MODE_CS3, 3),
      OSSL_PARAM_END,
  };
  EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
  CB_CHECK(context && EVP_CipherInit_ex2(context, cipher, NULL, NULL, direction == CB_ENCRYPT, params));
  CB_CHECK(EVP_CIPHER_CTX_set_key_length(context, (int)key_bytes) > 0);
  /* Once this is off, every later initialisation sets it again, which costs time. */
  if (!pads && EVP_CIPHER_get_block_size(cipher) > 1) CB_CHECK(EVP_CIPHER_CTX_set_padding(context, 0));
  return context;
}

bool open_cipher(const cb_job *job, cb_ops *ops) {
  /* PBKDF1, in the legacy provider, finds its hash only if the default one was loaded by name. */
  CB_CHECK(OSSL_PROVIDER_load(NULL, "default") && OSSL_PROVIDER_load(NULL, "legacy"));
  const cb_pbe *pbe = cb_find_pbe(job->algorithm);
  size_t key_bytes = pbe ? pbe->key_bytes : job->key[0].length;
  EVP_CIPHER *cipher = fetch_cipher(pbe ? pbe->cipher : job->algorithm, pbe ? "CBC" : job->mode, key_bytes);
  if (!cipher) return false;

  siv = cb_is(job->mode, "GCM-SIV");
  bool stealing = cb_is(job->mode, "CTS"), whole_only = stealing || siv || cb_is(job->mode, "XTS");
  size_t iv_bytes = (size_t)EVP_CIPHER_get_iv_length(cipher),
         block_bytes = (size_t)EVP_CIPHER_get_block_size(cipher);
  if (stealing && job->padding != CB_NO_PADDING) cb_unsupported("openssl's CTS takes no padding");
  if (stealing && job->size < block_bytes) cb_unsupported("CTS needs a message of at least one block");
  if (whole_only && job->size > INT_MAX - 2 * CB_TAG_BYTES) cb_unsupported("openssl's %s ends at 2 GiB", job->mode);
  aad = job->aad;
  aead = EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER;
  chacha = cb_is(job->algorithm, "ChaCha20");
  keyed_each_message = pbe || cb_is(job->algorithm, "RC4");
  if (pbe) open_pbe(pbe, job->iterations);
  if (!pbe && !cb_is(job->mode, "ECB")) CB_CHECK(job->nonce[0].length == (chacha ? CHACHA_NONCE_BYTES : iv_bytes));

  bool library_pads = job->padding == CB_PKCS5 && block_bytes > 1;
  for (int direction = CB_ENCRYPT; direction <= CB_DECRYPT; direction++) {
    contexts[direction] = new_context(cipher, direction, key_bytes, library_pads);
  }
  EVP_CIPHER_free(cipher);
  *ops = (cb_ops){
      .set_key = pbe ? derive_key : set_key,
      .encrypt = encrypt,
      .decrypt = decrypt,
      .aead = aead,
      /* In CFB, OFB and CTR, OpenSSL gives a block size of 1. */
      .pad_block_bytes = library_pads      ? 0
                         : block_bytes > 1 ? block_bytes
                                           : iv_bytes,
      .random = random_bytes,
      .begin = whole_only ? NULL : begin,
      .update = update,
      .finish = finish,
  };
  return true;
}
