#include "clock.h"

#include <errno.h>
#include <time.h>

static clockid_t cpu_clock = CLOCK_THREAD_CPUTIME_ID;

static uint64_t read_ns(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * CB_SECOND_NS + (uint64_t)now.tv_nsec;
}

uint64_t cb_wall_ns(void) { return read_ns(CLOCK_MONOTONIC); }

uint64_t cb_cpu_ns(void) { return read_ns(cpu_clock); }

void cb_count_all_threads(void) { cpu_clock = CLOCK_PROCESS_CPUTIME_ID; }

int64_t cb_suspended_ns(void) {
  /* Being preempted between the two readings would look like sleep, and only ever adds. */
  int64_t least = INT64_MAX;
  for (int attempt = 0; attempt < 3; attempt++) {
    uint64_t wall_ns = cb_wall_ns();
    int64_t ahead = (int64_t)(read_ns(CLOCK_BOOTTIME) - wall_ns);
    if (ahead < least) least = ahead;
  }
  return least;
}

void cb_sleep_until(uint64_t wall_ns) {
  struct timespec end = {.tv_sec = (time_t)(wall_ns / CB_SECOND_NS), .tv_nsec = (long)(wall_ns % CB_SECOND_NS)};
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) continue;
}
