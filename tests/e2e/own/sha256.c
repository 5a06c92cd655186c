#include <mbedtls/sha256.h>

int my_sha256(const uint8_t *in, size_t in_len, uint8_t *out, size_t *out_len) {
  *out_len = 32;
  return mbedtls_sha256(in, in_len, out, 0);
}
