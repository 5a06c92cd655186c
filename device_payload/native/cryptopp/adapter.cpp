// Crypto++: its version, its choice of instructions, and which family takes a job.
#include <cpu.h>
#include <osrng.h>

#include <exception>

#include "families.h"

using namespace CryptoPP;

namespace {

struct Switch {
  unsigned feature;
  bool *flag;
};

// The library reads these flags at every call. Only those that it has code for on this ABI are listed.
#if defined(__x86_64__)
const Switch SWITCHES[] = {
    {CB_AES, &g_hasAESNI},  {CB_CLMUL, &g_hasCLMUL}, {CB_SHA, &g_hasSHA},   {CB_SIMD, &g_hasSSE2},
    {CB_SIMD, &g_hasSSSE3}, {CB_SIMD, &g_hasAVX},    {CB_SIMD, &g_hasAVX2},
};
void detect() { HasSSE2(); }
#elif defined(__aarch64__)
const Switch SWITCHES[] = {
    {CB_AES, &g_hasAES}, {CB_CLMUL, &g_hasPMULL}, {CB_SHA, &g_hasSHA1}, {CB_SHA, &g_hasSHA2}, {CB_SIMD, &g_hasNEON},
};
void detect() { HasAES(); }
#else
const Switch SWITCHES[] = {{CB_SIMD, &g_hasNEON}, {CB_SIMD, &g_hasARMv7}};
void detect() { HasNEON(); }
#endif

// The library reports failure by throwing, and the timed code catches nothing.
[[noreturn]] void report_exception() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc &) {
    cb_unsupported("Crypto++ ran out of memory");
  } catch (const std::exception &error) {
    cb_fail("Crypto++ threw: %s", error.what());
  }
  cb_fail("Crypto++ terminated");
}

}  // namespace

const char cb_adapter_library[] = "cryptopp";

const char *cb_adapter_version(void) {
  const int number = LibraryVersion();
  static const std::string version =
      std::to_string(number / 100) + "." + std::to_string(number / 10 % 10) + "." + std::to_string(number % 10);
  return version.c_str();
}

unsigned cb_adapter_features(const cb_job *) {
  detect();
  unsigned features = 0;
  for (const Switch &each : SWITCHES) features |= *each.flag ? each.feature : 0;
  return features;
}

void cb_adapter_disable(const cb_job *, unsigned features) {
  detect();
  for (const Switch &each : SWITCHES) {
    if (features & each.feature) *each.flag = false;
  }
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  std::set_terminate(report_exception);
  for (auto open :
       {open_aes_mode, open_cipher, open_pbe, open_hash, open_kdf, open_rsa, open_agreement, open_signature}) {
    if (open(job, ops)) return;
  }
  cb_lacks(job);
}

bool has_clmul() { return cb_adapter_features(nullptr) & CB_CLMUL; }

RandomNumberGenerator &generator() {
  static AutoSeededRandomPool pool;
  return pool;
}

void set_path(cb_ops *ops, const std::string &path) {
  static std::string kept;
  kept = path;
  ops->path = kept.c_str();
}
