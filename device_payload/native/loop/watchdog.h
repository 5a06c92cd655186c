/* Ends the process, leaving no files, when the host goes or the deadline passes. Sends the heartbeat. */
#ifndef CB_WATCHDOG_H
#define CB_WATCHDOG_H

#include <stdbool.h>
#include <stdint.h>

void cb_start_watchdog(uint64_t deadline_ns, uint64_t beat_ns);
/* While the process rests as it was told to, the heartbeat goes on though no work is done. */
void cb_rest(bool resting);
__attribute__((noreturn)) void cb_host_gone(void);

/* A path in `folder` for a file that cb_remove_files removes. */
const char *cb_own_file(const char *folder, const char *name, unsigned number);
void cb_remove_files(void);

#endif
