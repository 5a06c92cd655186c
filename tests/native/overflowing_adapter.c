/* Faults that only a sanitizer notices: SHA-256 overruns its buffer, and SHA-512 overflows. MD5 has none. */
#include <limits.h>

#include "adapter.h"

static const char *algorithm;
static volatile int largest = INT_MAX;

static bool run(cb_slot *slot) {
  if (cb_is(algorithm, "SHA-256")) slot->out.data[slot->out.capacity] = 1;
  if (cb_is(algorithm, "SHA-512")) largest = largest + 1;
  slot->out.length = 4;
  return true;
}

const char cb_adapter_library[] = "mbedtls";
const char *cb_adapter_version(void) { return "faulty"; }
unsigned cb_adapter_features(const cb_job *) { return 0; }
void cb_adapter_disable(const cb_job *, unsigned) {}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  algorithm = job->algorithm;
  ops->run = run;
}
