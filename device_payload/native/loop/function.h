/* A user's own function, as a cell. */
#ifndef CB_FUNCTION_H
#define CB_FUNCTION_H

#include "work.h"

/* Returns 0. `*out_length` comes in as the room in `out`. */
typedef int cb_function(const uint8_t *in, size_t in_length, uint8_t *out, size_t *out_length);

typedef struct {
  const char *name;
  cb_function *call; /* NULL if the library lacks it */
} cb_named_function;

/* It ends with a NULL name. Only a payload with a user's code has it. */
extern const cb_named_function cb_functions[] __attribute__((weak));

cb_work cb_function_work(const cb_request *request);

#endif
