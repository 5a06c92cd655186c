/* Ends the process, leaving no files, when the host goes or the deadline passes. */
#ifndef CB_WATCHDOG_H
#define CB_WATCHDOG_H

#include <stdint.h>

void cb_start_watchdog(uint64_t deadline_ns);
__attribute__((noreturn)) void cb_host_gone(void);

/* A path in `folder` for a file that cb_remove_files removes. */
const char *cb_own_file(const char *folder, const char *name, unsigned number);
void cb_remove_files(void);

#endif
