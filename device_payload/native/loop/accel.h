#ifndef CB_ACCEL_H
#define CB_ACCEL_H

#include "request.h"

/* Switches the library as `accel` and `simd` ask, or sends `unsupported`. Returns the features that are left. */
unsigned cb_switch_accel(const cb_request *request);

#endif
