/* RSA. */
#include "families.h"

#include <mbedtls/rsa.h>
#include <rsa_internal.h> /* PKCS #1 DER, without the PK layer */

static mbedtls_rsa_context keys[CB_MAX_POOL];
static unsigned modulus_bits;
static const mbedtls_md_info_t *digest;

static bool encrypt_whole(cb_slot *s) {
  s->out.length = modulus_bits / 8;
  return mbedtls_rsa_pkcs1_encrypt(keys, GENERATOR, s->in.length, s->in.data, s->out.data) == 0;
}

static bool decrypt_whole(cb_slot *s) {
  return s->given.length == modulus_bits / 8 &&
         mbedtls_rsa_pkcs1_decrypt(keys, GENERATOR, &s->out.length, s->given.data, s->out.data, s->out.capacity) == 0;
}

static bool sign(cb_slot *s) {
  uint8_t hash[MBEDTLS_MD_MAX_SIZE];
  s->out.length = modulus_bits / 8;
  return mbedtls_md(digest, s->in.data, s->in.length, hash) == 0 &&
         mbedtls_rsa_pkcs1_sign(keys, GENERATOR, mbedtls_md_get_type(digest), mbedtls_md_get_size(digest), hash,
                                s->out.data) == 0;
}

static bool verify(cb_slot *s) {
  uint8_t hash[MBEDTLS_MD_MAX_SIZE];
  return s->given.length == modulus_bits / 8 && mbedtls_md(digest, s->in.data, s->in.length, hash) == 0 &&
         mbedtls_rsa_pkcs1_verify(keys, mbedtls_md_get_type(digest), mbedtls_md_get_size(digest), hash,
                                  s->given.data) == 0;
}

static bool generate(cb_slot *slot) {
  mbedtls_rsa_context *key = &keys[slot->index];
  mbedtls_rsa_free(key);
  mbedtls_rsa_init(key);
  return mbedtls_rsa_gen_key(key, GENERATOR, modulus_bits, 65537) == 0;
}

static bool export_key(unsigned index) {
  /* The library writes DER backwards, from the buffer's end. */
  uint8_t der[4096], *const end = der + sizeof der, *start = end;
  if (mbedtls_rsa_write_key(&keys[index], der, &start) < 0) return false;
  cb_prove(index, "private", start, end - start);
  start = end;
  if (mbedtls_rsa_write_pubkey(&keys[index], der, &start) < 0) return false;
  cb_prove(index, "public", start, end - start);
  return true;
}

bool open_rsa(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "RSA")) return false;
  for (unsigned i = 0; i < CB_MAX_POOL; i++) mbedtls_rsa_init(&keys[i]);
  modulus_bits = job->key_bits;
  ops->path = "bignum";
  if (job->operation == CB_KEYGEN) {
    ops->run = generate;
    ops->export_key = export_key;
    return true;
  }
  if (job->operation == CB_ENCRYPT || job->operation == CB_VERIFY) {
    CB_CHECK(mbedtls_rsa_parse_pubkey(keys, job->public_raw.data, job->public_raw.length) == 0);
  } else {
    CB_CHECK(mbedtls_rsa_parse_key(keys, job->private_raw.data, job->private_raw.length) == 0);
  }
  CB_CHECK(mbedtls_rsa_get_bitlen(keys) == modulus_bits);
  digest = mbedtls_md_info_from_type(inner_digest(job));
  const int version = job->padding == CB_PKCS1 ? MBEDTLS_RSA_PKCS_V15 : MBEDTLS_RSA_PKCS_V21;
  CB_CHECK(mbedtls_rsa_set_padding(keys, version, mbedtls_md_get_type(digest)) == 0);
  bool (*const runs[CB_DECAPSULATE + 1])(cb_slot *) = {
      [CB_ENCRYPT] = encrypt_whole, [CB_DECRYPT] = decrypt_whole, [CB_SIGN] = sign, [CB_VERIFY] = verify};
  ops->run = runs[job->operation];
  return true;
}
