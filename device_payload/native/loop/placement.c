#include "placement.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"
#include "events.h"
#include "system.h"

enum { RETRY_NS = 10000000 };

static const cb_request *request;
static int core = -1;
static uint64_t refusals;
static cpu_set_t allowed_at_start, for_threads;

static void stay_busy(uint64_t span_ns) {
  uint64_t end_ns = cb_wall_ns() + span_ns;
  while (cb_wall_ns() < end_ns) continue;
}

static int pin_to_any(void) {
  for (size_t i = 0; i < request->cpu_count; i++) {
    cpu_set_t only;
    CPU_ZERO(&only);
    if (request->cpus[i] < CPU_SETSIZE) CPU_SET(request->cpus[i], &only);
    if (sched_setaffinity(0, sizeof only, &only) == 0) return (int)request->cpus[i];
  }
  return -1;
}

/* Qualcomm's core_ctl parks an idle big core, and older phones switch it off. Only load brings it back. */
static void pin_under_load(void) {
  uint64_t give_up_ns = cb_wall_ns() + request->pin_ns;
  while ((core = pin_to_any()) < 0) {
    refusals++;
    if (cb_wall_ns() >= give_up_ns) return;
    stay_busy(RETRY_NS);
  }
}

/* Qualcomm's sched_getaffinity leaves out the cores that are parked just now. The list in /proc is whole. */
static void read_allowed(cpu_set_t *allowed) {
  sched_getaffinity(0, sizeof *allowed, allowed);
  FILE *status = fopen("/proc/self/status", "r");
  if (!status) return;
  char line[1024], list[1024] = "";
  while (fgets(line, sizeof line, status) && sscanf(line, "Cpus_allowed_list: %1023s", list) != 1) continue;
  fclose(status);
  for (char *range = strtok(list, ","); range; range = strtok(NULL, ",")) {
    size_t first, last;
    int found = sscanf(range, "%zu-%zu", &first, &last);
    if (found < 1) continue;
    for (size_t each = first; each <= (found == 2 ? last : first) && each < CPU_SETSIZE; each++) CPU_SET(each, allowed);
  }
}

void cb_take_core(const cb_request *the_request) {
  request = the_request;
  read_allowed(&allowed_at_start);
  for_threads = allowed_at_start;
  if (request->threads_stay) {
    CPU_ZERO(&for_threads);
    for (size_t i = 0; i < request->cpu_count; i++) {
      if (request->cpus[i] < CPU_SETSIZE) CPU_SET(request->cpus[i], &for_threads);
    }
  }
  if (request->cpu_count) pin_under_load();
}

void cb_keep_core(void) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed)) return;
  if (CPU_COUNT(&allowed) != 1 || !CPU_ISSET((size_t)core, &allowed)) pin_under_load();
}

void cb_lift_pin(void) {
  if (core >= 0) CB_CHECK(sched_setaffinity(0, sizeof for_threads, &for_threads) == 0);
}

void cb_restore_pin(void) {
  if (core >= 0) pin_under_load();
}

void cb_release_core(void) {
  if (core >= 0) CB_CHECK(sched_setaffinity(0, sizeof allowed_at_start, &allowed_at_start) == 0);
  core = -1;
}

int cb_pinned_core(void) { return core; }

/* 0 if the kernel does not say. */
static uint64_t read_khz(int of_core, const char *name) {
  char text[96];
  snprintf(text, sizeof text, "/sys/devices/system/cpu/cpu%d/cpufreq/%s", of_core, name);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[length < 0 ? 0 : length] = '\0';
  return strtoull(text, NULL, 10);
}

static bool has_top_clock(void) {
  uint64_t top_khz = core < 0 ? 0 : read_khz(core, "scaling_max_freq");
  return top_khz && read_khz(core, "scaling_cur_freq") >= top_khz;
}

void cb_ramp_up(void) {
  uint64_t end_ns = cb_wall_ns() + request->ramp_ns;
  while (cb_wall_ns() < end_ns && !has_top_clock()) stay_busy(RETRY_NS);
}

static void describe_affinity(void) {
  const char *cpus = cb_affinity();
  if (cpus) cb_event_text("cpus", cpus);
}

void cb_describe_pinning(void) {
  describe_affinity();
  cb_event_number("pin_refusals", refusals);
}

void cb_describe_placement(void) {
  describe_affinity();
  int ran_on = sched_getcpu();
  if (ran_on < 0) return;
  cb_event_number("ran_on", (uint64_t)ran_on);
  uint64_t khz = request->read_clock ? read_khz(ran_on, "scaling_cur_freq") : 0;
  if (khz) cb_event_number("clock_khz", khz);
}
