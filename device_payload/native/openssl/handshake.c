/* The groups of a handshake, with the calls of OpenSSL's own TLS: new keys and contexts for each exchange. */
#include <openssl/core_names.h>
#include <stdio.h>

#include "families.h"

typedef struct {
  EVP_PKEY_CTX *generator;
  EVP_PKEY *keys[CB_HANDSHAKE_KEYS];
} group_state;

/* A hybrid has one of each. */
static group_state curve, kem;

static bool generate(group_state *group, unsigned index, cb_buffer *share) {
  EVP_PKEY_free(group->keys[index]);
  group->keys[index] = NULL;
  return EVP_PKEY_generate(group->generator, &group->keys[index]) > 0 &&
         EVP_PKEY_get_octet_string_param(group->keys[index], OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, share->data,
                                         share->capacity, &share->length);
}

static bool curve_generate(unsigned index, cb_buffer *share) { return generate(&curve, index, share); }

static bool curve_derive(unsigned index, cb_bytes share, cb_buffer *secret) {
  EVP_PKEY *peer = EVP_PKEY_new();
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, curve.keys[index], NULL);
  secret->length = secret->capacity;
  bool succeeded = peer && context && EVP_PKEY_copy_parameters(peer, curve.keys[index]) > 0 &&
                   EVP_PKEY_set1_encoded_public_key(peer, share.data, share.length) > 0 &&
                   EVP_PKEY_derive_init(context) > 0 && EVP_PKEY_derive_set_peer(context, peer) > 0 &&
                   EVP_PKEY_derive(context, secret->data, &secret->length) > 0;
  EVP_PKEY_CTX_free(context);
  EVP_PKEY_free(peer);
  return succeeded;
}

static bool curve_export(unsigned index, cb_buffer *out) {
  const EVP_PKEY *key = curve.keys[index];
  if (!EVP_PKEY_is_a(key, "EC")) {
    return EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PRIV_KEY, out->data, out->capacity, &out->length);
  }
  BIGNUM *scalar = NULL;
  out->length = (size_t)(EVP_PKEY_get_bits(key) + 7) / 8;
  bool succeeded = EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PRIV_KEY, &scalar) &&
                   BN_bn2binpad(scalar, out->data, (int)out->length) > 0;
  BN_free(scalar);
  return succeeded;
}

static bool kem_generate(unsigned index, cb_buffer *share) { return generate(&kem, index, share); }

static bool kem_encapsulate(cb_bytes share, cb_buffer *reply, cb_buffer *secret) {
  EVP_PKEY *peer = EVP_PKEY_new_raw_public_key_ex(NULL, "ML-KEM-768", NULL, share.data, share.length);
  EVP_PKEY_CTX *context = peer ? EVP_PKEY_CTX_new_from_pkey(NULL, peer, NULL) : NULL;
  reply->length = reply->capacity;
  secret->length = secret->capacity;
  bool succeeded = context && EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_encapsulate(context, reply->data, &reply->length, secret->data, &secret->length) > 0;
  EVP_PKEY_CTX_free(context);
  EVP_PKEY_free(peer);
  return succeeded;
}

static bool kem_derive(unsigned index, cb_bytes reply, cb_buffer *secret) {
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, kem.keys[index], NULL);
  secret->length = secret->capacity;
  bool succeeded = context && EVP_PKEY_decapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_decapsulate(context, secret->data, &secret->length, reply.data, reply.length) > 0;
  EVP_PKEY_CTX_free(context);
  return succeeded;
}

static bool kem_export(unsigned index, cb_buffer *out) {
  return EVP_PKEY_get_octet_string_param(kem.keys[index], OSSL_PKEY_PARAM_ML_KEM_SEED, out->data, out->capacity,
                                         &out->length);
}

const cb_group *open_group(const cb_job *job) {
  static const cb_group CURVE = {curve_generate, curve_derive, curve_export, NULL};
  static const cb_group KEM = {kem_generate, kem_derive, kem_export, kem_encapsulate};
  bool is_kem = cb_is(job->algorithm, "ML-KEM-768"), is_nist = cb_is(job->algorithm, "ECDH");
  if (!is_kem && !is_nist && !cb_is(job->algorithm, "X25519")) return NULL;
  EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(NULL, is_nist ? "EC" : job->algorithm, NULL);
  CB_CHECK(generator && EVP_PKEY_keygen_init(generator) > 0);
  if (is_nist) {
    char name[16];
    snprintf(name, sizeof name, "P-%u", job->key_bits);
    CB_CHECK(EVP_PKEY_CTX_set_group_name(generator, name) > 0);
  }
  (is_kem ? &kem : &curve)->generator = generator;
  return is_kem ? &KEM : &CURVE;
}
