/* What the loop asks of the kernel. */
#ifndef CB_SYSTEM_H
#define CB_SYSTEM_H

#include "adapter.h"

/* Such as "0-3,6". NULL if the kernel does not say. */
const char *cb_affinity(void);
/* 0 if the kernel does not say. */
uint64_t cb_peak_rss_bytes(void);
/* Sends `unsupported` unless the device can spare this much to hold the job's messages whole. */
void cb_require_memory(const cb_job *job, unsigned messages);
/* The same, for what a password hash fills. */
void cb_require_working_memory(const cb_job *job);

#endif
