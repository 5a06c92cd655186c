/* RSA. */
#include "families.h"

#include <string.h>
#include <wolfssl/wolfcrypt/asn_public.h>
#include <wolfssl/wolfcrypt/rsa.h>

enum { MAX_DIGEST_INFO_BYTES = 128 };

static RsaKey keys[CB_MAX_POOL];
static int modulus_bits, mask, padding;
static word32 digest_bytes;
static enum wc_HashType digest;

static bool encrypt_whole(cb_slot *s) {
  const int length = wc_RsaPublicEncrypt_ex(s->in.data, s->in.length, s->out.data, modulus_bits / 8, keys,
                                            &generator, padding, digest, mask, NULL, 0);
  s->out.length = length < 0 ? 0 : length;
  return length >= 0;
}

static bool decrypt_whole(cb_slot *s) {
  const int length = wc_RsaPrivateDecrypt_ex(s->given.data, s->given.length, s->out.data, modulus_bits / 8, keys,
                                             padding, digest, mask, NULL, 0);
  s->out.length = length < 0 ? 0 : length;
  return length >= 0;
}

/* What a signature covers: the message's hash, which PKCS #1 wraps in DER. Gives the length, or 0. */
static word32 signed_bytes(cb_bytes message, byte out[MAX_DIGEST_INFO_BYTES]) {
  byte hash[WC_MAX_DIGEST_SIZE];
  const bool pss = padding == WC_RSA_PSS_PAD;
  if (wc_Hash(digest, message.data, message.length, pss ? out : hash, digest_bytes)) return 0;
  return pss ? digest_bytes : wc_EncodeSignature(out, hash, digest_bytes, wc_HashGetOID(digest));
}

static bool sign(cb_slot *s) {
  byte in[MAX_DIGEST_INFO_BYTES];
  const word32 in_bytes = signed_bytes(s->in, in), room = modulus_bits / 8;
  const int length = padding == WC_RSA_PSS_PAD
                         ? wc_RsaPSS_Sign(in, in_bytes, s->out.data, room, digest, mask, keys, &generator)
                         : wc_RsaSSL_Sign(in, in_bytes, s->out.data, room, keys, &generator);
  s->out.length = length < 0 ? 0 : length;
  return length > 0;
}

static bool verify(cb_slot *s) {
  byte in[MAX_DIGEST_INFO_BYTES], opened[RSA_MAX_SIZE / 8];
  const word32 in_bytes = signed_bytes(s->in, in);
  const cb_bytes given = s->given;
  if (padding == WC_RSA_PSS_PAD) {
    return wc_RsaPSS_VerifyCheck(given.data, given.length, opened, sizeof opened, in, in_bytes, digest, mask, keys) > 0;
  }
  return in_bytes && wc_RsaSSL_Verify(given.data, given.length, opened, sizeof opened, keys) == (int)in_bytes &&
         memcmp(opened, in, in_bytes) == 0;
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
  if (job->operation == CB_ENCRYPT || job->operation == CB_VERIFY) {
    CB_CHECK(wc_RsaPublicKeyDecode(job->public_raw.data, &at, keys, job->public_raw.length) == 0);
  } else {
    CB_CHECK(wc_RsaPrivateKeyDecode(job->private_raw.data, &at, keys, job->private_raw.length) == 0);
  }
  CB_CHECK(wc_RsaSetRNG(keys, &generator) == 0);
  digest = inner_digest(job);
  digest_bytes = wc_HashGetDigestSize(digest);
  mask = wc_hash2mgf(digest);
  padding = job->padding == CB_OAEP ? WC_RSA_OAEP_PAD : job->padding == CB_PSS ? WC_RSA_PSS_PAD : WC_RSA_PKCSV15_PAD;
  if (job->padding != CB_PKCS1 && mask == WC_MGF1NONE) cb_lacks(job);
  bool (*const runs[CB_DECAPSULATE + 1])(cb_slot *) = {
      [CB_ENCRYPT] = encrypt_whole, [CB_DECRYPT] = decrypt_whole, [CB_SIGN] = sign, [CB_VERIFY] = verify};
  ops->run = runs[job->operation];
  return true;
}
