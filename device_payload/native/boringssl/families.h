/* Each `open_` function fills `ops` and returns true if the job's algorithm is of its family. */
#ifndef CB_BORINGSSL_FAMILIES_H
#define CB_BORINGSSL_FAMILIES_H

#include <openssl/base.h>

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif

bool open_aead(const cb_job *job, cb_ops *ops);
bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_bare_cipher(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_rsa(const cb_job *job, cb_ops *ops);
bool open_dh(const cb_job *job, cb_ops *ops);
bool open_nist_curve(const cb_job *job, cb_ops *ops);
bool open_curve25519(const cb_job *job, cb_ops *ops);
bool open_post_quantum(const cb_job *job, cb_ops *ops);

const cb_group *open_group(const cb_job *job);

const EVP_MD *find_hash(const char *name);
const EVP_MD *inner_hash(const cb_job *job); /* The job's `hash`, or else `unsupported` */
bool random_bytes(uint8_t *out, size_t length);
void prove_number(unsigned index, const char *part, const BIGNUM *number, size_t length);

/* These two use what BoringSSL declares only in its internal C++ headers. */
const char *describe_path(const cb_job *job);
bool derive_pkcs12(const EVP_MD *hash, cb_bytes password, cb_bytes salt, unsigned iterations, bool iv, uint8_t *out,
                   size_t length);

#ifdef __cplusplus
}
#endif
#endif
