/* Taking turns with rival processes. The turn is a datagram on the loopback interface: SELinux lets the shell make
 * no FIFO, and Java has no other socket on every runtime. */
#ifndef CB_TURNS_H
#define CB_TURNS_H

#include "adapter.h"

typedef struct {
  uint64_t count, turn_ns;
  bool starts, lead_in;
} cb_turn_plan;

/* Gives the port on which this process waits for its turns, or 0 if it may open none. */
unsigned cb_open_turns(void);
/* From the fields that the host sent after `waiting`. */
cb_turn_plan cb_read_turn_plan(void);

void cb_await_turn(void);
/* Wakes the process that comes after this one's turn `number`. */
void cb_pass_turn(uint64_t number);

#endif
