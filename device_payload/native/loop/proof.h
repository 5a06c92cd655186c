/* Proofs: an output's length, its last bytes, and the CRC-32 of the rest. */
#ifndef CB_PROOF_H
#define CB_PROOF_H

#include <string.h>

#include "adapter.h"

/* Of an output that arrives in pieces. */
typedef struct {
  uint64_t length;
  uint32_t crc32;
  uint8_t head[4], *tail;
  size_t tail_length;
} cb_digest;

void cb_set_tail_bytes(size_t tail_bytes);
void cb_digest_reset(cb_digest *digest);
void cb_digest_add(cb_digest *digest, const uint8_t *data, size_t length);
void cb_prove_digest(unsigned index, const char *part, const cb_digest *digest);

/* Every ABI is little-endian. */
static inline uint32_t cb_word(const uint8_t *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

#endif
