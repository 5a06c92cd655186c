#include "accel.h"

enum { CRYPTO = CB_AES | CB_CLMUL | CB_SHA };

static unsigned features_to_drop(const char *accel) {
  if (cb_is(accel, "on")) return 0;
  if (cb_is(accel, "no-aes")) return CB_AES;
  if (cb_is(accel, "off")) return CRYPTO;
  cb_fail("accel is on, off or no-aes, not %s", accel);
}

unsigned cb_switch_accel(const cb_request *request) {
  const char *library = cb_adapter_library;
  unsigned before = cb_adapter_features(&request->job), drop = features_to_drop(request->accel);
  if (drop && !(before & drop)) {
    cb_unsupported("%s uses no %s instructions on this CPU, so there is nothing to switch off", library,
                   drop == CB_AES ? "AES" : "AES, carry-less multiply or SHA");
  }
  if (request->simd_off) drop = CRYPTO | CB_SIMD;
  if (!drop) return before;

  cb_adapter_disable(&request->job, drop);
  unsigned after = cb_adapter_features(&request->job);
  if (after & drop & CRYPTO) cb_unsupported("%s cannot switch its crypto instructions off for this cell", library);
  if (after & drop) cb_unsupported("%s cannot switch to its portable code", library);
  if (after != (before & ~drop)) {
    cb_unsupported("%s cannot switch to accel=%s without losing other instructions too", library, request->accel);
  }
  return after;
}
