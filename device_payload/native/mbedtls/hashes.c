/* Hashes and HMAC. */
#include "families.h"

static const mbedtls_md_info_t *info;
static mbedtls_md_context_t context;
static size_t output_bytes;
static bool keyed;

static bool digest(cb_slot *slot) {
  slot->out.length = output_bytes;
  return mbedtls_md(info, slot->in.data, slot->in.length, slot->out.data) == 0;
}

static bool set_key(cb_operation, cb_bytes key, cb_bytes) {
  return mbedtls_md_hmac_starts(&context, key.data, key.length) == 0;
}

static bool mac(cb_slot *slot) {
  slot->out.length = output_bytes;
  return mbedtls_md_hmac_update(&context, slot->in.data, slot->in.length) == 0 &&
         mbedtls_md_hmac_finish(&context, slot->out.data) == 0 && mbedtls_md_hmac_reset(&context) == 0;
}

static bool begin(cb_operation, cb_bytes) {
  return (keyed ? mbedtls_md_hmac_reset : mbedtls_md_starts)(&context) == 0;
}

static bool update(cb_operation, cb_bytes in, cb_buffer *out) {
  out->length = 0;
  return (keyed ? mbedtls_md_hmac_update : mbedtls_md_update)(&context, in.data, in.length) == 0;
}

static bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  out->length = output_bytes;
  return (keyed ? mbedtls_md_hmac_finish : mbedtls_md_finish)(&context, out->data) == 0;
}

static const struct {
  const char *name;
  mbedtls_md_type_t type;
} DIGESTS[] = {
    {"MD5", MBEDTLS_MD_MD5},
    {"SHA-1", MBEDTLS_MD_SHA1},
    {"SHA-224", MBEDTLS_MD_SHA224},
    {"SHA-256", MBEDTLS_MD_SHA256},
    {"SHA-384", MBEDTLS_MD_SHA384},
    {"SHA-512", MBEDTLS_MD_SHA512},
    {"SHA3-224", MBEDTLS_MD_SHA3_224},
    {"SHA3-256", MBEDTLS_MD_SHA3_256},
    {"SHA3-384", MBEDTLS_MD_SHA3_384},
    {"SHA3-512", MBEDTLS_MD_SHA3_512},
};

mbedtls_md_type_t find_digest(const char *algorithm) {
  for (size_t i = 0; i < sizeof DIGESTS / sizeof *DIGESTS; i++) {
    if (cb_is(algorithm, DIGESTS[i].name)) return DIGESTS[i].type;
  }
  return MBEDTLS_MD_NONE;
}

mbedtls_md_type_t inner_digest(const cb_job *job) {
  if (find_digest(job->hash) == MBEDTLS_MD_NONE) cb_lacks(job);
  return find_digest(job->hash);
}

bool open_hash(const cb_job *job, cb_ops *ops) {
  keyed = cb_is(job->algorithm, "HMAC");
  const mbedtls_md_type_t type = find_digest(keyed ? job->hash : job->algorithm);
  if (type == MBEDTLS_MD_NONE) return false;
  info = mbedtls_md_info_from_type(type);
  output_bytes = mbedtls_md_get_size(info);
  mbedtls_md_init(&context);
  CB_CHECK(mbedtls_md_setup(&context, info, keyed) == 0);
  *ops = (cb_ops){.path = digest_path(type),
                  .set_key = keyed ? set_key : NULL,
                  .run = keyed ? mac : digest,
                  .begin = begin,
                  .update = update,
                  .finish = finish};
  return true;
}
