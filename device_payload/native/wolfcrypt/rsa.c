/* RSA-OAEP and RSA key generation. */
#include "families.h"

#include <wolfssl/wolfcrypt/asn_public.h>
#include <wolfssl/wolfcrypt/rsa.h>

static RsaKey keys[CB_MAX_POOL];
static int modulus_bits, mask;
static enum wc_HashType digest;

static bool encrypt_whole(cb_slot *s) {
  const int length = wc_RsaPublicEncrypt_ex(s->in.data, s->in.length, s->out.data, modulus_bits / 8, keys,
                                            &generator, WC_RSA_OAEP_PAD, digest, mask, NULL, 0);
  s->out.length = length < 0 ? 0 : length;
  return length >= 0;
}

static bool decrypt_whole(cb_slot *s) {
  const int length = wc_RsaPrivateDecrypt_ex(s->given.data, s->given.length, s->out.data, modulus_bits / 8, keys,
                                             WC_RSA_OAEP_PAD, digest, mask, NULL, 0);
  s->out.length = length < 0 ? 0 : length;
  return length >= 0;
}

static bool generate(cb_slot *slot) {
  RsaKey *key = &keys[slot->index];
  return wc_FreeRsaKey(key) == 0 && wc_InitRsaKey(key, NULL) == 0 &&
         wc_MakeRsaKey(key, modulus_bits, WC_RSA_EXPONENT, &generator) == 0;
}

static bool export_key(unsigned index) {
  byte der[4096];
  int length = wc_RsaKeyToDer(&keys[index], der, sizeof der);
  if (length < 0) return false;
  cb_prove(index, "private", der, length);
  length = wc_RsaKeyToPublicDer_ex(&keys[index], der, sizeof der, /*with_header=*/0);
  if (length < 0) return false;
  cb_prove(index, "public", der, length);
  return true;
}

bool open_rsa(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "RSA")) return false;
  for (unsigned i = 0; i < CB_MAX_POOL; i++) CB_CHECK(wc_InitRsaKey(&keys[i], NULL) == 0);
  modulus_bits = job->key_bits;
  ops->path = "SP assembly";
  if (job->operation == CB_KEYGEN) {
    ops->run = generate;
    ops->export_key = export_key;
    return true;
  }
  word32 at = 0;
  if (job->operation == CB_ENCRYPT) {
    CB_CHECK(wc_RsaPublicKeyDecode(job->public_raw.data, &at, keys, job->public_raw.length) == 0);
  } else {
    CB_CHECK(wc_RsaPrivateKeyDecode(job->private_raw.data, &at, keys, job->private_raw.length) == 0);
  }
  CB_CHECK(wc_RsaSetRNG(keys, &generator) == 0);
  digest = find_digest(job->oaep_hash);
  mask = wc_hash2mgf(digest);
  ops->run = job->operation == CB_ENCRYPT ? encrypt_whole : decrypt_whole;
  return true;
}
