/* The rest of what the two libraries ask of a libc, for one thread. zig's runtime has memcpy and its kin. */
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "adapter.h"

/* ---- Memory: free lists by powers of two, and a mapping of its own for each large block ---- */

enum { HEADER_BYTES = 64, CLASSES = 18, ARENA_BYTES = 1 << 20, MOST_KEYS = 8 };
typedef struct block {
  size_t bytes;
  struct block *next;
} block;
static block *free_blocks[CLASSES];

static void *map(size_t bytes) {
  void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

static unsigned class_of(size_t bytes) { return 64 - (unsigned)__builtin_clzll(bytes - 1); }

static block *small_block(unsigned class) {
  static char *arena;
  static size_t left;
  block *found = free_blocks[class];
  if (found) return free_blocks[class] = found->next, found;
  size_t bytes = (size_t)1 << class;
  if (left < bytes) left = (arena = map(ARENA_BYTES)) ? ARENA_BYTES : 0;
  return arena ? (block *)(arena + (left -= bytes)) : NULL;
}

void *malloc(size_t length) {
  if (length > SIZE_MAX / 2) return NULL;
  size_t bytes = length + HEADER_BYTES;
  block *found = class_of(bytes) < CLASSES ? small_block(class_of(bytes)) : map(bytes);
  if (!found) return NULL;
  found->bytes = bytes;
  return (char *)found + HEADER_BYTES;
}

static block *block_of(void *memory) { return (block *)((char *)memory - HEADER_BYTES); }

void free(void *memory) {
  if (!memory) return;
  block *freed = block_of(memory);
  unsigned class = class_of(freed->bytes);
  if (class >= CLASSES) {
    munmap(freed, freed->bytes);
  } else {
    freed->next = free_blocks[class];
    free_blocks[class] = freed;
  }
}

void *calloc(size_t count, size_t each) {
  size_t length;
  void *memory = __builtin_mul_overflow(count, each, &length) ? NULL : malloc(length);
  return memory ? memset(memory, 0, length) : NULL;
}

void *realloc(void *old, size_t length) {
  void *memory = malloc(length);
  if (!memory || !old) return memory;
  size_t old_length = block_of(old)->bytes - HEADER_BYTES;
  memcpy(memory, old, old_length < length ? old_length : length);
  free(old);
  return memory;
}

int posix_memalign(void **memory, size_t alignment, size_t length) {
  CB_CHECK(alignment <= HEADER_BYTES);
  return !(*memory = malloc(length));
}

/* ---- Threads: only the measuring one ever calls the library ---- */

int pthread_mutex_lock(pthread_mutex_t *) { return 0; }
int pthread_mutex_unlock(pthread_mutex_t *) { return 0; }
int pthread_rwlock_init(pthread_rwlock_t *, const pthread_rwlockattr_t *) { return 0; }
int pthread_rwlock_destroy(pthread_rwlock_t *) { return 0; }
int pthread_rwlock_rdlock(pthread_rwlock_t *) { return 0; }
int pthread_rwlock_wrlock(pthread_rwlock_t *) { return 0; }
int pthread_rwlock_unlock(pthread_rwlock_t *) { return 0; }

int pthread_once(pthread_once_t *done, void (*work)(void)) {
  if (!*done) work();
  *done = 1;
  return 0;
}

static const void *specifics[MOST_KEYS];
int pthread_key_create(pthread_key_t *key, void (*)(void *)) {
  static unsigned keys;
  return (*key = keys++) >= MOST_KEYS;
}
void *pthread_getspecific(pthread_key_t key) { return (void *)specifics[key]; }
int pthread_setspecific(pthread_key_t key, const void *value) { return specifics[key] = value, 0; }

/* ---- Text, for names and reasons ---- */

void abort(void) { cb_fail("%s aborted", cb_adapter_library); }
void perror(const char *what) { cb_fail("%s", what); }

/* With no environment, BoringSSL parses no override of the CPU's capabilities. */
char *getenv(const char *) { return NULL; }
unsigned long long strtoull(const char *, char **, int) { abort(); }

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

int strncmp(const char *one, const char *other, size_t most) {
  for (; most && *one && *one == *other; most--) one++, other++;
  return most ? (unsigned char)*one - (unsigned char)*other : 0;
}

int strcmp(const char *one, const char *other) { return strncmp(one, other, SIZE_MAX); }
char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }
char *strcat(char *to, const char *from) { return strcpy(to + strlen(to), from), to; }

void *memchr(const void *bytes, int wanted, size_t length) {
  for (const unsigned char *at = bytes; length; at++, length--) {
    if (*at == (unsigned char)wanted) return (void *)at;
  }
  return NULL;
}

char *strchr(const char *text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

/* It knows %s, and takes any other conversion for an unsigned number. It gives the length that it wrote. */
int vsnprintf(char *out, size_t capacity, const char *format, va_list values) {
  size_t length = 0;
  for (; *format; format++) {
    char digits[24] = {*format};
    const char *piece = digits;
    if (*format == '%' && *++format == 's') {
      piece = va_arg(values, const char *);
    } else if (*digits == '%') {
      unsigned longs = 0;
      for (; *format == 'l' || *format == 'z'; format++) longs++;
      uint64_t number = longs > 1 ? va_arg(values, uint64_t) : longs ? va_arg(values, size_t) : va_arg(values, unsigned);
      char *first = digits + sizeof digits - 1;
      do *--first = (char)('0' + number % 10);
      while (number /= 10);
      piece = first;
    }
    while (*piece && length + 1 < capacity) out[length++] = *piece++;
  }
  if (capacity) out[length] = '\0';
  return (int)length;
}

int snprintf(char *out, size_t capacity, const char *format, ...) {
  va_list values;
  va_start(values, format);
  int length = vsnprintf(out, capacity, format, values);
  va_end(values);
  return length;
}
