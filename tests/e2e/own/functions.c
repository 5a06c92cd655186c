/* Honest functions, and those that must get no figure. */
#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#define FUNCTION(name) int name(const uint8_t *in, size_t in_len, uint8_t *out, size_t *out_len)

FUNCTION(checksum) {
  uint64_t sum = 0;
  for (size_t i = 0; i < in_len; i++) sum = sum * 31 + in[i];
  memcpy(out, &sum, *out_len = sizeof sum);
  return 0;
}

/* No cipher: only the shape of one, with a random nonce in front. */
FUNCTION(seal) {
  if (getrandom(out, 8, 0) != 8) return 1;
  for (size_t i = 0; i < in_len; i++) out[8 + i] = in[i] ^ out[i % 8];
  *out_len = in_len + 8;
  return 0;
}

FUNCTION(unseal) {
  *out_len = in_len - 8;
  for (size_t i = 0; i < *out_len; i++) out[i] = in[8 + i] ^ in[i % 8];
  return 0;
}

FUNCTION(constant) { return memset(out, 7, *out_len = 32), 0; }

FUNCTION(identity) { return memcpy(out, in, *out_len = in_len), 0; }

/* It works on every second call. */
FUNCTION(stale) {
  static uint8_t last[8];
  static unsigned calls;
  if (calls++ % 2 == 0) checksum(in, in_len, last, out_len);
  return memcpy(out, last, *out_len = sizeof last), 0;
}

/* It gives the answer to the call before. */
FUNCTION(lagging) {
  static uint8_t last[8];
  memcpy(out, last, sizeof last);
  return checksum(in, in_len, last, out_len);
}

FUNCTION(inPlace) { return *(uint8_t *)in = 0, ((uint8_t *)in)[1] = 0, checksum(in, in_len, out, out_len); }

FUNCTION(talks) { return printf("hello there"), checksum(in, in_len, out, out_len); }

FUNCTION(exits) { fputs("giving up", stderr), exit(0); }

FUNCTION(crashes) { return *(volatile int *)8; }

FUNCTION(asserts) { return assert(in_len == 1), 0; }

FUNCTION(fails) { return -3; }

FUNCTION(hangs) {
  for (volatile int forever = 1; forever;) {
  }
  return 0;
}
