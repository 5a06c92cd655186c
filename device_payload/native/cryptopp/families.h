// The families of the Crypto++ adapter. Each `open_` function returns false for another family's algorithm.
#ifndef CB_CRYPTOPP_FAMILIES_H
#define CB_CRYPTOPP_FAMILIES_H

#include <cryptlib.h>

#include <string>

#include "adapter.h"

namespace CryptoPP {
class OID;
}

// For the table of multiples of a group's generator, as in the library's own benchmark.
constexpr unsigned PRECOMPUTED_POINTS = 16;

bool open_cipher(const cb_job *job, cb_ops *ops);
bool open_aes_mode(const cb_job *job, cb_ops *ops);
bool open_pbe(const cb_job *job, cb_ops *ops);
bool open_hash(const cb_job *job, cb_ops *ops);
bool open_kdf(const cb_job *job, cb_ops *ops);
bool open_rsa(const cb_job *job, cb_ops *ops);
bool open_agreement(const cb_job *job, cb_ops *ops);
bool open_signature(const cb_job *job, cb_ops *ops);

// Opens `algorithm` in `mode` with keys of `key_bytes`, whatever the job's own algorithm is.
bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, size_t key_bytes, cb_ops *ops);
// NULL if there is no block cipher of that name.
CryptoPP::BlockCipher *new_block_cipher(const char *algorithm, size_t key_bytes, bool forward);

// Seeded on first use, which a family makes sure is in its `open_` function.
CryptoPP::RandomNumberGenerator &generator();
void set_path(cb_ops *ops, const std::string &path);
bool has_clmul();
CryptoPP::OID curve_of(const cb_job *job);

#endif
