/* The slots' messages, made from the job's pattern. */
#ifndef CB_MESSAGE_H
#define CB_MESSAGE_H

#include "request.h"

enum {
  CB_WINDOW_BYTES = 1 << 20,
  CB_SPARE_BYTES = 8 << 10, /* For padding, a tag, a signature or an RSA block */
};

void cb_open_pattern(const cb_request *request);
void cb_fill_message(unsigned slot, uint64_t offset, uint8_t *out, size_t length);
/* With CB_SPARE_BYTES more than `length`. */
cb_buffer cb_new_buffer(size_t length);

static inline cb_bytes cb_contents(cb_buffer buffer) { return (cb_bytes){buffer.data, buffer.length}; }

static inline size_t cb_next_window(uint64_t left) {
  return left < CB_WINDOW_BYTES ? (size_t)left : CB_WINDOW_BYTES;
}

#endif
