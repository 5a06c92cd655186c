#include "function.h"

#include "fields.h"
#include "message.h"
#include "printing.h"
#include "proof.h"
#include "system.h"

static const cb_job *job;
static cb_named_function function, undo;
static cb_buffer messages[CB_MAX_POOL], outputs[CB_MAX_POOL], spare;

static inline void call(const cb_named_function *called, const cb_buffer *in, cb_buffer *out) {
  out->length = out->capacity;
  int status = called->call(in->data, in->length, out->data, &out->length);
  if (__builtin_expect(!status && out->length < out->capacity, 1)) return;
  if (status) cb_fail("%s returned %d%s%s", called->name, status, *cb_printed ? ", and printed: " : "", cb_printed);
  cb_fail("%s must set *out_len to its output's length, under the %zu bytes of room", called->name, out->capacity);
}

static uint32_t run(uint64_t first, uint64_t count) {
  const unsigned mask = job->pool - 1;
  uint32_t checksum = 0;
  for (unsigned number = (unsigned)first; count; count--, number++) {
    cb_buffer *out = &outputs[number & mask];
    memset(out->data, 0, sizeof checksum);
    call(&function, &messages[number & mask], out);
    checksum += cb_word(out->data);
  }
  if (cb_printed_length) cb_fail("%s printed, which would be timed too: %s", function.name, cb_printed);
  return checksum;
}

static void wipe(unsigned slot) {
  memset(outputs[slot].data, 0, outputs[slot].capacity);
  outputs[slot].length = 0;
}

static void prove_buffer(unsigned slot, const char *part, const cb_buffer *buffer) {
  cb_prove(slot, part, buffer->data, buffer->length);
}

static void invert(cb_buffer *message) {
  for (size_t i = 0; i < message->length; i++) message->data[i] ^= 0xff;
}

static void prove(unsigned slot) {
  static bool has_inverted;
  prove_buffer(slot, "output", &outputs[slot]);
  prove_buffer(slot, "message", &messages[slot]);
  if (!has_inverted) {
    has_inverted = true;
    invert(&messages[slot]);
    call(&function, &messages[slot], &spare);
    prove_buffer(slot, "inverted", &spare);
  }
  if (undo.call) {
    memset(spare.data, 0, spare.capacity);
    call(&undo, &outputs[slot], &spare);
    prove_buffer(slot, "undone", &spare);
  }
}

static cb_named_function find(const char *name) {
  for (const cb_named_function *entry = cb_functions; entry && entry->name; entry++) {
    if (cb_is(entry->name, name) && entry->call) return *entry;
  }
  cb_fail("the library has no function %s. It must not be static, and outside C it must be extern \"C\"", name);
}

cb_work cb_function_work(const cb_request *request) {
  job = &request->job;
  function = find(cb_field_text("function", NULL));
  if (cb_field_count("undo")) undo = find(cb_field_text("undo", NULL));
  if (job->size > CB_WHOLE_MESSAGE_BYTES) cb_require_memory(job, 3 * job->pool + 2);
  cb_open_pattern(request);
  size_t size = (size_t)job->size;
  for (unsigned slot = 0; slot < job->pool; slot++) {
    messages[slot] = cb_new_buffer(size);
    cb_fill_message(slot, 0, messages[slot].data, messages[slot].length = size);
    outputs[slot] = cb_new_buffer(2 * size);
  }
  spare = cb_new_buffer(2 * size);
  cb_catch_printing();
  return (cb_work){run, wipe, prove, NULL};
}
