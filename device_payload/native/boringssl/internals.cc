// CPU capabilities and the PKCS #12 key derivation, which BoringSSL has but does not export.
#include <openssl/aead.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "crypto/internal.h"
#include "crypto/pkcs8/internal.h"
#include "families.h"

namespace {

struct Capability {
  const char *name;
  unsigned feature;
  int word;
  uint32_t bits;
};

#if defined(OPENSSL_X86_64)
const Capability kCapabilities[] = {
    {"AESNI", CB_AES, 1, 1u << 25},        {"VAES", CB_AES, 3, 1u << 9},  {"PCLMUL", CB_CLMUL, 1, 1u << 1},
    {"VPCLMULQDQ", CB_CLMUL, 3, 1u << 10}, {"SHA", CB_SHA, 2, 1u << 29},  {"SSSE3", CB_SIMD, 1, 1u << 9},
    {"SSE4_1", CB_SIMD, 1, 1u << 19},      {"AVX", CB_SIMD, 1, 1u << 28}, {"AVX2", CB_SIMD, 2, 1u << 5},
    {"AVX512", CB_SIMD, 2, 3u << 30},      {"ADX", CB_SIMD, 2, 1u << 19},
};

uint32_t *CapabilityWords() {
  bssl::OPENSSL_init_cpuid();
  return bssl::OPENSSL_ia32cap_P;
}
#else
// NEON is not listed: both ARM ABIs are compiled for it, so BoringSSL never asks.
const Capability kCapabilities[] = {
    {"AES", CB_AES, 0, ARMV8_AES},       {"PMULL", CB_CLMUL, 0, ARMV8_PMULL}, {"SHA1", CB_SHA, 0, ARMV8_SHA1},
    {"SHA256", CB_SHA, 0, ARMV8_SHA256}, {"SHA512", CB_SHA, 0, ARMV8_SHA512}, {"SHA3", CB_SHA, 0, ARMV8_SHA3},
};

uint32_t *CapabilityWords() { return bssl::OPENSSL_get_armcap_pointer_for_test(); }
#endif

bool Has(const Capability &capability) { return CapabilityWords()[capability.word] & capability.bits; }

}  // namespace

// These two are all that BoringSSL names of the C++ library, which takes a minute to build. It calls neither.
void operator delete(void *) noexcept { abort(); }  // gcc wants the pair.
void operator delete(void *, size_t) noexcept { abort(); }
#ifdef _LIBCPP_VERSION
void std::__libcpp_verbose_abort(const char *, ...) noexcept { abort(); }
#endif

unsigned cb_adapter_features(const cb_job *) {
  unsigned features = 0;
  for (const Capability &capability : kCapabilities) features |= Has(capability) ? capability.feature : 0;
  return features;
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  for (const Capability &capability : kCapabilities) {
    if (capability.feature & features) CapabilityWords()[capability.word] &= ~capability.bits;
  }
}

const char *describe_path(const cb_job *) {
  static char path[256];
  snprintf(path, sizeof path, "EVP_has_aes_hardware=%d, may use:", EVP_has_aes_hardware());
#if defined(OPENSSL_X86_64)
  strcat(path, " SSE2");
#else
  strcat(path, " NEON");
#endif
  for (const Capability &capability : kCapabilities) {
    if (Has(capability)) strcat(strcat(path, " "), capability.name);
  }
  return path;
}

bool derive_pkcs12(const EVP_MD *hash, cb_bytes password, cb_bytes salt, unsigned iterations, bool iv, uint8_t *out,
                   size_t length) {
  return bssl::pkcs12_key_gen(reinterpret_cast<const char *>(password.data), password.length, salt.data,
                              salt.length, iv ? PKCS12_IV_ID : PKCS12_KEY_ID, iterations, length, out, hash);
}
