/* An adapter's cipher, completed: with the padding that its library lacks, and keyed as the protocol says. */
#ifndef CB_CIPHER_H
#define CB_CIPHER_H

#include "adapter.h"

typedef bool (*cb_step)(cb_slot *slot);

void cb_open_cipher(const cb_job *job, const cb_ops *ops);
/* RC4 and PBE. */
bool cb_keyed_each_message(void);
void cb_set_key(cb_operation direction, cb_bytes key, cb_bytes nonce);

/* One whole message, under the context as it is. Padding is written after the input, which must have room. */
cb_step cb_cipher_step(cb_operation direction);

/* A message in windows. `in` must have room after it for padding. The `last` one is followed by the final block or
 * tag when encrypting, and holds the tag when decrypting. Hashes and MACs pass as encrypting. */
void cb_stream_begin(cb_operation direction, cb_bytes nonce);
void cb_stream_window(cb_operation direction, cb_bytes in, bool last, cb_buffer *out);

#endif
