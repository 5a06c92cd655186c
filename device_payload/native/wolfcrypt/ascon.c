/* Ascon-AEAD128. */
#include "families.h"

#include <wolfssl/wolfcrypt/ascon.h>

/* A message's last call wipes its context, so each message starts from a copy of the keyed one. */
static wc_AsconAEAD128 keyed[2], running[2];
static cb_bytes aad;

static bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  return key.length == ASCON_AEAD128_KEY_SZ && nonce.length == ASCON_AEAD128_NONCE_SZ &&
         wc_AsconAEAD128_Init(&keyed[direction]) == 0 && wc_AsconAEAD128_SetKey(&keyed[direction], key.data) == 0;
}

static bool begin(cb_operation direction, cb_bytes nonce) {
  running[direction] = keyed[direction];
  return wc_AsconAEAD128_SetNonce(&running[direction], nonce.data) == 0 &&
         wc_AsconAEAD128_SetAD(&running[direction], aad.data, aad.length) == 0;
}

static bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  out->length = in.length;
  return (direction == CB_ENCRYPT ? wc_AsconAEAD128_EncryptUpdate : wc_AsconAEAD128_DecryptUpdate)(
             &running[direction], out->data, in.data, in.length) == 0;
}

static bool finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  out->length = direction == CB_ENCRYPT ? CB_TAG_BYTES : 0;
  if (direction == CB_ENCRYPT) return wc_AsconAEAD128_EncryptFinal(&running[direction], out->data) == 0;
  return tag.length == CB_TAG_BYTES && wc_AsconAEAD128_DecryptFinal(&running[direction], tag.data) == 0;
}

static bool encrypt_whole(cb_slot *s) {
  if (!begin(CB_ENCRYPT, s->nonce) || !update(CB_ENCRYPT, s->in, &s->out)) return false;
  s->out.length += CB_TAG_BYTES;
  return wc_AsconAEAD128_EncryptFinal(&running[CB_ENCRYPT], s->out.data + s->in.length) == 0;
}

static bool decrypt_whole(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const cb_bytes body = {s->in.data, s->in.length - CB_TAG_BYTES};
  return begin(CB_DECRYPT, s->nonce) && update(CB_DECRYPT, body, &s->out) &&
         wc_AsconAEAD128_DecryptFinal(&running[CB_DECRYPT], body.data + body.length) == 0;
}

bool open_ascon(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "Ascon-AEAD128")) return false;
  aad = job->aad;
  *ops = (cb_ops){.path = "C",
                  .set_key = set_key,
                  .encrypt = encrypt_whole,
                  .decrypt = decrypt_whole,
                  .aead = true,
                  .begin = begin,
                  .update = update,
                  .finish = finish};
  return true;
}
