// Password hashes and HKDF.
#include <hkdf.h>
#include <pwdbased.h>
#include <scrypt.h>

#include "families.h"
#include "inner_hashes.h"

using namespace CryptoPP;

namespace {

const cb_job *job;

template <class Hash>
bool pbkdf2(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  const size_t done = PKCS5_PBKDF2_HMAC<Hash>().DeriveKey(slot->out.data, slot->out.length, 0, slot->key.data,
                                                          slot->key.length, slot->nonce.data, slot->nonce.length,
                                                          job->iterations);
  return done == job->iterations;
}

template <class Hash>
bool hkdf(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return HKDF<Hash>().DeriveKey(slot->out.data, slot->out.length, slot->key.data, slot->key.length, slot->nonce.data,
                                  slot->nonce.length, nullptr, 0);
}

bool scrypt(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return Scrypt().DeriveKey(slot->out.data, slot->out.length, slot->key.data, slot->key.length, slot->nonce.data,
                            slot->nonce.length, job->memory / CB_SCRYPT_BLOCK_BYTES, CB_SCRYPT_R, job->lanes);
}

}  // namespace

bool open_kdf(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (cb_is(job->algorithm, "PBKDF2") || cb_is(job->algorithm, "HKDF")) {
    with_hash(job->hash, [ops](auto named) {
      using Hash = typename decltype(named)::Type;
      ops->run = cb_is(job->algorithm, "HKDF") ? hkdf<Hash> : pbkdf2<Hash>;
      set_path(ops, Hash().AlgorithmProvider());
    });
  } else if (cb_is(job->algorithm, "scrypt")) {
    ops->run = scrypt;
    set_path(ops, "C++, one thread");
  }
  return ops->run;
}
