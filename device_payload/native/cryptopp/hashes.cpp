// Hashes and MACs.
#include <aes.h>
#include <blake2.h>
#include <cmac.h>
#include <hmac.h>

#include "families.h"
#include "inner_hashes.h"

using namespace CryptoPP;

namespace {

HashTransformation *hash;
MessageAuthenticationCode *mac;
size_t output_bytes;

bool digest(cb_slot *slot) {
  hash->CalculateDigest(slot->out.data, slot->in.data, slot->in.length);
  slot->out.length = output_bytes;
  return true;
}

bool set_key(cb_operation, cb_bytes key, cb_bytes) {
  mac->SetKey(key.data, key.length);
  return true;
}

bool begin(cb_operation, cb_bytes) {
  hash->Restart();
  return true;
}

bool update(cb_operation, cb_bytes in, cb_buffer *out) {
  hash->Update(in.data, in.length);
  out->length = 0;
  return true;
}

bool finish(cb_operation, cb_bytes, cb_buffer *out) {
  hash->Final(out->data);
  out->length = output_bytes;
  return true;
}

}  // namespace

bool open_hash(const cb_job *job, cb_ops *ops) {
  with_hash(job->algorithm, [](auto named) { hash = new typename decltype(named)::Type; });
  if (cb_is(job->algorithm, "BLAKE2b")) hash = new BLAKE2b;
  if (cb_is(job->algorithm, "AES-CMAC")) hash = mac = new CMAC<AES>;
  if (cb_is(job->algorithm, "HMAC")) {
    with_hash(job->hash, [](auto named) { hash = mac = new HMAC<typename decltype(named)::Type>; });
  }
  if (!hash) return false;
  output_bytes = hash->DigestSize();
  if (mac) ops->set_key = set_key;
  ops->run = digest;
  ops->begin = begin;
  ops->update = update;
  ops->finish = finish;
  set_path(ops, hash->AlgorithmProvider());
  return true;
}
