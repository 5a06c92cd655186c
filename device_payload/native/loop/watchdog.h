/* Ends the process, leaving no files, when the host goes or the deadline passes. Sends the heartbeat. */
#ifndef CB_WATCHDOG_H
#define CB_WATCHDOG_H

#include <stdbool.h>
#include <stdint.h>

void cb_start_watchdog(uint64_t deadline_ns, uint64_t beat_ns);
/* While the process rests as it was told to, the heartbeat goes on though no work is done. */
void cb_rest(bool resting);

#endif
