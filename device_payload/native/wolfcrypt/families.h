/* The families of the wolfCrypt adapter. Each `open_` function returns false for another family's algorithm. */
#ifndef CB_WOLFCRYPT_FAMILIES_H
#define CB_WOLFCRYPT_FAMILIES_H

#include <wolfssl/wolfcrypt/settings.h>
/* The settings must come first. */
#include <wolfssl/wolfcrypt/hash.h>
#include <wolfssl/wolfcrypt/random.h>

#include "adapter.h"

bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_aes_aead(const cb_job *job, cb_ops *ops);
bool open_aes_mode(const cb_job *job, cb_ops *ops);
bool open_chacha_aead(const cb_job *job, cb_ops *ops);
bool open_ascon(const cb_job *job, cb_ops *ops);
bool open_pbe(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_blake2b(const cb_job *job, cb_ops *ops);
bool open_rsa(const cb_job *job, cb_ops *ops);
bool open_dh(const cb_job *job, cb_ops *ops);
bool open_nist_curve(const cb_job *job, cb_ops *ops);
bool open_curve25519(const cb_job *job, cb_ops *ops);
bool open_lattice(const cb_job *job, cb_ops *ops);

const cb_group *open_group(const cb_job *job);

/* Opens `algorithm` in `mode`, whatever the job's own algorithm is. */
bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, cb_ops *ops);
enum wc_HashType find_digest(const char *algorithm); /* WC_HASH_TYPE_NONE if there is none */
enum wc_HashType inner_digest(const cb_job *job);    /* The job's `hash`, or else `unsupported` */

/* The library names no paths, so these give the CPU flags by which it chooses one. */
const char *aes_path(void);
const char *digest_path(enum wc_HashType digest);
const char *vector_path(void);

extern WC_RNG generator;

#endif
