/* Each `open_` function fills `ops` and returns true if the job's algorithm is of its family. */
#ifndef CB_OPENSSL_FAMILIES_H
#define CB_OPENSSL_FAMILIES_H

#include <openssl/evp.h>

#include "adapter.h"

bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_whole_aead(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_public_key(const cb_job *job, cb_ops *ops);

const cb_group *open_group(const cb_job *job);
void open_keygen(const cb_job *job, const char *type, cb_ops *ops);

/* With the group alone, or also with one of the two values. */
EVP_PKEY *new_dh_key(const cb_job *job, cb_bytes private_value, cb_bytes public_value);

#endif
