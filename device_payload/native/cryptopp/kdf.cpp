// Password hashes and HKDF.
#include <hkdf.h>
#include <pwdbased.h>
#include <scrypt.h>
#include <sha.h>

#include "families.h"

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

bool hkdf(cb_slot *slot) {
  slot->out.length = job->key_bits / 8;
  return HKDF<SHA256>().DeriveKey(slot->out.data, slot->out.length, slot->key.data, slot->key.length, slot->nonce.data,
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
    ops->run = cb_is(job->algorithm, "HKDF") ? hkdf : pbkdf2<SHA256>;
    set_path(ops, SHA256().AlgorithmProvider());
  } else if (cb_is(job->algorithm, "PBKDF2-SHA512")) {
    ops->run = pbkdf2<SHA512>;
    set_path(ops, SHA512().AlgorithmProvider());
  } else if (cb_is(job->algorithm, "scrypt")) {
    ops->run = scrypt;
    set_path(ops, "C++, one thread");
  }
  return ops->run;
}
