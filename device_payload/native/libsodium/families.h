/* Each `open_` function fills `ops` and returns true if the job's algorithm is of its family. */
#ifndef CB_LIBSODIUM_FAMILIES_H
#define CB_LIBSODIUM_FAMILIES_H

#include "adapter.h"

bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_public_key(const cb_job *job, cb_ops *ops);

const cb_group *open_group(const cb_job *job);
const cb_stream_format *open_secretstream(const cb_job *job);

#endif
