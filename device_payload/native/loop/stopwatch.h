#ifndef CB_STOPWATCH_H
#define CB_STOPWATCH_H

#include <stdint.h>

/* The stopwatch reads as the monotonic and thread clocks do, less the time for which it was paused. */
uint64_t cb_stopwatch_wall_ns(void);
uint64_t cb_stopwatch_cpu_ns(void);
void cb_pause(void);
void cb_resume(void);

#endif
