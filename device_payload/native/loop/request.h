/* The job as the host sent it: the adapter's part, and the loop's own. */
#ifndef CB_REQUEST_H
#define CB_REQUEST_H

#include "adapter.h"

enum { CB_PROTOCOL = 2, CB_KEY_SETUP_MESSAGE_BYTES = 64 };

typedef struct {
  uint64_t long_ns, warmup_min_ns, warmup_max_ns, batch_ns, batch_ops, sample_ns, samples, measure_max_ns, idle_ns;
  bool handshake, turns;
} cb_timing;

typedef struct {
  bool hello_only;
  cb_job job;
  cb_timing timing;
  const char *accel, *work_dir, *pattern_path, *counters;
  bool simd_off, read_clock;
  bool threads_stay; /* A library's own threads keep to `cpus`. */
  uint64_t *cpus; /* The cores to try, in order */
  size_t cpu_count;
  uint64_t pin_ns, ramp_ns, beat_ns, deadline_ns, tail_bytes, watch_ns;
  cb_bytes pattern;
  const char **watch;
  size_t watch_count;
} cb_request;

/* Reads standard input up to `go`. */
void cb_read_request(cb_request *request);
/* Reads up to the next `go`. Only a plan of turns may come before it. */
void cb_await_go(void);

#endif
