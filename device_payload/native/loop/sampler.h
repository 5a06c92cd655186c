/* Reads the `watch` files every `watch_ns`, beside the measuring thread. */
#ifndef CB_SAMPLER_H
#define CB_SAMPLER_H

#include "request.h"

/* Call it before pinning, and before allocating the buffers. It does nothing if there is nothing to watch. */
void cb_start_sampler(const cb_request *request);
/* Turns the readings so far into events. */
void cb_collect_readings(void);
/* Takes a last reading of each file. */
void cb_stop_sampler(void);

#endif
