#include <openssl/bn.h>
#include <openssl/rand.h>

#include "families.h"

#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)

const char cb_adapter_library[] = "boringssl";

/* BoringSSL has no releases. */
const char *cb_adapter_version(void) { return CB_SOURCE_VERSION " (API " TEXT_OF(BORINGSSL_API_VERSION) ")"; }

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  bool found = open_aead(job, ops) || open_cipher(job, ops) || open_bare_cipher(job, ops) || open_hash(job, ops) ||
               open_rsa(job, ops) || open_dh(job, ops) || open_nist_curve(job, ops) || open_curve25519(job, ops) ||
               open_post_quantum(job, ops) || open_kdf(job, ops);
  if (!found) cb_lacks(job);
  ops->open_group = open_group;
  ops->path = describe_path(job);
}

bool random_bytes(uint8_t *out, size_t length) { return RAND_bytes(out, length); }

void prove_number(unsigned index, const char *part, const BIGNUM *number, size_t length) {
  uint8_t bytes[2048];
  CB_CHECK(length <= sizeof bytes && BN_bn2bin_padded(bytes, length, number));
  cb_prove(index, part, bytes, length);
}
