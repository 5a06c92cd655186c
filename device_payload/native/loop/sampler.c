/* The sampler is a child process, so that watching cannot change what is measured: with a second thread, musl's
 * allocator would take locks. Readings come back through a ring in shared memory. */
#include "sampler.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "events.h"

enum { TEXT_BYTES = 2048, RING_BYTES = 4 << 20, MIN_PERIOD_NS = 1000000 };

typedef struct {
  uint64_t at_ns;
  uint32_t index;
  int32_t length; /* Of the text that follows it in the ring; -1 if the file was unreadable */
} reading;

static struct {
  _Atomic uint32_t written, collected; /* Counts of bytes, which wrap */
  char bytes[RING_BYTES];
} *ring;
static const cb_request *watched;
static pid_t child;

static uint32_t put(uint32_t at, const void *data, size_t length) {
  for (size_t i = 0; i < length; i++) ring->bytes[at++ % RING_BYTES] = ((const char *)data)[i];
  return at;
}

static uint32_t take(uint32_t at, void *data, size_t length) {
  for (size_t i = 0; i < length; i++) ((char *)data)[i] = ring->bytes[at++ % RING_BYTES];
  return at;
}

static int32_t read_text(const char *path, char text[TEXT_BYTES]) {
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return -1;
  ssize_t length = 0, got = 0;
  while (length < TEXT_BYTES && (got = read(file, text + length, (size_t)(TEXT_BYTES - length))) > 0) length += got;
  close(file);
  return got < 0 ? -1 : (int32_t)length;
}

static void read_files(void) {
  char text[TEXT_BYTES];
  for (uint32_t index = 0; index < watched->watch_count; index++) {
    uint32_t at = ring->written;
    if (RING_BYTES - (at - ring->collected) < sizeof(reading) + TEXT_BYTES) return;
    reading header = {.at_ns = cb_wall_ns(), .index = index};
    header.length = read_text(watched->watch[index], text);
    at = put(at, &header, sizeof header);
    ring->written = put(at, text, header.length < 0 ? 0 : (size_t)header.length);
  }
}

static void leave_measuring_core(void) {
  cpu_set_t cores;
  if (!watched->cpu_count || watched->cpus[0] >= CPU_SETSIZE || sched_getaffinity(0, sizeof cores, &cores)) return;
  CPU_CLR(watched->cpus[0], &cores);
  if (CPU_COUNT(&cores)) sched_setaffinity(0, sizeof cores, &cores);
}

__attribute__((noreturn)) static void sample_until_orphaned(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream <= STDERR_FILENO; stream++) close(stream); /* The host waits for their end. */
  leave_measuring_core();
  uint64_t period_ns = watched->watch_ns < MIN_PERIOD_NS ? MIN_PERIOD_NS : watched->watch_ns;
  uint64_t start_ns = cb_wall_ns();
  while (getppid() == parent) {
    cb_sleep_until(start_ns + ((cb_wall_ns() - start_ns) / period_ns + 1) * period_ns);
    read_files();
  }
  _exit(0);
}

void cb_start_sampler(const cb_request *request) {
  if (!request->watch_count) return;
  watched = request;
  ring = mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (ring == MAP_FAILED) cb_fail("no memory for the sampler: %s", strerror(errno));
  read_files();
  pid_t parent = getpid();
  if ((child = fork()) < 0) cb_fail("cannot start the sampler: %s", strerror(errno));
  if (!child) sample_until_orphaned(parent);
}

void cb_collect_readings(void) {
  while (ring && ring->collected != ring->written) {
    reading header;
    char text[TEXT_BYTES + 1];
    uint32_t at = take(ring->collected, &header, sizeof header);
    size_t length = header.length < 0 ? 0 : (size_t)header.length;
    ring->collected = take(at, text, length);
    while (length && isspace((unsigned char)text[length - 1])) length--;
    text[length] = '\0';
    cb_event("reading");
    cb_event_number("at_ns", header.at_ns);
    cb_event_number("index", header.index);
    if (header.length >= 0) cb_event_text("text", text + strspn(text, " \t\r\n"));
    cb_event_end();
  }
}

void cb_stop_sampler(void) {
  if (!ring) return;
  kill(child, SIGKILL);
  waitpid(child, NULL, 0);
  cb_collect_readings();
  read_files();
  cb_collect_readings();
  ring = NULL;
}
