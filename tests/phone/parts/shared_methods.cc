// Stands in front of ART's compiler, and holds back the methods of the boot class path as Android 13 and 14 do.
// There they share one counter, and a method is compiled only when that has run out 256 or 64 times on its turn
// (dex2oat/linker/image_writer.cc, Jit::MaybeEnqueueCompilation). Here a method's own counter of 16 bits must go
// round PHONE_JIT_LAPS times.
#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>

namespace art {
// The start of ART 10's ArtMethod (runtime/art_method.h).
struct ArtMethod {
  uint32_t declaring_class, access_flags, code_item_offset, dex_method_index;
  uint16_t method_index, hotness;
  std::string PrettyMethod(bool with_signature);
};
}  // namespace art

static bool is_shared(art::ArtMethod* method) {
  constexpr uint32_t kNative = 0x100;
  // A class's loader follows its object header, and is null on the boot class path.
  if (reinterpret_cast<uint32_t*>(uintptr_t{method->declaring_class})[2] || method->access_flags & kNative) return false;
  // These stand for the methods that every app uses, which a phone has compiled ahead of time.
  std::string name = method->PrettyMethod(false);
  bool is_core = name.rfind("java", 0) == 0 || name.rfind("sun.", 0) == 0 || name.rfind("libcore.", 0) == 0;
  return !is_core || name == "java.util.Arrays.hashCode";
}

static void* const real = dlopen("/art/lib/libart-compiler.so", RTLD_NOW);
#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(real, #name))

extern "C" void* jit_load() { return REAL(jit_load)(); }
extern "C" void jit_unload(void* compiler) { REAL(jit_unload)(compiler); }
extern "C" void jit_update_options(void* compiler) { REAL(jit_update_options)(compiler); }
extern "C" bool jit_generate_debug_info(void* compiler) { return REAL(jit_generate_debug_info)(compiler); }
extern "C" void jit_types_loaded(void* compiler, void* types, size_t count) {
  REAL(jit_types_loaded)(compiler, types, count);
}

extern "C" bool jit_compile_method(void* compiler, art::ArtMethod* method, void* thread, bool baseline, bool osr) {
  static const int laps = atoi(getenv("PHONE_JIT_LAPS"));
  static std::map<art::ArtMethod*, int> laps_done;
  if (is_shared(method) && (osr ? laps_done[method] <= laps : laps_done[method]++ < laps)) {
    // Past the threshold for on-stack replacement, where the counter of a method with no loop would stop.
    if (!osr && method->hotness < 2048) method->hotness = 2048;
    return false;
  }
  return REAL(jit_compile_method)(compiler, method, thread, baseline, osr);
}
