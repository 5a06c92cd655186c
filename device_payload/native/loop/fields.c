#include "fields.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "own_files.h"

typedef struct {
  char *name, *value;
} field;

static field *fields;
static size_t field_count;

static char *read_line(void) {
  char *line = NULL;
  size_t capacity = 0;
  ssize_t length = getline(&line, &capacity, stdin);
  if (length <= 0 || line[length - 1] != '\n') cb_host_gone();
  line[strcspn(line, "\r\n")] = '\0';
  return line;
}

static int hex_digit(char digit) {
  if (digit >= '0' && digit <= '9') return digit - '0';
  if (digit >= 'a' && digit <= 'f') return digit - 'a' + 10;
  if (digit >= 'A' && digit <= 'F') return digit - 'A' + 10;
  return -1;
}

static char hex_byte(const char *digits, const char *name) {
  if (hex_digit(digits[0]) < 0 || hex_digit(digits[1]) < 0) cb_fail("the job's %s has bad hex digits", name);
  return (char)(hex_digit(digits[0]) * 16 + hex_digit(digits[1]));
}

static void unescape(char *value, const char *name) {
  const char *from = value;
  while (*from) {
    bool escaped = *from == '%';
    *value++ = escaped ? hex_byte(from + 1, name) : *from;
    from += escaped ? 3 : 1;
  }
  *value = '\0';
}

void cb_read_fields(void) {
  char *line;
  field_count = 0;
  while (!cb_is(line = read_line(), "go")) {
    char *equals = strchr(line, '=');
    if (!equals) cb_fail("the job has a line that is not name=value: %.60s", line);
    *equals = '\0';
    unescape(equals + 1, line);
    CB_CHECK(fields = realloc(fields, (field_count + 1) * sizeof *fields));
    fields[field_count++] = (field){line, equals + 1};
  }
  free(line);
}

void cb_refuse_other_fields(const char *known) {
  for (size_t i = 0; i < field_count; i++) {
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %.60s ", fields[i].name);
    if (strchr(fields[i].name, ' ') || !strstr(known, spaced)) {
      cb_fail("the job's %.60s is a field that this payload does not know", fields[i].name);
    }
  }
}

static char *find(const char *name, size_t index) {
  for (size_t i = 0; i < field_count; i++) {
    if (cb_is(fields[i].name, name) && index-- == 0) return fields[i].value;
  }
  return NULL;
}

const char *cb_field_entry(const char *name, size_t index) { return find(name, index); }

size_t cb_field_count(const char *name) {
  size_t count = 0;
  while (find(name, count)) count++;
  return count;
}

const char *cb_field_text(const char *name, const char *absent) {
  const char *value = find(name, 0);
  return value ? value : absent;
}

uint64_t cb_field_number(const char *name, uint64_t absent) {
  return find(name, 0) ? cb_field_number_at(name, 0) : absent;
}

uint64_t cb_field_number_at(const char *name, size_t index) {
  const char *value = find(name, index);
  errno = 0;
  uint64_t number = strtoull(value, NULL, 10);
  if (errno || !*value || value[strspn(value, "0123456789")]) {
    cb_fail("the job's %s is not a whole number: %.60s", name, value);
  }
  return number;
}

cb_bytes cb_field_bytes(const char *name, size_t index) {
  char *value = find(name, index);
  size_t length = 0;
  for (; value && value[2 * length]; length++) value[length] = hex_byte(value + 2 * length, name);
  return (cb_bytes){(const uint8_t *)value, length};
}
