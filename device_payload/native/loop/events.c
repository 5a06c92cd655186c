#include "events.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "own_files.h"

static int to_host = STDOUT_FILENO;
static char buffer[256 << 10];
static volatile size_t used, whole; /* `whole` is where the last complete event ends. */
static volatile sig_atomic_t flushing, half_sent;

static bool write_all(const char *text, size_t length) {
  while (length) {
    ssize_t written = write(to_host, text, length);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return false;
    text += written;
    length -= (size_t)written;
  }
  return true;
}

void cb_move_events(void) {
  int copy = dup(to_host);
  CB_CHECK(copy >= 0);
  to_host = copy;
}

void cb_flush(void) {
  flushing = 1;
  if (!write_all(buffer, used)) cb_host_gone();
  half_sent = used != whole;
  used = whole = 0;
  flushing = 0;
}

void cb_send_ahead(const char *line) {
  if (!flushing && !half_sent) write_all(line, strlen(line));
}

void cb_flush_last_words(const char *line) {
  if (flushing ? write_all("\n", 1) : write_all(buffer, whole)) write_all(line, strlen(line));
}

static void put(char character) {
  if (used == sizeof buffer) cb_flush();
  buffer[used] = character;
  used = used + 1;
}

static void put_text(const char *text) {
  while (*text) put(*text++);
}

static void put_hex(uint8_t byte, const char *digits) {
  put(digits[byte >> 4]);
  put(digits[byte & 15]);
}

void cb_event(const char *kind) { put_text(kind); }

void cb_event_text(const char *name, const char *text) {
  put(' ');
  put_text(name);
  put('=');
  for (; *text; text++) {
    if (*text >= '!' && *text <= '~' && *text != '%') {
      put(*text);
    } else {
      put('%');
      put_hex((uint8_t)*text, "0123456789ABCDEF");
    }
  }
}

void cb_event_number(const char *name, uint64_t number) {
  char text[24];
  snprintf(text, sizeof text, "%" PRIu64, number);
  cb_event_text(name, text);
}

void cb_event_hex(const char *name, const uint8_t *data, size_t length) {
  cb_event_text(name, "");
  for (size_t i = 0; i < length; i++) put_hex(data[i], "0123456789abcdef");
}

void cb_event_end(void) {
  put('\n');
  whole = used;
}

__attribute__((noreturn)) static void end_with(const char *event, const char *kind, int status,
                                               const char *format, va_list values) {
  char reason[1024];
  vsnprintf(reason, sizeof reason, format, values);
  cb_remove_files();
  used = whole;
  cb_event(event);
  cb_event_text("reason", reason);
  if (kind) cb_event_text("kind", kind);
  cb_event_end();
  cb_flush();
  _exit(status);
}

void cb_unsupported(const char *format, ...) {
  va_list values;
  va_start(values, format);
  end_with("unsupported", NULL, EXIT_SUCCESS, format, values);
}

void cb_too_large(const char *format, ...) {
  va_list values;
  va_start(values, format);
  end_with("unsupported", "memory", EXIT_SUCCESS, format, values);
}

void cb_fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  end_with("error", NULL, EXIT_FAILURE, format, values);
}
