/* Enough of Android's libc.so, over glibc, to load conscrypt-android's native code. The NDK asks for each
 * symbol in version LIBC. On x86_64 the types that these functions share have the same sizes in both. */
#define _GNU_SOURCE
#include <unistd.h>

#define AS(name, own) __asm__(".symver " #own ", " #name "@LIBC");
#define LEADS_TO(name, glibc) __asm__(".text\n.globl to_" #name "\n.type to_" #name ", @function\nto_" #name ": jmp " #glibc "@PLT"); AS(name, to_##name)
#define F(name) LEADS_TO(name, name)

F(__cxa_atexit) F(__cxa_finalize) F(__memcpy_chk) F(__memmove_chk) F(__memset_chk) F(__open_2) F(__read_chk)
F(__stack_chk_fail) F(__vsnprintf_chk) F(abort) F(asprintf) F(bsearch) F(calloc) F(close) F(closelog)
F(dl_iterate_phdr) F(dlopen) F(dlsym) F(fclose) F(fcntl) F(feof) F(ferror) F(fflush) F(fgets) F(fopen) F(fprintf)
F(fputc) F(fputs) F(fread) F(free) F(freeaddrinfo) F(fseek) F(ftell) F(fwrite) F(gai_strerror) F(getaddrinfo)
F(getenv) F(getsockopt) F(gettimeofday) F(gmtime_r) F(inet_ntop) F(islower) F(isspace) F(isxdigit) F(lseek)
F(madvise) F(malloc) F(memchr) F(memcmp) F(memcpy) F(memmove) F(memset) F(mmap) F(munmap) F(nanosleep) F(openlog)
F(perror) F(pipe) F(poll) F(posix_memalign) F(pthread_cond_broadcast) F(pthread_cond_destroy)
F(pthread_cond_signal) F(pthread_cond_timedwait) F(pthread_cond_wait) F(pthread_create) F(pthread_detach)
F(pthread_equal) F(pthread_getspecific) F(pthread_join) F(pthread_key_create) F(pthread_mutex_destroy)
F(pthread_mutex_init) F(pthread_mutex_lock) F(pthread_mutex_trylock) F(pthread_mutex_unlock)
F(pthread_mutexattr_destroy) F(pthread_mutexattr_init) F(pthread_mutexattr_settype) F(pthread_once)
F(pthread_rwlock_destroy) F(pthread_rwlock_init) F(pthread_rwlock_rdlock) F(pthread_rwlock_unlock)
F(pthread_rwlock_wrlock) F(pthread_self) F(pthread_setspecific) F(qsort) F(read) F(realloc) F(sched_yield)
F(socket) F(sscanf) F(stat) F(strcasecmp) F(strchr) F(strcmp) F(strerror) F(strlen) F(strncmp) F(strtoul)
F(syscall) F(syslog) F(time) F(vasprintf) F(vfprintf) F(vsnprintf) F(write)

LEADS_TO(__errno, __errno_location)
LEADS_TO(__strchr_chk, strchr)
LEADS_TO(__strlen_chk, strlen)
LEADS_TO(android_set_abort_message, puts)
LEADS_TO(strerror_r, __xpg_strerror_r)

/* The standard streams, of 152 bytes each (bionic's struct_file.h). Only a library that is dying writes to one. */
char own_streams[3][152];
AS(__sF, own_streams)

/* bionic's _SC_PAGESIZE and _SC_PAGE_SIZE are 0x27 and 0x28 (bits/sysconf.h). */
long own_sysconf(int name) { return name == 0x27 || name == 0x28 ? getpagesize() : -1; }
AS(sysconf, own_sysconf)
