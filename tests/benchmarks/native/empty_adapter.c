/* An adapter whose operation does nothing, so that the time left is the loop's own.
 * Under the algorithm "bare", one operation is instead `size` turns of an empty loop. */
#include "adapter.h"

static uint64_t turns;

const char cb_adapter_library[] = "empty";

const char *cb_adapter_version(void) { return "1"; }

unsigned cb_adapter_features(const cb_job *) { return 0; }

void cb_adapter_disable(const cb_job *, unsigned) {}

static bool do_nothing(cb_slot *) { return true; }

static bool turn_empty_loop(cb_slot *) {
  for (uint64_t turn = 0; turn < turns; turn++) __asm__ volatile("");
  return true;
}

void cb_adapter_open(const cb_job *job, cb_ops *ops) {
  turns = job->size;
  ops->run = cb_is(job->algorithm, "bare") ? turn_empty_loop : do_nothing;
}
