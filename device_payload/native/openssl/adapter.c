#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>

#include "families.h"

typedef struct {
  const char *name;
  unsigned feature;
  int word;
  unsigned bits;
} capability;

/* OpenSSL fills these words once, and reads them whenever it picks code. */
#ifdef __x86_64__
extern unsigned OPENSSL_ia32cap_P[];
static unsigned *const words = OPENSSL_ia32cap_P;
static const capability CAPABILITIES[] = {
    {"AESNI", CB_AES, 1, 1u << 25},
    {"VAES", CB_AES, 3, 1u << 9},
    {"PCLMULQDQ", CB_CLMUL, 1, 1u << 1},
    {"VPCLMULQDQ", CB_CLMUL, 3, 1u << 10},
    {"SHA", CB_SHA, 2, 1u << 29},
    {"SHA512", CB_SHA, 5, 1u << 0},
    {"SSSE3", CB_SIMD, 1, 1u << 9},
    {"AVX", CB_SIMD, 1, 1u << 28},
    {"XOP", CB_SIMD, 1, 1u << 11},
    {"AVX2", CB_SIMD, 2, 1u << 5},
    {"AVX512", CB_SIMD, 2, 3u << 30 | 1u << 21 | 3u << 16},
    {"AVXIFMA", CB_SIMD, 5, 1u << 23},
    {"ADX", CB_SIMD, 2, 1u << 19},
};
#else
#include <arch/arm_arch.h>
static unsigned *const words = &OPENSSL_armcap_P;
static const capability CAPABILITIES[] = {
    {"AES", CB_AES, 0, ARMV8_AES},
    {"PMULL", CB_CLMUL, 0, ARMV8_PMULL},
    {"SHA1", CB_SHA, 0, ARMV8_SHA1},
    {"SHA256", CB_SHA, 0, ARMV8_SHA256},
    {"SHA512", CB_SHA, 0, ARMV8_SHA512},
    {"SHA3", CB_SHA, 0, ARMV8_SHA3 | ARMV8_HAVE_SHA3_AND_WORTH_USING | ARMV8_UNROLL8_EOR3 | ARMV8_UNROLL12_EOR3},
    {"NEON", CB_SIMD, 0, ARMV7_NEON},
    {"SVE", CB_SIMD, 0, ARMV8_SVE | ARMV9_SVE2 | ARMV9_SVE2_POLY1305},
};
#endif

#define EACH_CAPABILITY(each) \
  for (const capability *each = CAPABILITIES; each < CAPABILITIES + sizeof CAPABILITIES / sizeof *each; each++)

const char cb_adapter_library[] = "openssl";

const char *cb_adapter_version(void) { return OPENSSL_VERSION_STR; }

unsigned cb_adapter_features(const cb_job *) {
  /* On x86_64 OpenSSL counts on the .init section for this, which a static musl executable does not run. */
  CB_CHECK(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
  unsigned features = 0;
  EACH_CAPABILITY(each) features |= words[each->word] & each->bits ? each->feature : 0;
  return features;
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  EACH_CAPABILITY(each) words[each->word] &= each->feature & features ? ~each->bits : ~0u;
}

static const char *describe_path(void) {
  static char path[400];
  snprintf(path, sizeof path / 2, "%s, may use:", OpenSSL_version(OPENSSL_CPU_INFO));
  EACH_CAPABILITY(each) {
    if (words[each->word] & each->bits) strcat(strcat(path, " "), each->name);
  }
  return path;
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  bool found = open_kdf(job, ops) || open_hash(job, ops) || open_public_key(job, ops) ||
               open_whole_aead(job, ops) || open_cipher(job, ops);
  if (!found) cb_lacks(job);
  ops->open_group = open_group;
  if (!ops->path) ops->path = describe_path();
}
