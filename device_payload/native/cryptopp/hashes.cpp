// Hashes and HMAC.
#include <blake2.h>
#include <hmac.h>
#include <md5.h>
#include <sha.h>
#include <sha3.h>

#include "families.h"

using namespace CryptoPP;

namespace {

HashTransformation *hash;
HMAC<SHA256> *hmac;
size_t output_bytes;

bool digest(cb_slot *slot) {
  hash->CalculateDigest(slot->out.data, slot->in.data, slot->in.length);
  slot->out.length = output_bytes;
  return true;
}

bool set_key(cb_operation, cb_bytes key, cb_bytes) {
  hmac->SetKey(key.data, key.length);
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
  if (cb_is(job->algorithm, "MD5")) hash = new Weak::MD5;
  if (cb_is(job->algorithm, "SHA-256")) hash = new SHA256;
  if (cb_is(job->algorithm, "SHA-512")) hash = new SHA512;
  if (cb_is(job->algorithm, "SHA3-256")) hash = new SHA3_256;
  if (cb_is(job->algorithm, "BLAKE2b")) hash = new BLAKE2b;
  if (cb_is(job->algorithm, "HMAC")) hash = hmac = new HMAC<SHA256>;
  if (!hash) return false;
  output_bytes = hash->DigestSize();
  if (hmac) ops->set_key = set_key;
  ops->run = digest;
  ops->begin = begin;
  ops->update = update;
  ops->finish = finish;
  set_path(ops, hash->AlgorithmProvider());
  return true;
}
