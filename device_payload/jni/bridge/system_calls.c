/* The system calls of libsodium and BoringSSL, made directly.
 *
 * Their objects are compiled for musl, whose constants and structures are not bionic's or glibc's. So the bridge
 * takes nothing from the libc of its process, and the same file serves a phone and a workstation. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_ERRNO = 4095 };

int *__errno_location(void) {
  static int number;
  return &number;
}

static long enter_kernel(long number, const long a[6]) {
#if defined(__x86_64__)
  register long r10 __asm__("r10") = a[3], r8 __asm__("r8") = a[4], r9 __asm__("r9") = a[5];
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a[0]), "S"(a[1]), "d"(a[2]), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = a[0], x1 __asm__("x1") = a[1], x2 __asm__("x2") = a[2],
                x3 __asm__("x3") = a[3], x4 __asm__("x4") = a[4], x5 __asm__("x5") = a[5];
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
#else
  /* Thumb code keeps its frame pointer in r7. */
  register long ip __asm__("ip") = number, r0 __asm__("r0") = a[0], r1 __asm__("r1") = a[1], r2 __asm__("r2") = a[2],
                r3 __asm__("r3") = a[3], r4 __asm__("r4") = a[4], r5 __asm__("r5") = a[5];
  __asm__ volatile("push {r7}; mov r7, ip; svc 0; pop {r7}"
                   : "+r"(r0)
                   : "r"(ip), "r"(r1), "r"(r2), "r"(r3), "r"(r4), "r"(r5)
                   : "memory");
  return r0;
#endif
}

long syscall(long number, ...) {
  long arguments[6];
  va_list values;
  va_start(values, number);
  for (int i = 0; i < 6; i++) arguments[i] = va_arg(values, long);
  va_end(values);
  long result = enter_kernel(number, arguments);
  if (result >= 0 || result < -MOST_ERRNO) return result;
  errno = (int)-result;
  return -1;
}

int open(const char *path, int flags, ...) { return (int)syscall(SYS_openat, (long)AT_FDCWD, path, (long)flags, 0L); }
int close(int file) { return (int)syscall(SYS_close, (long)file); }
ssize_t read(int file, void *bytes, size_t length) { return syscall(SYS_read, (long)file, bytes, length); }
ssize_t write(int file, const void *bytes, size_t length) { return syscall(SYS_write, (long)file, bytes, length); }
int munmap(void *start, size_t length) { return (int)syscall(SYS_munmap, start, length); }
int madvise(void *start, size_t length, int advice) { return (int)syscall(SYS_madvise, start, length, (long)advice); }

void _exit(int status) {
  for (;;) syscall(SYS_exit_group, (long)status);
}

/* No file is mapped, so the offset is 0 in either call's unit. */
void *mmap(void *start, size_t length, int protection, int flags, int file, off_t) {
#ifdef SYS_mmap2
  const long number = SYS_mmap2;
#else
  const long number = SYS_mmap;
#endif
  return (void *)syscall(number, start, length, (long)protection, (long)flags, (long)file, 0L);
}

/* The kernels of Android 5 and 6 can be older than this call. */
ssize_t getrandom(void *bytes, size_t length, unsigned flags) {
  ssize_t count = syscall(SYS_getrandom, bytes, length, (long)flags);
  if (count >= 0 || errno != ENOSYS) return count;
  static int urandom = -1;
  if (urandom < 0) urandom = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  return read(urandom, bytes, length);
}

/* libsodium needs these three only where getrandom fails. */
int fstat(int, struct stat *) { return errno = ENOSYS, -1; }
int fcntl(int, int, ...) { return errno = ENOSYS, -1; }
int poll(struct pollfd *, nfds_t, int) { return errno = ENOSYS, -1; }

unsigned long getauxval(unsigned long type) {
  unsigned long entry[2], value = 0;
  int file = open("/proc/self/auxv", O_RDONLY | O_CLOEXEC);
  while (read(file, entry, sizeof entry) == sizeof entry) {
    if (entry[0] == type) value = entry[1];
  }
  close(file);
  return value;
}

long sysconf(int name) { return name == _SC_PAGESIZE ? (long)getauxval(AT_PAGESZ) : -1; }
