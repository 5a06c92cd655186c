/* RSA, agreement, signatures and ML-KEM, through an EVP_PKEY_CTX that is set up beforehand. */
#include <openssl/dh.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "families.h"

static const struct {
  const char *algorithm, *type;
} TYPES[] = {
    {"RSA", "RSA"},
    {"DH", "DHX"},
    {"ECDH", "EC"},
    {"ECDSA", "EC"},
    {"X25519", "X25519"},
    {"Ed25519", "ED25519"},
};

static EVP_PKEY_CTX *context, *agreements[CB_MAX_POOL];
static EVP_MD *hash;             /* Of ECDSA's or RSA's signatures */
static EVP_SIGNATURE *signature; /* Of a scheme that takes the message itself */

static bool encrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_encrypt(context, slot->out.data, &slot->out.length, slot->in.data, slot->in.length) > 0;
}

static bool decrypt(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_decrypt(context, slot->out.data, &slot->out.length, slot->given.data, slot->given.length) > 0;
}

static bool agree(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_derive(agreements[slot->index], slot->out.data, &slot->out.length) > 0;
}

static bool hash_message(cb_bytes *message) {
  static uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned length = 0;
  bool succeeded = EVP_Digest(message->data, message->length, digest, &length, hash, NULL);
  *message = (cb_bytes){digest, length};
  return succeeded;
}

/* A context that takes the message itself must be initialised for each one. */
static bool sign(cb_slot *slot) {
  cb_bytes in = slot->in;
  slot->out.length = slot->out.capacity;
  return (hash ? hash_message(&in) : EVP_PKEY_sign_message_init(context, signature, NULL) > 0) &&
         EVP_PKEY_sign(context, slot->out.data, &slot->out.length, in.data, in.length) > 0;
}

static bool verify(cb_slot *slot) {
  cb_bytes in = slot->in;
  return (hash ? hash_message(&in) : EVP_PKEY_verify_message_init(context, signature, NULL) > 0) &&
         EVP_PKEY_verify(context, slot->given.data, slot->given.length, in.data, in.length) == 1;
}

static bool encapsulate(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  slot->extra.length = slot->extra.capacity;
  return EVP_PKEY_encapsulate(context, slot->extra.data, &slot->extra.length, slot->out.data, &slot->out.length) >
         0;
}

static bool decapsulate(cb_slot *slot) {
  slot->out.length = slot->out.capacity;
  return EVP_PKEY_decapsulate(context, slot->out.data, &slot->out.length, slot->given.data, slot->given.length) > 0;
}

static EVP_PKEY *private_key(cb_bytes der) { return d2i_AutoPrivateKey(NULL, &der.data, (long)der.length); }

static EVP_PKEY *public_key(cb_bytes der) { return d2i_PUBKEY(NULL, &der.data, (long)der.length); }

/* Takes over `key`. */
static EVP_PKEY_CTX *new_context(EVP_PKEY *key, const char *type) {
  if (!key || !EVP_PKEY_is_a(key, type)) cb_fail("the job's key is not one of %s", type);
  EVP_PKEY_CTX *made = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
  CB_CHECK(made);
  EVP_PKEY_free(key);
  return made;
}

static void open_agreement(const cb_job *job, const char *type) {
  bool dh = cb_is(job->algorithm, "DH");
  const cb_bytes none = {NULL, 0};
  for (unsigned s = 0; s < job->pool; s++) {
    EVP_PKEY *peer = dh ? new_dh_key(job, none, job->peer[s]) : public_key(job->peer_der[s]);
    agreements[s] = new_context(dh ? new_dh_key(job, job->private_raw, none) : private_key(job->private_der), type);
    CB_CHECK(peer && EVP_PKEY_derive_init(agreements[s]) > 0 && EVP_PKEY_derive_set_peer(agreements[s], peer) > 0);
    if (dh) CB_CHECK(EVP_PKEY_CTX_set_dh_pad(agreements[s], 1) > 0);
    EVP_PKEY_free(peer);
  }
}

static void open_rsa_cipher(const cb_job *job) {
  const bool oaep = job->padding == CB_OAEP;
  CB_CHECK((job->operation == CB_ENCRYPT ? EVP_PKEY_encrypt_init : EVP_PKEY_decrypt_init)(context) > 0);
  CB_CHECK(EVP_PKEY_CTX_set_rsa_padding(context, oaep ? RSA_PKCS1_OAEP_PADDING : RSA_PKCS1_PADDING) > 0);
  if (!oaep) return;
  CB_CHECK(EVP_PKEY_CTX_set_rsa_oaep_md_name(context, job->hash, NULL) > 0);
  CB_CHECK(EVP_PKEY_CTX_set_rsa_mgf1_md_name(context, job->hash, NULL) > 0);
}

static void open_signature(const cb_job *job, const char *type) {
  if (!job->hash) {
    CB_CHECK(signature = EVP_SIGNATURE_fetch(NULL, type, NULL));
    return;
  }
  CB_CHECK(hash = EVP_MD_fetch(NULL, job->hash, NULL));
  CB_CHECK((job->operation == CB_SIGN ? EVP_PKEY_sign_init : EVP_PKEY_verify_init)(context) > 0);
  if (!cb_is(type, "RSA")) return;
  const bool pss = job->padding == CB_PSS;
  CB_CHECK(EVP_PKEY_CTX_set_rsa_padding(context, pss ? RSA_PKCS1_PSS_PADDING : RSA_PKCS1_PADDING) > 0);
  CB_CHECK(EVP_PKEY_CTX_set_signature_md(context, hash) > 0);
  if (pss) CB_CHECK(EVP_PKEY_CTX_set_rsa_pss_saltlen(context, RSA_PSS_SALTLEN_DIGEST) > 0);
}

static void open_operation(const cb_job *job, const char *type, cb_ops *ops) {
  cb_operation operation = job->operation;
  bool secret = operation == CB_DECRYPT || operation == CB_SIGN || operation == CB_DECAPSULATE;
  context = new_context(secret ? private_key(job->private_der) : public_key(job->public_der), type);
  if (operation == CB_ENCRYPT || operation == CB_DECRYPT) {
    open_rsa_cipher(job);
    ops->run = secret ? decrypt : encrypt;
  } else if (operation == CB_SIGN || operation == CB_VERIFY) {
    open_signature(job, type);
    ops->run = secret ? sign : verify;
  } else if (operation == CB_ENCAPSULATE || operation == CB_DECAPSULATE) {
    CB_CHECK((secret ? EVP_PKEY_decapsulate_init : EVP_PKEY_encapsulate_init)(context, NULL) > 0);
    ops->run = secret ? decapsulate : encapsulate;
  }
}

bool open_public_key(const cb_job *job, cb_ops *ops) {
  const char *type = cb_starts(job->algorithm, "ML-") ? job->algorithm : NULL;
  for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
    if (cb_is(job->algorithm, TYPES[i].algorithm)) type = TYPES[i].type;
  }
  if (!type) return false;
  if (job->operation == CB_KEYGEN) {
    open_keygen(job, type, ops);
  } else if (job->operation == CB_AGREE) {
    open_agreement(job, type);
    ops->run = agree;
  } else {
    open_operation(job, type, ops);
  }
  return true;
}
