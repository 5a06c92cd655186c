/* The job as the host sent it: the adapter's part, and the loop's own. */
#ifndef CB_REQUEST_H
#define CB_REQUEST_H

#include "adapter.h"

enum { CB_PROTOCOL = 1, CB_KEY_SETUP_MESSAGE_BYTES = 64 };

typedef struct {
  uint64_t long_ns, warmup_min_ns, warmup_max_ns, batch_ns, batch_ops, sample_ns, samples, measure_max_ns, idle_ns;
  bool handshake;
} cb_timing;

typedef struct {
  bool hello_only;
  cb_job job;
  cb_timing timing;
  const char *accel, *work_dir, *pattern_path;
  bool simd_off, pinned;
  uint64_t cpu, deadline_ns, tail_bytes, watch_ns;
  cb_bytes pattern;
  const char **watch;
  size_t watch_count;
} cb_request;

/* Reads standard input up to `go`. */
void cb_read_request(cb_request *request);
void cb_await_go(void);

#endif
