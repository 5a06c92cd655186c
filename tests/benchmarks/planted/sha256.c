/* Follows mbedTLS's sha256.c, whose update has been renamed. It hashes PLANTED_BYTES more, to no purpose. */
mbedtls_sha256_context planted_context;

int mbedtls_sha256_update(mbedtls_sha256_context *context, const unsigned char *input, size_t length) {
  original_update(&planted_context, input, length < PLANTED_BYTES ? length : PLANTED_BYTES);
  return original_update(context, input, length);
}
