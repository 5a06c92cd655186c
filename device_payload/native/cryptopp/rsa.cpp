// RSA.
#include <filters.h>
#include <oaep.h>
#include <pssr.h>
#include <rsa.h>

#include "families.h"
#include "inner_hashes.h"

using namespace CryptoPP;

namespace {

PK_Encryptor *encryptor;
PK_Decryptor *decryptor;
PK_Signer *signer;
PK_Verifier *verifier;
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

bool sign(cb_slot *slot) {
  slot->out.length = signer->SignMessage(generator(), slot->in.data, slot->in.length, slot->out.data);
  return slot->out.length != 0;
}

bool verify(cb_slot *slot) {
  return verifier->VerifyMessage(slot->in.data, slot->in.length, slot->given.data, slot->given.length);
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

template <class Scheme>
void load_cipher(const cb_job *job, BufferedTransformation &der) {
  if (job->operation == CB_ENCRYPT) encryptor = new typename Scheme::Encryptor(der);
  if (job->operation == CB_DECRYPT) decryptor = new typename Scheme::Decryptor(der);
}

template <class Scheme>
void load_signature(const cb_job *job, BufferedTransformation &der) {
  if (job->operation == CB_SIGN) signer = new typename Scheme::Signer(der);
  if (job->operation == CB_VERIFY) verifier = new typename Scheme::Verifier(der);
}

template <class Hash>
void load_key(const cb_job *job) {
  const bool secret = job->operation == CB_DECRYPT || job->operation == CB_SIGN;
  const cb_bytes key = secret ? job->private_der : job->public_der;
  ArraySource der(key.data, key.length, true);
  if (job->padding == CB_OAEP) load_cipher<RSAES<OAEP<Hash>>>(job, der);
  if (job->padding == CB_PSS) load_signature<RSASS<PSS, Hash>>(job, der);
  if (job->padding != CB_PKCS1) return;
  load_cipher<RSAES<PKCS1v15>>(job, der);
  // The library does not know how PKCS #1 names this hash.
  if constexpr (!std::is_same_v<Hash, SHA3_224>) load_signature<RSASS<PKCS1v15, Hash>>(job, der);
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
  with_hash(job->hash, [job](auto named) { load_key<typename decltype(named)::Type>(job); });
  ops->run = encryptor ? encrypt : decryptor ? decrypt : signer ? sign : verifier ? verify : nullptr;
  return ops->run;
}
