// DH, ECDH and X25519, which share one interface in Crypto++.
#include <dh.h>
#include <eccrypto.h>
#include <oids.h>
#include <xed25519.h>

#include <algorithm>

#include "families.h"

using namespace CryptoPP;

namespace {

constexpr size_t LONGEST_KEY_BYTES = 512;

SimpleKeyAgreementDomain *domain;
byte private_keys[CB_HANDSHAKE_KEYS][LONGEST_KEY_BYTES], public_keys[CB_MAX_POOL][LONGEST_KEY_BYTES];
size_t secret_bytes;

// The peers were validated beforehand.
bool agree(cb_slot *slot) {
  slot->out.length = secret_bytes;
  return domain->Agree(slot->out.data, private_keys[0], public_keys[slot->index], false);
}

bool generate(cb_slot *slot) {
  domain->GenerateKeyPair(generator(), private_keys[slot->index], public_keys[slot->index]);
  return true;
}

bool export_key(unsigned index) {
  cb_prove(index, "private", private_keys[index], domain->PrivateKeyLength());
  cb_prove(index, "public", public_keys[index], domain->PublicKeyLength());
  return true;
}

bool generate_share(unsigned index, cb_buffer *share) {
  domain->GenerateKeyPair(generator(), private_keys[index], share->data);
  share->length = domain->PublicKeyLength();
  return true;
}

bool derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  secret->length = domain->AgreedValueLength();
  return domain->Agree(secret->data, private_keys[index], peer.data, true);
}

bool export_private(unsigned index, cb_buffer *out) {
  std::copy_n(private_keys[index], out->length = domain->PrivateKeyLength(), out->data);
  return true;
}

const cb_group *open_group(const cb_job *) {
  static const cb_group GROUP = {generate_share, derive, export_private, nullptr};
  return &GROUP;
}

// The interface takes numbers of a fixed width.
void widen(cb_bytes number, byte *into, size_t width) {
  while (number.length > width && !*number.data) number = {number.data + 1, number.length - 1};
  CB_CHECK(number.length <= width);
  std::copy_n(number.data, number.length, into + width - number.length);
}

Integer integer(cb_bytes number) { return Integer(number.data, number.length); }

}  // namespace

OID curve_of(const cb_job *job) {
  if (cb_is(job->curve, "P-256")) return ASN1::secp256r1();
  if (cb_is(job->curve, "P-384")) return ASN1::secp384r1();
  if (cb_is(job->curve, "P-521")) return ASN1::secp521r1();
  if (cb_is(job->curve, "secp256k1")) return ASN1::secp256k1();
  cb_lacks(job);
}

bool open_agreement(const cb_job *job, cb_ops *ops) {
  const bool ecdsa_keys = cb_is(job->algorithm, "ECDSA") && job->operation == CB_KEYGEN;
  if (cb_is(job->algorithm, "DH")) domain = new DH(integer(job->dh_p), integer(job->dh_q), integer(job->dh_g));
  if (cb_is(job->algorithm, "ECDH") || ecdsa_keys) domain = new ECDH<ECP>::Domain(curve_of(job));
  if (cb_is(job->algorithm, "X25519")) domain = new x25519;
  if (!domain) return false;
  if (domain->PublicKeyLength() > LONGEST_KEY_BYTES) cb_lacks(job);
  ops->path = cb_is(job->algorithm, "X25519") ? "Donna" : "Integer";
  if (job->operation == CB_KEYGEN) {
    generator();
    if (domain->GetMaterial().SupportsPrecomputation()) domain->AccessMaterial().Precompute(PRECOMPUTED_POINTS);
    ops->run = generate;
    ops->export_key = export_key;
    ops->open_group = open_group;
    return true;
  }
  secret_bytes = domain->AgreedValueLength();
  widen(job->private_raw, private_keys[0], domain->PrivateKeyLength());
  for (unsigned index = 0; index < job->pool; index++) {
    byte secret[LONGEST_KEY_BYTES];
    widen(job->peer[index], public_keys[index], domain->PublicKeyLength());
    CB_CHECK(domain->Agree(secret, private_keys[0], public_keys[index], true));
  }
  ops->run = agree;
  return true;
}
