/* One process measures one cell. docs/contributing/protocol.md is the specification. */
#include <stdio.h>
#include <unistd.h>

#include "accel.h"
#include "cipher.h"
#include "clock.h"
#include "counters.h"
#include "events.h"
#include "fields.h"
#include "function.h"
#include "message.h"
#include "own_files.h"
#include "placement.h"
#include "proof.h"
#include "sampler.h"
#include "system.h"
#include "watchdog.h"
#include "work.h"

#ifdef __GLIBC__
#define RUNTIME "glibc"
#else
#define RUNTIME "static musl"
#endif

static cb_request request;
static cb_ops ops;
static uint64_t load_ns; /* Of starting the library and opening the algorithm */
static bool is_function; /* Of a user's, whose instructions are unknown */

static void send_hello(void) {
  cb_event("hello");
  cb_event_number("protocol", CB_PROTOCOL);
  cb_event_number("pid", (uint64_t)getpid());
  cb_event_text("version", cb_adapter_version());
  cb_event_text("runtime", RUNTIME);
  cb_event_end();
  cb_flush();
}

static void send_ready(unsigned features, const char *counters_reason) {
  const char *words = ops.path ? ops.path : "";
  const char *note = features & (CB_AES | CB_CLMUL | CB_SHA) || is_function ? "" : "no crypto instructions";
  char path[512];
  snprintf(path, sizeof path, "%s%s%s", words, *words && *note ? "; " : "", note);
  cb_event("ready");
  cb_event_text("provider", cb_adapter_library);
  /* cb_switch_accel has held the library's own state against the request. */
  cb_event_text("accel", request.accel);
  if (*path) cb_event_text("path", path);
  cb_event_number("load_ns", load_ns);
  cb_describe_pinning();
  if (counters_reason) cb_event_text("counters_reason", counters_reason);
  cb_event_end();
  cb_flush();
}

static void send_done(int64_t slept_ns) {
  uint64_t peak_rss_bytes = cb_peak_rss_bytes();
  cb_event("done");
  if (peak_rss_bytes) cb_event_number("peak_rss_bytes", peak_rss_bytes);
  cb_event_number("slept_ns", slept_ns > 0 ? (uint64_t)slept_ns : 0);
  cb_event_end();
  cb_flush();
}

static bool has_operation(cb_operation operation) {
  if (ops.encrypt) return operation <= CB_FILE_ROUNDTRIP;
  if (operation == CB_KEYGEN) return ops.run && ops.export_key;
  return ops.run && operation != CB_FILE_ROUNDTRIP;
}

static cb_work prepare_work(void) {
  const cb_job *job = &request.job;
  cb_set_tail_bytes((size_t)request.tail_bytes);
  is_function = cb_field_count("function");
  if (is_function) return cb_function_work(&request);
  uint64_t start_ns = cb_wall_ns();
  if (job->operation >= CB_HANDSHAKE) {
    cb_work work = cb_handshake_work(&request, &ops);
    load_ns += cb_wall_ns() - start_ns;
    return work;
  }
  cb_adapter_open(job, &ops);
  load_ns += cb_wall_ns() - start_ns;
  if (!has_operation(job->operation)) cb_unsupported("%s has no such operation", job->algorithm);
  if (ops.set_key && !job->key[0].data) cb_fail("the job has no key");
  cb_open_cipher(job, &ops);
  cb_open_pattern(&request);
  if (job->operation == CB_FILE_ROUNDTRIP) return cb_file_work(&request, &ops);
  bool in_pieces = job->chunk || job->size > CB_WHOLE_MESSAGE_BYTES;
  if (in_pieces && (ops.begin || ops.format)) return cb_streamed_work(&request, &ops);
  return cb_whole_work(&request, &ops);
}

static bool holds_message(void) {
  const cb_job *job = &request.job;
  bool is_file = job->operation == CB_FILE_ROUNDTRIP || job->chunk || job->size > CB_WHOLE_MESSAGE_BYTES;
  return is_file && ops.encrypt && !ops.begin && !ops.format && !ops.streams_long_messages;
}

static void prove(const cb_work *work, cb_span span) {
  unsigned pool = request.job.pool;
  for (unsigned slot = 0; slot < pool; slot++) {
    uint64_t ops_before_its_turn = (slot + pool - span.first % pool) % pool;
    if (ops_before_its_turn < span.count) work->prove(slot);
  }
  if (work->prove_last) work->prove_last((unsigned)((span.first + span.count - 1) % pool));
  if (holds_message()) cb_prove(0, "held", &(uint8_t){1}, 1);
}

/* Rivals start side by side, and make their first calls one by one. One of them watches the sensors for all. */
static void await_first_call(void) {
  cb_wait_for_host(0);
  if (!cb_field_number("watches", 0)) cb_stop_sampler();
  cb_take_core(&request);
}

int main(void) {
  send_hello();
  cb_read_request(&request);
  int64_t suspended_ns = cb_suspended_ns();
  if (!request.hello_only) {
    cb_start_watchdog(request.deadline_ns, request.beat_ns);
    cb_start_sampler(&request);
    if (!request.timing.turns) cb_take_core(&request);
    uint64_t start_ns = cb_wall_ns();
    unsigned features = cb_switch_accel(&request);
    load_ns = cb_wall_ns() - start_ns;
    cb_work work = prepare_work();
    if (request.timing.turns) await_first_call();
    cb_keep_core();
    const char *counters_reason =
        ops.starts_threads ? "the counters follow one thread, and this cell has several" : cb_open_counters(request.counters);
    cb_ramp_up();
    send_ready(features, counters_reason);
    cb_span measured = cb_time_work(&work, &request);
    cb_stop_sampler();
    prove(&work, measured);
    cb_remove_files();
  }
  send_done(cb_suspended_ns() - suspended_ns);
  return 0;
}
