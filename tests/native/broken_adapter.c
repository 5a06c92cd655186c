/* BoringSSL's adapter with one deliberate fault, named by the variable FAULT. Any other name leaves it honest. */
#include <stdlib.h>
#include <string.h>

#define cb_adapter_open open_honestly
#include "boringssl/adapter.c"
#undef cb_adapter_open

static cb_ops honest;
static size_t secret_bytes;

/* Given a null buffer, OpenSSL's EVP_PKEY_derive reports success and the length, and derives nothing. */
static bool derive_into_null(cb_slot *slot) {
  slot->out.length = secret_bytes;
  return true;
}

static bool return_cached_secret(cb_slot *slot) {
  static uint8_t *cached;
  if (!cached) {
    CB_CHECK(honest.run(slot));
    cached = memcpy(cb_allocate(secret_bytes), slot->out.data, secret_bytes);
  }
  memcpy(slot->out.data, cached, slot->out.length = secret_bytes);
  return true;
}

static bool encrypt_64_bytes(cb_slot *slot) {
  cb_slot start = *slot;
  start.in.length = 64;
  slot->out.length = slot->in.length;
  return honest.encrypt(&start);
}

/* Only in the first window, so that the output's tail and its word are both right. */
static bool skip_part_of_a_window(cb_operation direction, cb_bytes in, cb_buffer *out) {
  static bool skipped;
  bool succeeded = honest.update(direction, in, out);
  if (!skipped) memset(out->data + 64, 0, out->length - 64);
  skipped = true;
  return succeeded;
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  const char *fault = getenv("FAULT");
  static cb_job served;
  served = *job;
  if (cb_is(fault, "ignores-mode")) served.mode = "ECB";
  open_honestly(&served, ops);
  honest = *ops;
  secret_bytes = job->key_bits / 8;
  if (cb_is(fault, "null-buffer")) ops->run = derive_into_null;
  if (cb_is(fault, "cached-secret")) ops->run = return_cached_secret;
  if (cb_is(fault, "64-bytes")) ops->encrypt = encrypt_64_bytes;
  if (cb_is(fault, "skips-in-stream")) ops->update = skip_part_of_a_window;
}
