#include "stopwatch.h"

#include "clock.h"
#include "counters.h"

static uint64_t paused_wall_ns, paused_cpu_ns;

uint64_t cb_stopwatch_wall_ns(void) { return cb_wall_ns() - paused_wall_ns; }

uint64_t cb_stopwatch_cpu_ns(void) { return cb_cpu_ns() - paused_cpu_ns; }

/* The thread's clock is a system call, so it is read while the wall clock is stopped. */
void cb_pause(void) {
  paused_wall_ns -= cb_wall_ns();
  paused_cpu_ns -= cb_cpu_ns();
  cb_pause_counting();
}

void cb_resume(void) {
  cb_resume_counting();
  paused_cpu_ns += cb_cpu_ns();
  paused_wall_ns += cb_wall_ns();
}
