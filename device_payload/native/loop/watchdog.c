/* A timer's signal does the watching. A second thread would make musl's allocator take locks, and so slow
 * the libraries that allocate for each message. The handler takes microseconds, five times a second. */
#include "watchdog.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "clock.h"
#include "events.h"
#include "own_files.h"

/* The ticks themselves take far less than one part in LEAST_BUSY of the time. */
enum { PERIOD_US = 200000, LEAST_BUSY = 500 };

/* qemu-x86_64 7.2 enters a handler with a misaligned stack. */
#ifdef __x86_64__
#define HANDLER __attribute__((force_align_arg_pointer))
#else
#define HANDLER
#endif

static volatile sig_atomic_t is_resting;
static uint64_t end_ns, beat_period_ns, beat_wall_ns, beat_cpu_ns;
static char overdue_event[128];

void cb_rest(bool resting) { is_resting = resting; }

static void beat_if_due(void) {
  uint64_t wall_ns = cb_wall_ns();
  if (!beat_period_ns || wall_ns - beat_wall_ns < beat_period_ns) return;
  uint64_t cpu_ns = cb_cpu_ns();
  bool has_worked = cpu_ns - beat_cpu_ns > (wall_ns - beat_wall_ns) / LEAST_BUSY;
  if (is_resting || has_worked) cb_send_ahead(is_resting ? "alive resting=1\n" : "alive resting=0\n");
  beat_wall_ns = wall_ns;
  beat_cpu_ns = cpu_ns;
}

HANDLER static void on_tick(int number) {
  int saved_errno = errno;
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLRDHUP};
  if (poll(&input, 1, 0) > 0) cb_host_gone();
  if (end_ns && cb_wall_ns() >= end_ns) {
    cb_remove_files();
    signal(number, SIG_DFL); /* If the host has stopped reading, the next tick ends the write. */
    cb_flush_last_words(overdue_event);
    _exit(EXIT_FAILURE);
  }
  beat_if_due();
  errno = saved_errno;
}

HANDLER static void on_fatal_signal(int number) {
  cb_remove_files();
  raise(number);
}

static void handle(int number, void (*handler)(int), int flags) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = flags | SA_NODEFER};
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  CB_CHECK(sigaction(number, &action, NULL) == 0 && sigprocmask(SIG_UNBLOCK, &only, NULL) == 0);
}

void cb_start_watchdog(uint64_t deadline_ns, uint64_t beat_ns) {
  beat_period_ns = beat_ns;
  beat_wall_ns = cb_wall_ns();
  if (deadline_ns) end_ns = cb_wall_ns() + deadline_ns;
  snprintf(overdue_event, sizeof overdue_event, "error reason=passed%%20its%%20deadline%%20of%%20%g%%20s\n",
           (double)deadline_ns / 1e9);
  const int fatal[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) handle(fatal[i], on_fatal_signal, (int)SA_RESETHAND);
  signal(SIGXFSZ, SIG_IGN); /* The write then fails, with a reason. */
  handle(SIGALRM, on_tick, SA_RESTART);
  struct itimerval timer = {.it_interval.tv_usec = PERIOD_US, .it_value.tv_usec = PERIOD_US};
  CB_CHECK(setitimer(ITIMER_REAL, &timer, NULL) == 0);
}
