#include <core.h>
#include <runtime.h>
#include <string.h>
#include <version.h>

#include "families.h"

/* The recipe makes the library's sodium_runtime_has_ functions read these. */
int cb_hide_aesni, cb_hide_pclmul, cb_hide_armcrypto;
int _crypto_aead_aegis256_pick_best_implementation(void);

static const struct {
  const char *name;
  int (*present)(void);
} CAPABILITIES[] = {
#ifdef __x86_64__
    {"aesni", sodium_runtime_has_aesni}, {"pclmul", sodium_runtime_has_pclmul},
    {"ssse3", sodium_runtime_has_ssse3}, {"avx", sodium_runtime_has_avx},
    {"avx2", sodium_runtime_has_avx2},   {"avx512f", sodium_runtime_has_avx512f},
#elif defined(__aarch64__)
    {"armcrypto", sodium_runtime_has_armcrypto},
    {"neon", sodium_runtime_has_neon},
#else
    {"neon", sodium_runtime_has_neon},
#endif
};

const char cb_adapter_library[] = "libsodium";

const char *cb_adapter_version(void) { return sodium_version_string(); }

unsigned cb_adapter_features(const cb_job *job) {
  CB_CHECK(sodium_init() >= 0);
  (void)job;
#ifdef __x86_64__
  /* Its AES code needs AVX too. */
  if (!sodium_runtime_has_avx()) return CB_SIMD;
  return CB_SIMD | (sodium_runtime_has_aesni() ? CB_AES : 0) | (sodium_runtime_has_pclmul() ? CB_CLMUL : 0);
#elif defined(__aarch64__)
  /* One flag stands for AES and PMULL, and only GCM uses PMULL. */
  if (!sodium_runtime_has_armcrypto()) return CB_SIMD;
  return CB_SIMD | CB_AES | (cb_is(job->mode, "GCM") ? CB_CLMUL : 0);
#else
  return CB_SIMD; /* It has no code for the crypto instructions on 32-bit ARM. */
#endif
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  cb_hide_aesni = cb_hide_armcrypto = (features & CB_AES) != 0;
  cb_hide_pclmul = (features & CB_CLMUL) != 0;
  _crypto_aead_aegis256_pick_best_implementation();
}

static const char *describe_path(void) {
  static char path[100];
  strcpy(path, "may use:");
  for (size_t i = 0; i < sizeof CAPABILITIES / sizeof *CAPABILITIES; i++) {
    if (CAPABILITIES[i].present()) strcat(strcat(path, " "), CAPABILITIES[i].name);
  }
  return path;
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  if (!open_cipher(job, ops) && !open_hash(job, ops) && !open_kdf(job, ops) && !open_public_key(job, ops)) {
    cb_lacks(job);
  }
  ops->open_group = open_group;
  ops->path = describe_path();
}
