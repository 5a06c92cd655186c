#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "events.h"

const char *cb_affinity(void) {
  static char list[6 * CPU_SETSIZE];
  cpu_set_t cores;
  CPU_ZERO(&cores);
  if (sched_getaffinity(0, sizeof cores, &cores)) return NULL;
  char *end = list;
  for (size_t core = 0; core < CPU_SETSIZE; core++) {
    if (!CPU_ISSET(core, &cores)) continue;
    size_t first = core;
    while (core + 1 < CPU_SETSIZE && CPU_ISSET(core + 1, &cores)) core++;
    end += sprintf(end, "%s%zu", end == list ? "" : ",", first);
    if (core > first) end += sprintf(end, "-%zu", core);
  }
  return list;
}

/* A line such as "VmHWM:  1234 kB". */
static uint64_t listed_bytes(const char *path, const char *label) {
  FILE *file = fopen(path, "r");
  if (!file) return 0;
  char line[256];
  uint64_t kib = 0;
  while (!kib && fgets(line, sizeof line, file)) {
    if (!strncmp(line, label, strlen(label))) kib = strtoull(line + strlen(label), NULL, 10);
  }
  fclose(file);
  return kib << 10;
}

uint64_t cb_peak_rss_bytes(void) { return listed_bytes("/proc/self/status", "VmHWM:"); }

static uint64_t spare_bytes(void) {
  uint64_t available = listed_bytes("/proc/meminfo", "MemAvailable:");
  /* Linux before 3.14 has no such line. */
  if (!available) available = listed_bytes("/proc/meminfo", "MemFree:") + listed_bytes("/proc/meminfo", "Cached:");
  /* Past half, Android starts ending other processes, and then this one. */
  return available && available / 2 < SIZE_MAX / 2 ? available / 2 : SIZE_MAX / 2;
}

void cb_require_working_memory(const cb_job *job) {
  uint64_t spare = spare_bytes();
  if (job->memory <= spare) return;
  cb_too_large("the cell does not fit the %" PRIu64 " MiB of memory that the device can spare", spare >> 20);
}

void cb_require_memory(const cb_job *job, unsigned messages) {
  uint64_t spare = spare_bytes();
  if (job->size <= spare / messages) return;
  cb_unsupported("%s takes this message only whole, which needs %" PRIu64 " MiB; the device can spare %" PRIu64,
                 cb_adapter_library, (job->size >> 20) * messages, spare >> 20);
}

bool cb_system_random(uint8_t *out, size_t length) {
  static int device = -1;
  while (length) {
    ssize_t got = device < 0 ? getrandom(out, length, 0) : read(device, out, length);
    /* Android 5's kernels have no getrandom. */
    if (got < 0 && errno == ENOSYS && device < 0 && (device = open("/dev/urandom", O_RDONLY)) >= 0) continue;
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    out += got;
    length -= (size_t)got;
  }
  return true;
}
