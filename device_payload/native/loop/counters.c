#include "counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "events.h"
#include "placement.h"

/* What a read of the group gives, by its read_format. */
typedef struct {
  uint64_t members, enabled_ns, running_ns, cycles, instructions;
} totals;

static bool software, whole;
static int cycles_file = -1, instructions_file = -1, counted_core;
static totals at_start, at_stop;

static int open_counter(uint64_t hardware_event, int group) {
  struct perf_event_attr settings = {
      .type = software ? PERF_TYPE_SOFTWARE : PERF_TYPE_HARDWARE,
      .size = PERF_ATTR_SIZE_VER0,
      .config = software ? PERF_COUNT_SW_TASK_CLOCK : hardware_event,
      .read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
      .disabled = group < 0,
      .exclude_kernel = 1, /* Counting the kernel takes privileges. */
      .exclude_hv = 1,
  };
  /* Where clusters have their own counters, naming the core is what picks the right ones. */
  return (int)syscall(SYS_perf_event_open, &settings, 0, counted_core, group, 0);
}

static void close_group(void) {
  if (instructions_file >= 0) close(instructions_file);
  if (cycles_file >= 0) close(cycles_file);
  cycles_file = instructions_file = -1;
}

/* Gives 0, or the kernel's error. */
static int open_group(void) {
  close_group();
  counted_core = cb_pinned_core();
  cycles_file = open_counter(PERF_COUNT_HW_CPU_CYCLES, -1);
  if (cycles_file >= 0) instructions_file = open_counter(PERF_COUNT_HW_INSTRUCTIONS, cycles_file);
  if (instructions_file >= 0) return 0;
  int refusal = errno;
  close_group();
  return refusal;
}

const char *cb_open_counters(const char *kind) {
  static char reason[160];
  if (!kind) return NULL;
  software = cb_is(kind, "software");
  if (!software && !cb_is(kind, "hardware")) cb_fail("counters is hardware or software, not %s", kind);

  int refusal = open_group();
  if (!refusal) return NULL;
  bool denied = refusal == EACCES || refusal == EPERM;
  snprintf(reason, sizeof reason, "the kernel %s perf counters (%s)", denied ? "denies" : "offers no",
           strerror(refusal));
  return reason;
}

static bool read_totals(totals *into) { return read(cycles_file, into, sizeof *into) == sizeof *into; }

void cb_pause_counting(void) {
  if (cycles_file >= 0) ioctl(cycles_file, PERF_EVENT_IOC_DISABLE, 0);
}

void cb_resume_counting(void) {
  if (cycles_file >= 0) ioctl(cycles_file, PERF_EVENT_IOC_ENABLE, 0);
}

void cb_start_counting(void) {
  if (cycles_file >= 0 && counted_core != cb_pinned_core()) open_group();
  whole = cycles_file >= 0 && read_totals(&at_start);
  cb_resume_counting();
}

void cb_stop_counting(void) {
  cb_pause_counting();
  whole = whole && read_totals(&at_stop);
  /* Counters that were shared with another program missed some of the work. Scaling them up would be a guess. */
  whole = whole && at_stop.running_ns - at_start.running_ns == at_stop.enabled_ns - at_start.enabled_ns;
}

void cb_describe_counts(void) {
  if (!whole || at_stop.cycles == at_start.cycles) return;
  cb_event_number("cycles", at_stop.cycles - at_start.cycles);
  cb_event_number("instructions", at_stop.instructions - at_start.instructions);
}
