/* Where the measuring thread runs, and at what clock. */
#ifndef CB_PLACEMENT_H
#define CB_PLACEMENT_H

#include "request.h"

/* Pins the thread to the first of the request's cores that will have it. A refusal is no error. */
void cb_take_core(const cb_request *request);
/* Pins again if the pin was lost, as it is when a thread wakes on a core that was parked meanwhile. */
void cb_keep_core(void);
/* Lets the thread run anywhere, until the core is taken again. */
void cb_release_core(void);
/* Threads inherit the pin, so it is lifted around work that starts some. */
void cb_lift_pin(void);
void cb_restore_pin(void);
/* Keeps the core busy until the governor has raised its clock. */
void cb_ramp_up(void);
/* The core that the thread is pinned to, or -1. */
int cb_pinned_core(void);

/* Each adds its fields to the event in hand. */
void cb_describe_pinning(void);
void cb_describe_placement(void);

#endif
