/* The job's `name=value` lines. A getter sends `error` for a value of the wrong form. */
#ifndef CB_FIELDS_H
#define CB_FIELDS_H

#include "adapter.h"

/* Reads up to `go`, in place of the earlier fields. Values that were handed out stay valid. */
void cb_read_fields(void);
/* Sends `error` for a field that does not stand in `known`, between spaces. */
void cb_refuse_other_fields(const char *known);

/* Entry `index` of a list, or NULL. */
const char *cb_field_entry(const char *name, size_t index);
size_t cb_field_count(const char *name);
const char *cb_field_text(const char *name, const char *absent);
uint64_t cb_field_number(const char *name, uint64_t absent);
uint64_t cb_field_number_at(const char *name, size_t index); /* The entry must exist. */
/* Decodes in place, so each entry can be asked for once. */
cb_bytes cb_field_bytes(const char *name, size_t index);

#endif
