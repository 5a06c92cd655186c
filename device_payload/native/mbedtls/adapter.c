/* Mbed TLS: its version, its choice of instructions, and which family takes a job. */
#include "families.h"

#include <mbedtls/version.h>

#if defined(__x86_64__)
#include <aesni.h>

/* The recipe makes the library keep CPUID's answer here. */
volatile unsigned cb_cpuid_ecx;

unsigned cb_adapter_features(const cb_job *) {
  return (mbedtls_aesni_has_support(MBEDTLS_AESNI_AES) ? CB_AES : 0) |
         (mbedtls_aesni_has_support(MBEDTLS_AESNI_CLMUL) ? CB_CLMUL : 0);
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  if (features & CB_AES) cb_cpuid_ecx &= ~MBEDTLS_AESNI_AES;
  if (features & CB_CLMUL) cb_cpuid_ecx &= ~MBEDTLS_AESNI_CLMUL;
}

const char *aes_path(void) { return mbedtls_aesni_has_support(MBEDTLS_AESNI_AES) ? "AESNI" : "C"; }

const char *digest_path(mbedtls_md_type_t) { return "C"; }

#else
#include <aesce.h>

/* The recipe makes the library export these functions and keep their answers here. */
int cb_sha256_supported, cb_sha512_supported;
int mbedtls_a64_crypto_sha256_has_support(void);
#if defined(__aarch64__)
int mbedtls_a64_crypto_sha512_has_support(void);
#else
static int mbedtls_a64_crypto_sha512_has_support(void) { return 0; }
#endif

/* One flag selects both AES and PMULL, so GCM cannot have `no-aes`. */
unsigned cb_adapter_features(const cb_job *job) {
  const unsigned with_aes = cb_is(job->mode, "GCM") ? CB_AES | CB_CLMUL : CB_AES;
  const bool sha256 = mbedtls_a64_crypto_sha256_has_support(), sha512 = mbedtls_a64_crypto_sha512_has_support();
  return (MBEDTLS_AESCE_HAS_SUPPORT() ? with_aes : 0) | (sha256 || sha512 ? CB_SHA : 0);
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  if (features & CB_AES) mbedtls_aesce_has_support_result = 0;
  if (features & CB_SHA) cb_sha256_supported = cb_sha512_supported = 0;
}

const char *aes_path(void) { return MBEDTLS_AESCE_HAS_SUPPORT() ? "AESCE" : "C"; }

const char *digest_path(mbedtls_md_type_t digest) {
  if (digest == MBEDTLS_MD_SHA224) digest = MBEDTLS_MD_SHA256;
  if (digest == MBEDTLS_MD_SHA384) digest = MBEDTLS_MD_SHA512;
  if (digest == MBEDTLS_MD_SHA256 && mbedtls_a64_crypto_sha256_has_support()) return "ARMV8_A_CRYPTO";
  if (digest == MBEDTLS_MD_SHA512 && mbedtls_a64_crypto_sha512_has_support()) return "A64_CRYPTO";
  return "C";
}
#endif

const char cb_adapter_library[] = "mbedtls";
mbedtls_ctr_drbg_context generator;

const char *cb_adapter_version(void) {
  static char version[18];
  mbedtls_version_get_string(version);
  return version;
}

static int entropy(void *, unsigned char *out, size_t length) {
  return cb_system_random(out, length) ? 0 : MBEDTLS_ERR_CTR_DRBG_ENTROPY_SOURCE_FAILED;
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  mbedtls_ctr_drbg_init(&generator);
  CB_CHECK(mbedtls_ctr_drbg_seed(&generator, entropy, NULL, NULL, 0) == 0);
  if (open_aead(job, ops) || open_cipher(job, ops) || open_pbe(job, ops) || open_hash(job, ops)) return;
  if (open_kdf(job, ops) || open_rsa(job, ops) || open_dh(job, ops) || open_curve(job, ops)) return;
  if (open_aes_mode(job, ops)) return;
  cb_lacks(job);
}
