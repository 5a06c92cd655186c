#include "proof.h"

#include "events.h"

enum { SLICES = 16 };

static uint32_t crc_table[SLICES][256];
static size_t tail_capacity;

void cb_set_tail_bytes(size_t tail_bytes) { tail_capacity = tail_bytes; }

static void make_crc_table(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int slice = 0; slice < SLICES; slice++) {
      for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320 : 0);
      crc_table[slice][byte] = crc;
    }
  }
}

static uint32_t crc_of_word(uint32_t word, int slice) {
  return crc_table[slice][word & 255] ^ crc_table[slice - 1][word >> 8 & 255] ^
         crc_table[slice - 2][word >> 16 & 255] ^ crc_table[slice - 3][word >> 24];
}

/* zlib's CRC-32, 16 bytes a step: a streamed gigabyte passes through it for every operation. */
static uint32_t crc32(uint32_t crc, const uint8_t *data, size_t length) {
  if (!crc_table[0][1]) make_crc_table();
  crc = ~crc;
  for (; length >= SLICES; data += SLICES, length -= SLICES) {
    crc = crc_of_word(cb_word(data) ^ crc, 15) ^ crc_of_word(cb_word(data + 4), 11) ^
          crc_of_word(cb_word(data + 8), 7) ^ crc_of_word(cb_word(data + 12), 3);
  }
  while (length--) crc = crc_table[0][(crc ^ *data++) & 255] ^ (crc >> 8);
  return ~crc;
}

void cb_digest_reset(cb_digest *digest) {
  *digest = (cb_digest){.tail = digest->tail ? digest->tail : cb_allocate(tail_capacity)};
}

void cb_digest_add(cb_digest *digest, const uint8_t *data, size_t length) {
  if (!length) return;
  for (size_t i = 0; i < length && digest->length + i < sizeof digest->head; i++) {
    digest->head[digest->length + i] = data[i];
  }
  digest->length += length;

  size_t taken = length < tail_capacity ? length : tail_capacity;
  size_t kept = digest->tail_length < tail_capacity - taken ? digest->tail_length : tail_capacity - taken;
  size_t dropped = digest->tail_length - kept;
  digest->crc32 = crc32(crc32(digest->crc32, digest->tail, dropped), data, length - taken);
  memmove(digest->tail, digest->tail + dropped, kept);
  memcpy(digest->tail + kept, data + length - taken, taken);
  digest->tail_length = kept + taken;
}

void cb_prove_digest(unsigned index, const char *part, const cb_digest *digest) {
  cb_event("proof");
  cb_event_number("slot", index);
  cb_event_text("part", part);
  cb_event_number("length", digest->length);
  cb_event_hex("tail", digest->tail, digest->tail_length);
  cb_event_number("crc32", digest->crc32);
  cb_event_number("word", cb_word(digest->head));
  cb_event_end();
}

void cb_prove(unsigned index, const char *part, const uint8_t *data, size_t length) {
  static cb_digest digest;
  cb_digest_reset(&digest);
  cb_digest_add(&digest, data, length);
  cb_prove_digest(index, part, &digest);
}
