/* The first operation, warm-up, idling and measuring. */
#include "clock.h"
#include "counters.h"
#include "events.h"
#include "placement.h"
#include "sampler.h"
#include "stopwatch.h"
#include "turns.h"
#include "watchdog.h"
#include "work.h"

enum { SLOW_SAMPLES = 8, FAST_SAMPLES = 2, MIN_WARMUP_SAMPLES = 3, MAX_GROWTH = 8 };
static const double SETTLED_WITHIN = 0.04;

typedef struct {
  uint64_t ops, wall_ns;
} sample;

static const cb_work *work;
static const cb_timing *timing;
static uint64_t ops_done, grown_batch_ops = 1, flushed_ns;
static bool is_in_turns; /* Nothing is sent then, so that the host sleeps too. */

static void flush(void) {
  cb_collect_readings();
  cb_flush();
  flushed_ns = cb_wall_ns();
}

/* Aims a tenth over batch_ns, in bounded steps, since a short batch says little. */
static void grow_batch(uint64_t took_ns) {
  if (took_ns >= timing->batch_ns) return;
  double growth = took_ns ? 1.1 * (double)timing->batch_ns / (double)took_ns : MAX_GROWTH;
  grown_batch_ops = (uint64_t)((double)grown_batch_ops * (growth < MAX_GROWTH ? growth : MAX_GROWTH)) + 1;
}

/* `fixed_batch_ops` is 0 for batches that grow. */
static sample take_sample(const char *phase, uint64_t sample_ns, uint64_t fixed_batch_ops) {
  if (!is_in_turns && cb_wall_ns() - flushed_ns >= CB_SECOND_NS) flush();
  cb_keep_core();
  cb_start_counting();
  uint64_t first = ops_done, start_cpu_ns = cb_stopwatch_cpu_ns(), start_ns = cb_wall_ns();
  uint32_t checksum = 0;
  uint64_t began_ns = cb_stopwatch_wall_ns(), now_ns = began_ns;
  do {
    uint64_t count = fixed_batch_ops ? fixed_batch_ops : grown_batch_ops, batch_began_ns = now_ns;
    checksum += work->run(ops_done, count);
    now_ns = cb_stopwatch_wall_ns();
    ops_done += count;
    if (!fixed_batch_ops) grow_batch(now_ns - batch_began_ns);
  } while (now_ns - began_ns < sample_ns);
  uint64_t cpu_ns = cb_stopwatch_cpu_ns() - start_cpu_ns;
  cb_stop_counting();

  sample taken = {ops_done - first, now_ns - began_ns};
  cb_event("sample");
  cb_event_text("phase", phase);
  cb_event_number("start_ns", start_ns);
  cb_event_number("ops", taken.ops);
  cb_event_number("wall_ns", taken.wall_ns);
  cb_event_number("cpu_ns", cpu_ns);
  cb_event_number("checksum", checksum);
  cb_describe_counts();
  cb_describe_placement();
  cb_event_end();
  return taken;
}

static double recent_ns_per_op(const sample ring[SLOW_SAMPLES], uint64_t count, uint64_t wanted) {
  double sum = 0;
  if (wanted > count) wanted = count;
  for (uint64_t i = count - wanted; i < count; i++) {
    sum += (double)ring[i % SLOW_SAMPLES].wall_ns / (double)ring[i % SLOW_SAMPLES].ops;
  }
  return sum / (double)wanted;
}

static void warm_up(void) {
  sample ring[SLOW_SAMPLES];
  uint64_t start_ns = cb_wall_ns(), count = 0, elapsed_ns;
  bool settled;
  do {
    ring[count++ % SLOW_SAMPLES] = take_sample("warmup", timing->warmup_min_ns / 10, 0);
    elapsed_ns = cb_wall_ns() - start_ns;
    double drift = recent_ns_per_op(ring, count, FAST_SAMPLES) / recent_ns_per_op(ring, count, SLOW_SAMPLES) - 1;
    bool is_steady = count >= MIN_WARMUP_SAMPLES && drift <= SETTLED_WITHIN && drift >= -SETTLED_WITHIN;
    /* There is no JIT to wait for, so one long operation after the first is warm-up enough. */
    bool is_long = ring[0].ops == 1 && ring[0].wall_ns >= timing->warmup_min_ns;
    settled = elapsed_ns >= timing->warmup_min_ns && (is_steady || is_long);
  } while (!settled && elapsed_ns < timing->warmup_max_ns);
  cb_event("warm");
  cb_event_number("settled", settled);
  cb_event_end();
}

static void idle(void) {
  uint64_t start_ns = cb_wall_ns();
  cb_rest(true);
  cb_sleep_until(start_ns + timing->idle_ns);
  cb_rest(false);
  cb_event("idle");
  cb_event_number("start_ns", start_ns);
  cb_event_number("wall_ns", cb_wall_ns() - start_ns);
  cb_event_end();
}

void cb_wait_for_host(unsigned port) {
  cb_collect_readings();
  cb_event("waiting");
  if (port) cb_event_number("port", port);
  cb_event_end();
  flush();
  cb_rest(true);
  cb_await_go();
  cb_rest(false);
}

static void shake_hands(void) {
  if (timing->handshake) cb_wait_for_host(0);
}

static cb_span measure_alone(void) {
  shake_hands();
  uint64_t first = ops_done, measured_ns = 0;
  for (uint64_t i = 0; i < timing->samples; i++) {
    measured_ns += take_sample("measure", timing->sample_ns, timing->batch_ops).wall_ns;
    if (timing->measure_max_ns && measured_ns >= timing->measure_max_ns) break;
  }
  shake_hands();
  return (cb_span){first, ops_done - first};
}

static cb_span measure_in_turns(void) {
  unsigned port = cb_open_turns();
  cb_wait_for_host(port);
  if (!port) return measure_alone();
  is_in_turns = true;
  cb_turn_plan plan = cb_read_turn_plan();
  if (plan.starts) {
    cb_keep_core();
    cb_ramp_up();
  }

  uint64_t first = ops_done;
  for (uint64_t turn = 0; turn < plan.count; turn++) {
    if (turn || !plan.starts) cb_await_turn();
    if (plan.lead_in) take_sample("lead", 0, 0); /* The rivals have had the caches meanwhile. */
    take_sample("measure", plan.turn_ns, 0);
    cb_pass_turn(turn);
  }
  /* A last, empty turn: proving must wait until every rival has finished. */
  cb_await_turn();
  cb_pass_turn(plan.count);
  return (cb_span){first, ops_done - first};
}

cb_span cb_time_work(const cb_work *the_work, const cb_request *request) {
  work = the_work;
  timing = &request->timing;
  flushed_ns = cb_wall_ns();
  uint64_t first_ns = take_sample("first", 0, 1).wall_ns;
  if (!timing->samples || (timing->long_ns && first_ns >= timing->long_ns)) return (cb_span){0, 1};
  if (timing->turns) { /* Rivals warm up side by side, on whichever cores are free. */
    cb_wait_for_host(0);
    cb_release_core();
  }
  if (timing->warmup_max_ns) warm_up();
  if (timing->turns) cb_take_core(request);
  if (timing->idle_ns) idle();
  for (unsigned slot = 0; slot < request->job.pool; slot++) work->wipe(slot);
  return timing->turns ? measure_in_turns() : measure_alone();
}
