/* A window of a long message, passed to the library whole or in the job's chunks. */
#ifndef CB_CHUNKS_H
#define CB_CHUNKS_H

#include "adapter.h"

void cb_open_chunks(const cb_job *job, const cb_ops *ops);
/* The plaintext in each window but the last: whole chunks. */
size_t cb_window_bytes(void);
/* What the library's own format adds to a window. */
size_t cb_window_overhead_bytes(void);
/* As cb_stream_window. */
void cb_pass_window(cb_operation direction, cb_bytes in, bool last, cb_buffer *out);

#endif
