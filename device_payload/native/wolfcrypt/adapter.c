/* wolfCrypt: its version, its choice of instructions, and which family takes a job. */
#include "families.h"

#include <stdio.h>
#include <wolfssl/version.h>
#include <wolfssl/wolfcrypt/aes.h>
#include <wolfssl/wolfcrypt/cpuid.h>

/* VAES is reached only behind CPUID_AESNI. Its own flag stays, as it also steers ChaCha20 and Poly1305. */
#if defined(__x86_64__)
enum { AES_FLAG = CPUID_AESNI, CLMUL_FLAG = CPUID_AESNI, SHA256_FLAG = CPUID_SHA, SHA512_FLAG = 0, SHA3_FLAG = 0 };
#define USES_AES_INSTRUCTIONS(aes) ((aes).use_aesni)
#elif defined(__aarch64__)
enum { AES_FLAG = CPUID_AES, CLMUL_FLAG = CPUID_PMULL };
enum { SHA256_FLAG = CPUID_SHA256, SHA512_FLAG = CPUID_SHA512, SHA3_FLAG = CPUID_SHA3 };
#define USES_AES_INSTRUCTIONS(aes) ((aes).use_aes_hw_crypto)
#else
enum { AES_FLAG = CPUID_AES, CLMUL_FLAG = CPUID_PMULL, SHA256_FLAG = CPUID_SHA256, SHA512_FLAG = 0, SHA3_FLAG = 0 };
#define USES_AES_INSTRUCTIONS(aes) ((aes).use_aes_hw_crypto)
#endif
enum { SHA_FLAGS = SHA256_FLAG | SHA512_FLAG | SHA3_FLAG };

const char cb_adapter_library[] = "wolfcrypt";
WC_RNG generator;

static bool has(cpuid_flags_t flags) { return cpuid_get_flags() & flags; }

const char *cb_adapter_version(void) { return LIBWOLFSSL_VERSION_STRING; }

unsigned cb_adapter_features(const cb_job *job) {
  /* Its GCM multiplies by instruction only together with the AES instructions. GCM-SIV asks for each apart. */
  const bool multiplies = cb_is(job->mode, "GCM-SIV") || (cb_is(job->mode, "GCM") && has(AES_FLAG));
  return (has(AES_FLAG) ? CB_AES : 0) | (multiplies && has(CLMUL_FLAG) ? CB_CLMUL : 0) |
         (has(SHA_FLAGS) ? CB_SHA : 0);
}

/* Each module copies the flags on first use, so nothing of the library may have run yet. */
void cb_adapter_disable(const cb_job *, unsigned features) {
  if (features & CB_AES) cpuid_clear_flag(AES_FLAG);
  if (features & CB_CLMUL) cpuid_clear_flag(CLMUL_FLAG);
  if (features & CB_SHA) cpuid_clear_flag(SHA_FLAGS);
}

const char *vector_path(void) {
#if defined(__x86_64__)
  return has(CPUID_AVX512) ? "up to AVX512"
         : has(CPUID_AVX2) ? "up to AVX2"
         : has(CPUID_AVX1) ? "up to AVX1"
                           : "x64";
#else
  return has(CPUID_ASIMD) ? "armasm, NEON" : "armasm";
#endif
}

const char *aes_path(void) {
  static char path[64];
  const byte zeros[16] = {0};
  Aes aes;
  CB_CHECK(wc_AesInit(&aes, NULL, INVALID_DEVID) == 0 && wc_AesGcmSetKey(&aes, zeros, sizeof zeros) == 0);
  const bool instructions = USES_AES_INSTRUCTIONS(aes);
  wc_AesFree(&aes);
  CB_CHECK(instructions == has(AES_FLAG));
#if defined(__x86_64__)
  snprintf(path, sizeof path, "%s, %s", has(CPUID_VAES) ? "AES-NI and VAES" : "AES-NI", vector_path());
  return instructions ? path : "C";
#else
  snprintf(path, sizeof path, "%s%s", instructions ? "AES" : vector_path(), has(CLMUL_FLAG) ? ", PMULL" : "");
  return path;
#endif
}

const char *digest_path(enum wc_HashType digest) {
  switch (digest) {
    case WC_HASH_TYPE_MD5:
    case WC_HASH_TYPE_SHA:
      return "C";
    case WC_HASH_TYPE_SHA224:
    case WC_HASH_TYPE_SHA256:
      return has(SHA256_FLAG) ? "SHA-256 instructions" : vector_path();
    case WC_HASH_TYPE_SHA384:
    case WC_HASH_TYPE_SHA512:
    case WC_HASH_TYPE_SHA512_224:
    case WC_HASH_TYPE_SHA512_256:
      return has(SHA512_FLAG) ? "SHA-512 instructions" : vector_path();
    default:
      return has(SHA3_FLAG) ? "SHA-3 instructions" : vector_path();
  }
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  static bool (*const families[])(const cb_job *, cb_ops *) = {
      open_cipher,  open_aes_aead, open_chacha_aead, open_ascon,      open_pbe,        open_hash,
      open_blake2b, open_rsa,      open_dh,          open_nist_curve, open_curve25519, open_lattice,
      open_kdf,     open_aes_mode,
  };
  CB_CHECK(wolfCrypt_Init() == 0);
  CB_CHECK(wc_InitRng(&generator) == 0);
  for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
    if (!families[i](job, ops)) continue;
    ops->open_group = open_group;
    return;
  }
  cb_lacks(job);
}
