/* Hashes and HMAC. A digest's last call leaves its context ready for the next message. */
#include "families.h"

#include <wolfssl/wolfcrypt/hmac.h>

static wc_HashAlg hash;
static Hmac hmac;
static enum wc_HashType type;
static size_t output_bytes;
static bool keyed;

static bool set_key(cb_operation, cb_bytes key, cb_bytes) {
  return wc_HmacSetKey(&hmac, type, key.data, key.length) == 0;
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

static const struct {
  const char *name;
  enum wc_HashType type;
} DIGESTS[] = {
    {"MD5", WC_HASH_TYPE_MD5},
    {"SHA-1", WC_HASH_TYPE_SHA},
    {"SHA-224", WC_HASH_TYPE_SHA224},
    {"SHA-256", WC_HASH_TYPE_SHA256},
    {"SHA-384", WC_HASH_TYPE_SHA384},
    {"SHA-512", WC_HASH_TYPE_SHA512},
    {"SHA-512/224", WC_HASH_TYPE_SHA512_224},
    {"SHA-512/256", WC_HASH_TYPE_SHA512_256},
    {"SHA3-224", WC_HASH_TYPE_SHA3_224},
    {"SHA3-256", WC_HASH_TYPE_SHA3_256},
    {"SHA3-384", WC_HASH_TYPE_SHA3_384},
    {"SHA3-512", WC_HASH_TYPE_SHA3_512},
};

enum wc_HashType find_digest(const char *algorithm) {
  for (size_t i = 0; i < sizeof DIGESTS / sizeof *DIGESTS; i++) {
    if (cb_is(algorithm, DIGESTS[i].name)) return DIGESTS[i].type;
  }
  return WC_HASH_TYPE_NONE;
}

enum wc_HashType inner_digest(const cb_job *job) {
  if (find_digest(job->hash) == WC_HASH_TYPE_NONE) cb_lacks(job);
  return find_digest(job->hash);
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  keyed = cb_is(job->algorithm, "HMAC");
  type = find_digest(keyed ? job->hash : job->algorithm);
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
