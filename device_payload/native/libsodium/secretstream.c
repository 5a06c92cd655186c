/* crypto_secretstream, which is libsodium's way to encrypt a file. Associated data goes with the first chunk. */
#include <crypto_secretstream_xchacha20poly1305.h>

#include "families.h"

#define SECRETSTREAM(name) crypto_secretstream_xchacha20poly1305_##name

static const cb_job *job;
static SECRETSTREAM(state) states[2];
static cb_bytes unused_aad[2];

static bool begin(cb_operation direction, uint8_t *header) {
  unused_aad[direction] = job->aad;
  if (direction == CB_ENCRYPT) return !SECRETSTREAM(init_push)(&states[direction], header, job->key[0].data);
  return !SECRETSTREAM(init_pull)(&states[direction], header, job->key[0].data);
}

static bool pass(cb_operation direction, cb_bytes in, bool last, cb_buffer *out) {
  const cb_bytes aad = unused_aad[direction];
  unused_aad[direction].length = 0;
  const uint8_t wanted_tag = last ? SECRETSTREAM(TAG_FINAL) : SECRETSTREAM(TAG_MESSAGE);
  uint8_t tag = wanted_tag;
  unsigned long long length = 0;
  SECRETSTREAM(state) *state = &states[direction];
  int status = direction == CB_ENCRYPT
                   ? SECRETSTREAM(push)(state, out->data, &length, in.data, in.length, aad.data, aad.length, tag)
                   : SECRETSTREAM(pull)(state, out->data, &length, &tag, in.data, in.length, aad.data, aad.length);
  out->length = (size_t)length;
  return !status && tag == wanted_tag;
}

const cb_stream_format *open_secretstream(const cb_job *the_job) {
  static const cb_stream_format FORMAT = {"secretstream_header", SECRETSTREAM(HEADERBYTES), SECRETSTREAM(ABYTES),
                                          begin, pass};
  job = the_job;
  CB_CHECK(job->key[0].length == SECRETSTREAM(KEYBYTES));
  return &FORMAT;
}
