/* Events, buffered so that none costs a system call or ADB traffic while the clock runs. */
#ifndef CB_EVENTS_H
#define CB_EVENTS_H

#include "adapter.h"

void cb_event(const char *kind);
void cb_event_text(const char *name, const char *text);
void cb_event_number(const char *name, uint64_t number);
void cb_event_hex(const char *name, const uint8_t *data, size_t length);
void cb_event_end(void);
/* As cb_unsupported, for a cell that needs more memory than there is. */
__attribute__((noreturn, format(printf, 1, 2))) void cb_too_large(const char *format, ...);

/* Events no longer need standard output, which may then be put to another use. */
void cb_move_events(void);
void cb_flush(void);
/* Sends `line` before the events that wait, unless one of them is half sent. Safe in a signal handler. */
void cb_send_ahead(const char *line);
/* Flushes the whole events and then `line`. Safe in a signal handler. */
void cb_flush_last_words(const char *line);

#endif
