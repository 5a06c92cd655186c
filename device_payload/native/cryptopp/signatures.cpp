// ECDSA and Ed25519. An ECDSA key pair is made as for ECDH, in agreement.cpp.
#include <dsa.h>
#include <eccrypto.h>
#include <xed25519.h>

#include "families.h"
#include "inner_hashes.h"

using namespace CryptoPP;

namespace {

constexpr size_t LONGEST_SIGNATURE_BYTES = 2 * 66;
constexpr size_t ED25519_KEY_BYTES = 32;

PK_Signer *signer;
PK_Verifier *verifier;
ed25519PrivateKey *generated;

bool sign(cb_slot *slot) {
  slot->out.length = signer->SignMessage(generator(), slot->in.data, slot->in.length, slot->out.data);
  return slot->out.length != 0;
}

bool verify(cb_slot *slot) {
  return slot->given.length == verifier->SignatureLength() &&
         verifier->VerifyMessage(slot->in.data, slot->in.length, slot->given.data, slot->given.length);
}

// Crypto++'s ECDSA works on the bare pair of numbers, and the protocol on DER.
bool sign_der(cb_slot *slot) {
  byte pair[LONGEST_SIGNATURE_BYTES];
  const size_t length = signer->SignMessage(generator(), slot->in.data, slot->in.length, pair);
  slot->out.length =
      DSAConvertSignatureFormat(slot->out.data, slot->out.capacity, DSA_DER, pair, length, DSA_P1363);
  return length != 0;
}

bool verify_der(cb_slot *slot) {
  byte pair[LONGEST_SIGNATURE_BYTES];
  const size_t length = verifier->SignatureLength();
  try {
    DSAConvertSignatureFormat(pair, length, DSA_P1363, slot->given.data, slot->given.length, DSA_DER);
  } catch (const BERDecodeErr &) {
    return false;
  }
  return verifier->VerifyMessage(slot->in.data, slot->in.length, pair, length);
}

bool generate(cb_slot *slot) {
  generated[slot->index].GenerateRandom(generator(), g_nullNameValuePairs);
  return true;
}

bool export_key(unsigned index) {
  cb_prove(index, "private", generated[index].GetPrivateKeyBytePtr(), ED25519_KEY_BYTES);
  cb_prove(index, "public", generated[index].GetPublicKeyBytePtr(), ED25519_KEY_BYTES);
  return true;
}

template <class Hash>
void open_ecdsa(const cb_job *job, cb_ops *ops) {
  using Scheme = ECDSA<ECP, Hash>;
  const DL_GroupParameters_EC<ECP> curve(curve_of(job));
  if (job->operation == CB_SIGN) {
    auto *ecdsa = new typename Scheme::Signer;
    signer = ecdsa;
    ecdsa->AccessKey().Initialize(curve, Integer(job->private_raw.data, job->private_raw.length));
    ecdsa->AccessKey().AccessGroupParameters().Precompute(PRECOMPUTED_POINTS);
  } else {
    auto *ecdsa = new typename Scheme::Verifier;
    verifier = ecdsa;
    ECP::Point point;
    CB_CHECK(curve.GetCurve().DecodePoint(point, job->public_raw.data, job->public_raw.length));
    ecdsa->AccessKey().Initialize(curve, point);
    ecdsa->AccessKey().AccessGroupParameters().Precompute(PRECOMPUTED_POINTS);
  }
  ops->run = signer ? sign_der : verify_der;
  ops->path = "Integer";
}

void open_ed25519(const cb_job *job, cb_ops *ops) {
  if (job->operation == CB_KEYGEN) {
    generated = new ed25519PrivateKey[CB_MAX_POOL];
    ops->run = generate;
    ops->export_key = export_key;
  } else if (job->operation == CB_SIGN) {
    CB_CHECK(job->private_raw.length == ED25519_KEY_BYTES);
    signer = new ed25519Signer(job->private_raw.data);
    ops->run = sign;
  } else {
    CB_CHECK(job->public_raw.length == ED25519_KEY_BYTES);
    verifier = new ed25519Verifier(job->public_raw.data);
    ops->run = verify;
  }
  ops->path = "Donna";
}

}  // namespace

bool open_signature(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "Ed25519")) {
    open_ed25519(job, ops);
  } else if (!cb_is(job->algorithm, "ECDSA")) {
    return false;
  } else if (!with_hash(job->hash, [&](auto named) { open_ecdsa<typename decltype(named)::Type>(job, ops); })) {
    return false;
  }
  generator();
  return true;
}
