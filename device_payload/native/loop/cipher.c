#include "cipher.h"

#include <string.h>

static const cb_job *job;
static const cb_ops *ops;

void cb_open_cipher(const cb_job *the_job, const cb_ops *the_ops) {
  job = the_job;
  ops = the_ops;
}

bool cb_keyed_each_message(void) { return cb_is(job->algorithm, "RC4") || cb_find_pbe(job->algorithm); }

void cb_set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  if (!ops->set_key(direction, key, nonce)) cb_fail("%s refused the key", cb_adapter_library);
}

static bool pads(void) { return ops->pad_block_bytes && job->padding != CB_NO_PADDING; }

static bool add_padding(cb_bytes *in) {
  size_t count = ops->pad_block_bytes - in->length % ops->pad_block_bytes;
  uint8_t *padding = (uint8_t *)in->data + in->length;
  in->length += count;
  memset(padding, (int)count, count);
  if (job->padding == CB_PKCS5 || count == 1) return true;
  return (ops->random ? ops->random : cb_system_random)(padding, count - 1);
}

static bool strip_padding(cb_buffer *out) {
  size_t count = out->length ? out->data[out->length - 1] : 0;
  if (!count || count > ops->pad_block_bytes || count > out->length) return false;
  out->length -= count;
  for (size_t i = 0; job->padding == CB_PKCS5 && i < count; i++) {
    if (out->data[out->length + i] != count) return false;
  }
  return true;
}

static bool encrypt_padded(cb_slot *slot) {
  size_t length = slot->in.length;
  bool succeeded = add_padding(&slot->in) && ops->encrypt(slot);
  slot->in.length = length;
  return succeeded;
}

static bool decrypt_padded(cb_slot *slot) { return ops->decrypt(slot) && strip_padding(&slot->out); }

cb_step cb_cipher_step(cb_operation direction) {
  if (direction == CB_ENCRYPT) return pads() ? encrypt_padded : ops->encrypt;
  return pads() ? decrypt_padded : ops->decrypt;
}

void cb_stream_begin(cb_operation direction, cb_bytes nonce) { CB_CHECK(ops->begin(direction, nonce)); }

void cb_stream_window(cb_operation direction, cb_bytes in, bool last, cb_buffer *out) {
  cb_bytes tag = {NULL, 0};
  if (last && direction == CB_ENCRYPT && pads()) CB_CHECK(add_padding(&in));
  if (last && direction == CB_DECRYPT && ops->aead) {
    CB_CHECK(in.length >= CB_TAG_BYTES);
    in.length -= CB_TAG_BYTES;
    tag = (cb_bytes){in.data + in.length, CB_TAG_BYTES};
  }
  out->length = 0;
  CB_CHECK(ops->update(direction, in, out));
  if (!last) return;
  cb_buffer rest = {.data = out->data + out->length, .capacity = out->capacity - out->length};
  CB_CHECK(ops->finish(direction, tag, &rest));
  out->length += rest.length;
  if (direction == CB_DECRYPT && pads()) CB_CHECK(strip_padding(out));
}
