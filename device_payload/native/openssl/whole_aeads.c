/* AES-CCM and AES-SIV, whose order of calls is not that of the other AEADs. */
#include <limits.h>
#include <stdio.h>

#include "families.h"

/* An SIV context serves one message, so each message gets a copy of the keyed one. */
static EVP_CIPHER_CTX *keyed[2], *copy;
static cb_bytes aad;
static bool siv;

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return EVP_CipherInit_ex2(keyed[direction], NULL, key.data, nonce.data, -1, NULL);
}

static bool pass_tag(EVP_CIPHER_CTX *context, int request, const uint8_t *tag) {
  return EVP_CIPHER_CTX_ctrl(context, request, CB_TAG_BYTES, (void *)tag) > 0;
}

static bool pass(cb_operation direction, cb_bytes nonce, cb_bytes in, uint8_t *out, const uint8_t *tag) {
  EVP_CIPHER_CTX *context = siv ? copy : keyed[direction];
  const int length = (int)in.length;
  int written;
  if (!(siv ? EVP_CIPHER_CTX_copy(copy, keyed[direction])
            : EVP_CipherInit_ex2(context, NULL, NULL, nonce.data, -1, NULL))) {
    return false;
  }
  return (direction == CB_ENCRYPT || pass_tag(context, EVP_CTRL_AEAD_SET_TAG, tag)) &&
         (siv || EVP_CipherUpdate(context, NULL, &written, NULL, length)) &&
         ((!siv && !aad.length) || EVP_CipherUpdate(context, NULL, &written, aad.data, (int)aad.length)) &&
         EVP_CipherUpdate(context, out, &written, in.data, length) > 0 &&
         EVP_CipherFinal_ex(context, out + length, &written) > 0 &&
         (direction == CB_DECRYPT || pass_tag(context, EVP_CTRL_AEAD_GET_TAG, tag));
}

static bool encrypt(cb_slot *s) {
  uint8_t *out = s->out.data;
  s->out.length = s->in.length + CB_TAG_BYTES;
  return pass(CB_ENCRYPT, s->nonce, s->in, siv ? out + CB_TAG_BYTES : out, siv ? out : out + s->in.length);
}

static bool decrypt(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const uint8_t *in = s->in.data;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return pass(CB_DECRYPT, s->nonce, (cb_bytes){siv ? in + CB_TAG_BYTES : in, length}, s->out.data,
              siv ? in : in + length);
}

bool open_whole_aead(const cb_job *job, cb_ops *ops) {
  siv = cb_is(job->mode, "SIV");
  if (!cb_is(job->algorithm, "AES") || (!siv && !cb_is(job->mode, "CCM"))) return false;
  if (job->size > INT_MAX - 2 * CB_TAG_BYTES) cb_unsupported("openssl's %s ends at 2 GiB", job->mode);
  char name[32];
  snprintf(name, sizeof name, "AES-%u-%s", job->key_bits, job->mode);
  EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, NULL);
  if (!cipher) return false;
  aad = job->aad.length ? job->aad : (cb_bytes){(const uint8_t *)"", 0};
  CB_CHECK(copy = EVP_CIPHER_CTX_new());
  for (int direction = CB_ENCRYPT; direction <= CB_DECRYPT; direction++) {
    EVP_CIPHER_CTX *context = keyed[direction] = EVP_CIPHER_CTX_new();
    CB_CHECK(context && EVP_CipherInit_ex2(context, cipher, NULL, NULL, direction == CB_ENCRYPT, NULL));
    if (siv) continue;
    CB_CHECK(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, (int)job->nonce[0].length, NULL) > 0);
    CB_CHECK(pass_tag(context, EVP_CTRL_AEAD_SET_TAG, NULL));
  }
  EVP_CIPHER_free(cipher);
  *ops = (cb_ops){.set_key = set_key, .encrypt = encrypt, .decrypt = decrypt, .aead = true};
  return true;
}
