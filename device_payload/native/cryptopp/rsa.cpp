// RSA-OAEP and RSA key generation.
#include <filters.h>
#include <oaep.h>
#include <rsa.h>
#include <sha.h>

#include "families.h"

using namespace CryptoPP;

namespace {

PK_Encryptor *encryptor;
PK_Decryptor *decryptor;
RSA::PrivateKey *generated;
unsigned modulus_bits;

bool encrypt(cb_slot *slot) {
  encryptor->Encrypt(generator(), slot->in.data, slot->in.length, slot->out.data);
  slot->out.length = modulus_bits / 8;
  return true;
}

bool decrypt(cb_slot *slot) {
  const DecodingResult result =
      decryptor->Decrypt(generator(), slot->given.data, slot->given.length, slot->out.data);
  slot->out.length = result.messageLength;
  return result.isValidCoding;
}

bool generate(cb_slot *slot) {
  generated[slot->index].Initialize(generator(), modulus_bits, Integer(65537L));
  return true;
}

bool export_key(unsigned index) {
  std::string private_key, public_key;
  StringSink private_sink(private_key), public_sink(public_key);
  generated[index].DEREncodePrivateKey(private_sink);
  generated[index].DEREncodePublicKey(public_sink);
  cb_prove(index, "private", ConstBytePtr(private_key), private_key.size());
  cb_prove(index, "public", ConstBytePtr(public_key), public_key.size());
  return true;
}

template <class Hash>
void load_key(const cb_job *job) {
  using Scheme = RSAES<OAEP<Hash>>;
  if (job->operation == CB_ENCRYPT) {
    ArraySource der(job->public_der.data, job->public_der.length, true);
    encryptor = new typename Scheme::Encryptor(static_cast<BufferedTransformation &>(der));
  } else {
    ArraySource der(job->private_der.data, job->private_der.length, true);
    decryptor = new typename Scheme::Decryptor(static_cast<BufferedTransformation &>(der));
  }
}

}  // namespace

bool open_rsa(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "RSA")) return false;
  generator();
  modulus_bits = job->key_bits;
  ops->path = "Integer";
  if (job->operation == CB_KEYGEN) {
    generated = new RSA::PrivateKey[CB_MAX_POOL];
    ops->run = generate;
    ops->export_key = export_key;
    return true;
  }
  if (cb_is(job->oaep_hash, "SHA-1")) load_key<SHA1>(job);
  if (cb_is(job->oaep_hash, "SHA-256")) load_key<SHA256>(job);
  if (cb_is(job->oaep_hash, "SHA-384")) load_key<SHA384>(job);
  if (cb_is(job->oaep_hash, "SHA-512")) load_key<SHA512>(job);
  ops->run = job->operation == CB_ENCRYPT ? encrypt : decrypt;
  return true;
}
