/* The kernel's counts of the measuring thread's cycles and instructions. */
#ifndef CB_COUNTERS_H
#define CB_COUNTERS_H

#include "adapter.h"

/* `kind` is "hardware", "software" or NULL for none. Gives NULL, or why the kernel refused. */
const char *cb_open_counters(const char *kind);

void cb_start_counting(void);
void cb_pause_counting(void);
void cb_resume_counting(void);
void cb_stop_counting(void);
/* Adds the counts from start to stop to the event in hand, if the counters ran all that time. */
void cb_describe_counts(void);

#endif
