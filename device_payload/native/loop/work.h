/* A cell's operation, ready to time. There is one kind for each way of holding the message. */
#ifndef CB_WORK_H
#define CB_WORK_H

#include "request.h"

typedef struct {
  /* Runs operations `first` to `first + count - 1`, and returns the sum of their words. */
  uint32_t (*run)(uint64_t first, uint64_t count);
  void (*wipe)(unsigned slot);
  void (*prove)(unsigned slot);
  /* Optional. It comes after every slot's proof, so it may use the buffers. */
  void (*prove_last)(unsigned last_slot);
} cb_work;

cb_work cb_whole_work(const cb_request *request, const cb_ops *ops);
cb_work cb_streamed_work(const cb_request *request, const cb_ops *ops);
/* Opens the adapter itself, once for each group. */
cb_work cb_handshake_work(const cb_request *request, cb_ops *ops);
cb_work cb_file_work(const cb_request *request, const cb_ops *ops);

/* Steps 1 to 4 of the protocol's "Timing". Returns the operations that the proofs must speak for. */
typedef struct {
  uint64_t first, count;
} cb_span;
cb_span cb_time_work(const cb_work *work, const cb_request *request);
/* Sends `waiting`, and reads the answer's fields. `port` is 0 but for the wait before the turns. */
void cb_wait_for_host(unsigned port);

#endif
