/* Hashes and HMAC. A digest's last call leaves its context ready for the next message. */
#include "families.h"

#include <wolfssl/wolfcrypt/hmac.h>

static wc_HashAlg hash;
static Hmac hmac;
static enum wc_HashType type;
static size_t output_bytes;
static bool keyed;

static bool set_key(cb_operation, cb_bytes key, cb_bytes) {
  return wc_HmacSetKey(&hmac, WC_SHA256, key.data, key.length) == 0;
}

static bool begin(cb_operation, cb_bytes) { return true; }

static bool update(cb_operation, cb_bytes in, cb_buffer *out) {
  out->length = 0;
  return (keyed ? wc_HmacUpdate(&hmac, in.data, in.length) : wc_HashUpdate(&hash, type, in.data, in.length)) == 0;
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = output_bytes;
  return (keyed ? wc_HmacFinal(&hmac, out->data) : wc_HashFinal(&hash, type, out->data)) == 0;
}

static bool digest(cb_slot *s) { return update(CB_ENCRYPT, s->in, &s->out) && finish(CB_ENCRYPT, s->in, &s->out); }

enum wc_HashType find_digest(const char *algorithm) {
  if (cb_is(algorithm, "MD5")) return WC_HASH_TYPE_MD5;
  if (cb_is(algorithm, "SHA-1")) return WC_HASH_TYPE_SHA;
  if (cb_is(algorithm, "SHA-256")) return WC_HASH_TYPE_SHA256;
  if (cb_is(algorithm, "SHA-384")) return WC_HASH_TYPE_SHA384;
  if (cb_is(algorithm, "SHA-512")) return WC_HASH_TYPE_SHA512;
  return cb_is(algorithm, "SHA3-256") ? WC_HASH_TYPE_SHA3_256 : WC_HASH_TYPE_NONE;
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  keyed = cb_is(job->algorithm, "HMAC");
  type = keyed ? WC_HASH_TYPE_SHA256 : find_digest(job->algorithm);
  if (type == WC_HASH_TYPE_NONE) return false;
  output_bytes = wc_HashGetDigestSize(type);
  CB_CHECK((keyed ? wc_HmacInit(&hmac, NULL, INVALID_DEVID) : wc_HashInit(&hash, type)) == 0);
  *ops = (cb_ops){.path = digest_path(type),
                  .set_key = keyed ? set_key : NULL,
                  .run = digest,
                  .begin = begin,
                  .update = update,
                  .finish = finish};
  return true;
}
