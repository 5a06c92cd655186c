#ifndef CB_CLOCK_H
#define CB_CLOCK_H

#include <stdint.h>

#define CB_SECOND_NS UINT64_C(1000000000)

uint64_t cb_wall_ns(void);
uint64_t cb_cpu_ns(void);
/* From now on, CPU time is the whole process's. */
void cb_count_all_threads(void);
/* How far the boot clock is ahead of the monotonic clock. It grows while the device is suspended. */
int64_t cb_suspended_ns(void);
void cb_sleep_until(uint64_t wall_ns);

#endif
