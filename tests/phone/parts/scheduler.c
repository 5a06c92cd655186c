/* scheduler stays|parked|hotplugged BIG_CORE COMMAND...: run COMMAND under a kernel that rests its big core.
 *
 * parked      Qualcomm's core_ctl (kernel/sched/walt/core_ctl.c, walt_halt.c): the core stays in `online`.
 * hotplugged  cpu_down (kernel/cpu.c): the core leaves `online`, and loses its cpufreq folder.
 *
 * Either way sched_setaffinity to that core alone fails with EINVAL (__set_cpus_allowed_ptr), and a thread that
 * was pinned to it loses its mask (select_fallback_rq), both in kernel/sched/core.c. Only load brings it back.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define CPUS "/kernel/cpu"
enum { POLL_MS = 10, POLLS_THAT_ARE_LOAD = 3, IDLE_MS = 100 };

static int big;
static bool hotplugs, resting;
static cpu_set_t every_core, other_cores;

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Gives the descriptor on which the command's calls of sched_setaffinity arrive. */
static int start_filtered(char **command) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sched_setaffinity, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
  /* The child shares our descriptors until it executes, so its listener is our lowest free one. */
  int listener = dup(STDERR_FILENO);
  close(listener);
  if (syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0) == 0) {
    if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter) == listener) {
      execv(command[0], command);
    }
    perror("scheduler");
    _exit(1);
  }
  return listener;
}

static bool has_no_other_core(const cpu_set_t *mask) {
  cpu_set_t others;
  CPU_AND(&others, mask, &other_cores);
  return CPU_COUNT(&others) == 0;
}

static bool is_refused(const struct seccomp_notif *call) {
  if (access("/data/phone/refuse-pins", F_OK) == 0) return true;
  cpu_set_t mask;
  CPU_ZERO(&mask);
  size_t size = call->data.args[1] < sizeof mask ? call->data.args[1] : sizeof mask;
  struct iovec ours = {&mask, size}, theirs = {(void *)call->data.args[2], size};
  return resting && process_vm_readv(call->pid, &ours, 1, &theirs, 1, 0) > 0 && has_no_other_core(&mask);
}

static void answer(int listener) {
  struct seccomp_notif call = {0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call)) return;
  struct seccomp_notif_resp reply = {.id = call.id};
  if (is_refused(&call)) {
    reply.error = -EINVAL;
  } else {
    reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  }
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}

static bool is_runnable(const char *stat_path) {
  char text[128] = {0};
  int file = open(stat_path, O_RDONLY);
  if (file < 0) return false;
  const char *name_end = read(file, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
  close(file);
  return name_end && name_end[2] == 'R';
}

/* Says whether any thread is runnable. While the core rests, also moves threads off it. */
static bool visit_threads(void) {
  bool runnable = false;
  glob_t found;
  if (glob("/proc/[0-9]*/task/[0-9]*/stat", GLOB_NOSORT, NULL, &found)) return false;
  for (size_t at = 0; at < found.gl_pathc; at++) {
    int thread;
    cpu_set_t mask;
    if (sscanf(found.gl_pathv[at], "/proc/%*d/task/%d", &thread) != 1 || thread == getpid()) continue;
    runnable = runnable || is_runnable(found.gl_pathv[at]);
    if (resting && sched_getaffinity(thread, sizeof mask, &mask) == 0 && has_no_other_core(&mask)) {
      sched_setaffinity(thread, sizeof every_core, &every_core);
    }
  }
  globfree(&found);
  return runnable;
}

static void show_in_sysfs(void) {
  char folder[64], policy[64];
  snprintf(folder, sizeof folder, CPUS "/cpu%d/cpufreq", big);
  snprintf(policy, sizeof policy, "../cpufreq/policy%d", big);
  if (resting) {
    unlink(folder);
  } else {
    symlink(policy, folder);
  }
  link(resting ? CPUS "/.without-big" : CPUS "/present", CPUS "/.online");
  rename(CPUS "/.online", CPUS "/online");
}

static void follow_the_load(void) {
  static int busy_polls;
  static long loaded_at_ms;
  busy_polls = visit_threads() ? busy_polls + 1 : 0;
  if (busy_polls >= POLLS_THAT_ARE_LOAD) loaded_at_ms = now_ms();
  bool idle = now_ms() - loaded_at_ms >= IDLE_MS;
  if (idle == resting) return;
  resting = idle;
  if (hotplugs) show_in_sysfs();
}

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  big = atoi(argv[2]);
  hotplugs = strcmp(argv[1], "hotplugged") == 0;
  sched_getaffinity(0, sizeof every_core, &every_core);
  other_cores = every_core;
  CPU_CLR(big, &other_cores);
  bool rests = strcmp(argv[1], "stays") != 0 && CPU_COUNT(&other_cores) > 0;

  struct pollfd listener = {start_filtered(argv + 3), POLLIN, 0};
  /* Off the big core, so that the polling preempts no payload. */
  sched_setaffinity(0, sizeof other_cores, &other_cores);
  long polled_at_ms = 0;
  for (;;) {
    if (poll(&listener, 1, rests ? POLL_MS : -1) > 0) {
      if (!(listener.revents & POLLIN)) return 1;
      answer(listener.fd);
    }
    if (rests && now_ms() - polled_at_ms >= POLL_MS) {
      polled_at_ms = now_ms();
      follow_the_load();
    }
  }
}
