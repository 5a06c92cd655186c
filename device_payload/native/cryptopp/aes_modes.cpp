// AES-CCM and AES-XTS, which take only whole messages.
#include <aes.h>
#include <ccm.h>
#include <xts.h>

#include "families.h"

using namespace CryptoPP;

namespace {

SimpleKeyingInterface *keying[2];
AuthenticatedSymmetricCipher *ccm[2];
SymmetricCipher *xts[2];
cb_bytes aad;

bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  keying[direction]->SetKeyWithIV(key.data, key.length, nonce.data, nonce.length);
  return true;
}

bool seal(cb_slot *s) {
  s->out.length = s->in.length + CB_TAG_BYTES;
  ccm[CB_ENCRYPT]->EncryptAndAuthenticate(s->out.data, s->out.data + s->in.length, CB_TAG_BYTES, s->nonce.data,
                                          static_cast<int>(s->nonce.length), aad.data, aad.length, s->in.data,
                                          s->in.length);
  return true;
}

bool unseal(cb_slot *s) {
  if (s->in.length < CB_TAG_BYTES) return false;
  const size_t length = s->out.length = s->in.length - CB_TAG_BYTES;
  return ccm[CB_DECRYPT]->DecryptAndVerify(s->out.data, s->in.data + length, CB_TAG_BYTES, s->nonce.data,
                                           static_cast<int>(s->nonce.length), aad.data, aad.length, s->in.data, length);
}

template <cb_operation direction>
bool sector(cb_slot *s) {
  xts[direction]->Resynchronize(s->nonce.data, static_cast<int>(s->nonce.length));
  // ProcessLastBlock goes wrong if it gets more than a block and a part of one.
  const size_t part = s->in.length % AES::BLOCKSIZE, last = part ? AES::BLOCKSIZE + part : 0;
  if (s->in.length < last) return false;
  const size_t head = s->in.length - last;
  if (head) xts[direction]->ProcessData(s->out.data, s->in.data, head);
  if (last) xts[direction]->ProcessLastBlock(s->out.data + head, last, s->in.data + head, last);
  s->out.length = s->in.length;
  return true;
}

}  // namespace

bool open_aes_mode(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "AES")) return false;
  if (cb_is(job->mode, "CCM")) {
    keying[CB_ENCRYPT] = ccm[CB_ENCRYPT] = new CCM<AES, CB_TAG_BYTES>::Encryption;
    keying[CB_DECRYPT] = ccm[CB_DECRYPT] = new CCM<AES, CB_TAG_BYTES>::Decryption;
    ops->encrypt = seal;
    ops->decrypt = unseal;
    ops->aead = true;
  } else if (cb_is(job->mode, "XTS")) {
    keying[CB_ENCRYPT] = xts[CB_ENCRYPT] = new XTS<AES>::Encryption;
    keying[CB_DECRYPT] = xts[CB_DECRYPT] = new XTS<AES>::Decryption;
    ops->encrypt = sector<CB_ENCRYPT>;
    ops->decrypt = sector<CB_DECRYPT>;
  } else {
    return false;
  }
  aad = job->aad;
  ops->set_key = set_key;
  set_path(ops, AES::Encryption().AlgorithmProvider());
  return true;
}
