/* The families of the Mbed TLS adapter. Each `open_` function returns false for another family's algorithm.
 * They use the modules' own functions, as the library's benchmark does, not the cipher, PK or PSA layers. */
#ifndef CB_MBEDTLS_FAMILIES_H
#define CB_MBEDTLS_FAMILIES_H

/* DH has no call that loads a private key. */
#define MBEDTLS_ALLOW_PRIVATE_ACCESS

#include <mbedtls/ctr_drbg.h>
#include <mbedtls/ecp.h>
#include <mbedtls/md.h>

#include "adapter.h"

bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_aead(const cb_job *job, cb_ops *ops);
bool open_aes_mode(const cb_job *job, cb_ops *ops);
bool open_pbe(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_rsa(const cb_job *job, cb_ops *ops);
bool open_dh(const cb_job *job, cb_ops *ops);
bool open_curve(const cb_job *job, cb_ops *ops);

const cb_group *open_group(const cb_job *job);
mbedtls_ecp_group_id find_curve(const cb_job *job); /* MBEDTLS_ECP_DP_NONE if there is none */

/* Opens `algorithm` in `mode`, whatever the job's own algorithm is. */
bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, cb_ops *ops);
mbedtls_md_type_t find_digest(const char *algorithm); /* MBEDTLS_MD_NONE if there is none */
mbedtls_md_type_t inner_digest(const cb_job *job);    /* The job's `hash`, or else `unsupported` */
const char *aes_path(void);
const char *digest_path(mbedtls_md_type_t digest);

extern mbedtls_ctr_drbg_context generator;
/* The two arguments by which the library takes a generator. */
#define GENERATOR mbedtls_ctr_drbg_random, &generator

#endif
