/* Generating keys, and DH keys from their numbers. */
#include <openssl/core_names.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>

#include "families.h"

enum { MAX_PART_BYTES = 4096 };

static EVP_PKEY_CTX *context;
static EVP_PKEY *generated[CB_MAX_POOL];

EVP_PKEY *new_dh_key(const cb_job *job, cb_bytes private_value, cb_bytes public_value) {
  struct {
    const char *name;
    cb_bytes bytes;
    BIGNUM *number;
  } parts[] = {
      {OSSL_PKEY_PARAM_FFC_P, job->dh_p, NULL},      {OSSL_PKEY_PARAM_FFC_G, job->dh_g, NULL},
      {OSSL_PKEY_PARAM_FFC_Q, job->dh_q, NULL},      {OSSL_PKEY_PARAM_PRIV_KEY, private_value, NULL},
      {OSSL_PKEY_PARAM_PUB_KEY, public_value, NULL},
  };
  const size_t count = sizeof parts / sizeof *parts;
  OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
  for (size_t i = 0; i < count; i++) {
    if (!parts[i].bytes.data) continue;
    CB_CHECK(parts[i].number = BN_bin2bn(parts[i].bytes.data, (int)parts[i].bytes.length, NULL));
    CB_CHECK(builder && OSSL_PARAM_BLD_push_BN(builder, parts[i].name, parts[i].number));
  }
  OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(builder);
  EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(NULL, "DHX", NULL);
  EVP_PKEY *key = NULL;
  CB_CHECK(params && maker && EVP_PKEY_fromdata_init(maker) > 0);
  CB_CHECK(EVP_PKEY_fromdata(maker, &key, EVP_PKEY_KEYPAIR, params) > 0);
  EVP_PKEY_CTX_free(maker);
  OSSL_PARAM_free(params);
  OSSL_PARAM_BLD_free(builder);
  for (size_t i = 0; i < count; i++) BN_free(parts[i].number);
  return key;
}

static bool generate(cb_slot *slot) {
  EVP_PKEY_free(generated[slot->index]);
  generated[slot->index] = NULL;
  return EVP_PKEY_generate(context, &generated[slot->index]) > 0;
}

static void prove_der(unsigned index, const char *part, int (*encode)(const EVP_PKEY *, uint8_t **)) {
  uint8_t *der = NULL;
  int length = encode(generated[index], &der);
  CB_CHECK(length > 0);
  cb_prove(index, part, der, (size_t)length);
  OPENSSL_free(der);
}

static void prove_number(unsigned index, const char *part, const char *name) {
  uint8_t bytes[MAX_PART_BYTES];
  BIGNUM *number = NULL;
  int length = (EVP_PKEY_get_bits(generated[index]) + 7) / 8;
  CB_CHECK(length <= MAX_PART_BYTES && EVP_PKEY_get_bn_param(generated[index], name, &number));
  CB_CHECK(BN_bn2binpad(number, bytes, length) == length);
  cb_prove(index, part, bytes, (size_t)length);
  BN_free(number);
}

static void prove_octets(unsigned index, const char *part, const char *name) {
  uint8_t bytes[MAX_PART_BYTES];
  size_t length;
  CB_CHECK(EVP_PKEY_get_octet_string_param(generated[index], name, bytes, sizeof bytes, &length));
  cb_prove(index, part, bytes, length);
}

static bool export_key(unsigned index) {
  const EVP_PKEY *key = generated[index];
  if (EVP_PKEY_is_a(key, "RSA")) {
    prove_der(index, "private", i2d_PrivateKey);
    prove_der(index, "public", i2d_PublicKey);
    return true;
  }
  bool dh = EVP_PKEY_is_a(key, "DHX");
  bool seeded = cb_starts(EVP_PKEY_get0_type_name(key), "ML-");
  const char *secret = seeded ? OSSL_PKEY_PARAM_ML_KEM_SEED : OSSL_PKEY_PARAM_PRIV_KEY; /* ML-DSA's too */
  (dh || EVP_PKEY_is_a(key, "EC") ? prove_number : prove_octets)(index, "private", secret);
  (dh ? prove_number : prove_octets)(index, "public", OSSL_PKEY_PARAM_PUB_KEY);
  return true;
}

void open_keygen(const cb_job *job, const char *type, cb_ops *ops) {
  const cb_bytes none = {NULL, 0};
  EVP_PKEY *group = cb_is(type, "DHX") ? new_dh_key(job, none, none) : NULL;
  context = group ? EVP_PKEY_CTX_new_from_pkey(NULL, group, NULL) : EVP_PKEY_CTX_new_from_name(NULL, type, NULL);
  EVP_PKEY_free(group);
  CB_CHECK(context && EVP_PKEY_keygen_init(context) > 0);
  if (cb_is(type, "RSA")) CB_CHECK(EVP_PKEY_CTX_set_rsa_keygen_bits(context, (int)job->key_bits) > 0);
  if (cb_is(type, "EC")) CB_CHECK(EVP_PKEY_CTX_set_group_name(context, job->curve) > 0);
  *ops = (cb_ops){.run = generate, .export_key = export_key};
}
