#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLOT_SHIFT_BYTES = 64 };

static const cb_request *source;
static int file = -1;
static uint64_t pattern_length;

void cb_open_pattern(const cb_request *request) {
  source = request;
  pattern_length = request->pattern.length;
  if (!request->pattern_path) return;
  struct stat status;
  if ((file = open(request->pattern_path, O_RDONLY)) < 0 || fstat(file, &status)) {
    cb_fail("cannot read %s: %s", request->pattern_path, strerror(errno));
  }
  pattern_length = (uint64_t)status.st_size;
}

static size_t copy_pattern(uint64_t at, uint8_t *out, size_t length) {
  if (length > pattern_length - at) length = (size_t)(pattern_length - at);
  if (file < 0) {
    memcpy(out, source->pattern.data + at, length);
    return length;
  }
  ssize_t got = pread(file, out, length, (off_t)at);
  if (got <= 0) cb_fail("cannot read %s: %s", source->pattern_path, got ? strerror(errno) : "it became shorter");
  return (size_t)got;
}

void cb_fill_message(unsigned slot, uint64_t offset, uint8_t *out, size_t length) {
  if (length && !pattern_length) cb_fail("the job has no pattern for its message");
  size_t done = 0;
  while (done < length && done < pattern_length) {
    size_t wanted = (length < pattern_length ? length : (size_t)pattern_length) - done;
    done += copy_pattern((offset + done + SLOT_SHIFT_BYTES * slot) % pattern_length, out + done, wanted);
  }
  /* One period is in place, and doubling it is fast even for a pattern of a few bytes. */
  for (; done < length; done *= 2) memcpy(out + done, out, done < length - done ? done : length - done);
}

cb_buffer cb_new_buffer(size_t length) {
  return (cb_buffer){.data = cb_allocate(length + CB_SPARE_BYTES), .capacity = length + CB_SPARE_BYTES};
}
