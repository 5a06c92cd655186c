/* The small services that adapter.h promises. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapter.h"

static const cb_pbe SCHEMES[] = {
    {"PBEWithMD5AndAES_128", CB_BYTES_TO_KEY, "MD5", "AES", 16, 16},
    {"PBEWithMD5AndAES_256", CB_BYTES_TO_KEY, "MD5", "AES", 32, 16},
    {"PBEWithMD5AndDES", CB_PBKDF1, "MD5", "DES", 8, 8},
    {"PBEWithMD5AndRC2", CB_PBKDF1, "MD5", "RC2", 8, 8},
    {"PBEWithSHA1AndDES", CB_PBKDF1, "SHA-1", "DES", 8, 8},
    {"PBEWithSHA1AndRC2", CB_PBKDF1, "SHA-1", "RC2", 8, 8},
    {"PBEWithSHA256AndAES_128", CB_PKCS12, "SHA-256", "AES", 16, 16},
    {"PBEWithSHA256AndAES_256", CB_PKCS12, "SHA-256", "AES", 32, 16},
    {"PBEWithSHAAnd2-KeyTripleDES", CB_PKCS12, "SHA-1", "3DES", 16, 8},
    {"PBEWithSHAAnd3-KeyTripleDES", CB_PKCS12, "SHA-1", "3DES", 24, 8},
    {"PBEWithSHAAndAES_128", CB_PKCS12, "SHA-1", "AES", 16, 16},
    {"PBEWithSHAAndAES_256", CB_PKCS12, "SHA-1", "AES", 32, 16},
    {"PBEWithSHAAndRC2_128", CB_PKCS12, "SHA-1", "RC2", 16, 8},
    {"PBEWithSHAAndRC2_40", CB_PKCS12, "SHA-1", "RC2", 5, 8},
    {"PBEWithSHAAndRC4_128", CB_PKCS12, "SHA-1", "RC4", 16, 0},
    {"PBEWithSHAAndRC4_40", CB_PKCS12, "SHA-1", "RC4", 5, 0},
    {"PBEWithSHAAndTwoFish", CB_PKCS12, "SHA-1", "Twofish", 32, 16},
};

const cb_pbe *cb_find_pbe(const char *algorithm) {
  for (size_t i = 0; i < sizeof SCHEMES / sizeof *SCHEMES; i++) {
    if (cb_is(algorithm, SCHEMES[i].name)) return &SCHEMES[i];
  }
  return NULL;
}

cb_bytes cb_bmp_string(cb_bytes password) {
  static uint8_t wide[512];
  if (password.length >= sizeof wide / 2) cb_unsupported("the password has %zu bytes, too many", password.length);
  for (size_t i = 0; i <= password.length; i++) wide[2 * i + 1] = i < password.length ? password.data[i] : 0;
  return (cb_bytes){wide, 2 * password.length + 2};
}

bool cb_is(const char *text, const char *other) { return text && other && strcmp(text, other) == 0; }

bool cb_starts(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

void cb_lacks(const cb_job *job) {
  char size[32] = "", hash[48] = "";
  if (job->curve) {
    snprintf(size, sizeof size, " on %s", job->curve);
  } else if (job->key_bits && (!job->hash || job->padding)) {
    snprintf(size, sizeof size, "-%u", job->key_bits);
  }
  const char *padding = job->padding == CB_PSS ? "PSS and " : job->padding == CB_PKCS1 ? "PKCS #1 and " : "";
  if (job->hash && job->operation != CB_KEYGEN) snprintf(hash, sizeof hash, " with %s%s", padding, job->hash);
  cb_unsupported("%s has no %s%s%s%s%s", cb_adapter_library, job->algorithm, size, *job->mode ? "/" : "", job->mode,
                 hash);
}

void *cb_allocate(size_t length) {
  void *memory = NULL;
  if (posix_memalign(&memory, 64, length ? length : 1)) cb_unsupported("no memory for %zu bytes", length);
  return memset(memory, 0, length); /* This also faults the pages in, before the clock runs. */
}

void cb_pad_left(cb_buffer *out, size_t length) {
  if (out->length >= length) return;
  memmove(out->data + length - out->length, out->data, out->length);
  memset(out->data, 0, length - out->length);
  out->length = length;
}
