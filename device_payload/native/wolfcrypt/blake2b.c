/* BLAKE2b, which the library's general hash functions do not reach. */
#define HAVE_BLAKE2B /* As in the recipe. Only this file and the library's blake2b.c need it. */
#include "families.h"

#include <wolfssl/wolfcrypt/blake2.h>

static Blake2b hash;

static bool begin(cb_operation, cb_bytes) { return wc_InitBlake2b(&hash, WC_BLAKE2B_DIGEST_SIZE) == 0; }

static bool update(cb_operation, cb_bytes in, cb_buffer *out) {
  out->length = 0;
  return wc_Blake2bUpdate(&hash, in.data, in.length) == 0;
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = WC_BLAKE2B_DIGEST_SIZE;
  return wc_Blake2bFinal(&hash, out->data, WC_BLAKE2B_DIGEST_SIZE) == 0;
}

static bool digest(cb_slot *s) {
  return begin(CB_ENCRYPT, s->nonce) && update(CB_ENCRYPT, s->in, &s->out) && finish(CB_ENCRYPT, s->in, &s->out);
}

bool open_blake2b(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "BLAKE2b")) return false;
  *ops = (cb_ops){.path = "C", .run = digest, .begin = begin, .update = update, .finish = finish};
  return true;
}
