#include "chunks.h"

#include "cipher.h"
#include "message.h"

enum { CHUNK_UNIT_BYTES = 128 };

static const cb_ops *ops;
static size_t chunk_bytes, window_bytes;

void cb_open_chunks(const cb_job *job, const cb_ops *the_ops) {
  ops = the_ops;
  if (job->chunk % CHUNK_UNIT_BYTES || job->chunk > CB_WHOLE_MESSAGE_BYTES) {
    cb_unsupported("a chunk is a multiple of %d bytes, up to 16 MiB", CHUNK_UNIT_BYTES);
  }
  chunk_bytes = (size_t)job->chunk;
  window_bytes = CB_WINDOW_BYTES;
  if (!chunk_bytes) return;
  size_t wanted = job->size < CB_WINDOW_BYTES ? (size_t)job->size + chunk_bytes : CB_WINDOW_BYTES;
  window_bytes = wanted > chunk_bytes ? wanted - wanted % chunk_bytes : chunk_bytes;
}

size_t cb_window_bytes(void) { return window_bytes; }

size_t cb_window_overhead_bytes(void) {
  return ops->format ? window_bytes / chunk_bytes * ops->format->overhead_bytes : 0;
}

static void pass_chunk(cb_operation direction, cb_bytes in, bool last, cb_buffer *out) {
  cb_buffer rest = {.data = out->data + out->length, .capacity = out->capacity - out->length};
  if (ops->format) {
    CB_CHECK(ops->format->pass(direction, in, last, &rest));
  } else {
    cb_stream_window(direction, in, last, &rest);
  }
  out->length += rest.length;
}

void cb_pass_window(cb_operation direction, cb_bytes in, bool last, cb_buffer *out) {
  size_t step = chunk_bytes, tag_bytes = 0;
  if (direction == CB_DECRYPT && ops->format) {
    step += ops->format->overhead_bytes;
  } else if (direction == CB_DECRYPT && ops->aead && last) {
    tag_bytes = CB_TAG_BYTES; /* It stays with the last chunk. */
  }
  out->length = 0;
  while (step && in.length > step + tag_bytes) {
    pass_chunk(direction, (cb_bytes){in.data, step}, false, out);
    in = (cb_bytes){in.data + step, in.length - step};
  }
  pass_chunk(direction, in, last, out);
}
