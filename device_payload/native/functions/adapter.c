/* The adapter of a library that has only a user's functions. */
#include "adapter.h"

const char cb_adapter_library[] = "own";

const char *cb_adapter_version(void) { return ""; }

unsigned cb_adapter_features(const cb_job *) { return 0; }

void cb_adapter_disable(const cb_job *, unsigned) {}

void cb_adapter_open(const cb_job *job, cb_ops *) { cb_lacks(job); }
