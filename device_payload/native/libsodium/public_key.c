/* X25519, Ed25519 and ML-KEM-768. */
#include <crypto_kem_mlkem768.h>
#include <crypto_scalarmult_curve25519.h>
#include <crypto_sign_ed25519.h>
#include <randombytes.h>

#include "families.h"

enum { KEY_BYTES = 32 };

static const cb_job *job;
/* An Ed25519 private key is its seed, then its public key. */
static struct {
  uint8_t private_key[crypto_kem_mlkem768_SECRETKEYBYTES], public_key[crypto_kem_mlkem768_PUBLICKEYBYTES];
} pairs[CB_MAX_POOL];

static bool agree(cb_slot *slot) {
  slot->out.length = KEY_BYTES;
  return !crypto_scalarmult_curve25519(slot->out.data, job->private_raw.data, job->peer[slot->index].data);
}

static bool sign(cb_slot *slot) {
  slot->out.length = crypto_sign_ed25519_BYTES;
  return !crypto_sign_ed25519_detached(slot->out.data, NULL, slot->in.data, slot->in.length, pairs[0].private_key);
}

static bool verify(cb_slot *slot) {
  return slot->given.length == crypto_sign_ed25519_BYTES &&
         !crypto_sign_ed25519_verify_detached(slot->given.data, slot->in.data, slot->in.length,
                                              job->public_raw.data);
}

static bool encapsulate(cb_slot *slot) {
  slot->extra.length = crypto_kem_mlkem768_CIPHERTEXTBYTES;
  slot->out.length = crypto_kem_mlkem768_SHAREDSECRETBYTES;
  return !crypto_kem_mlkem768_enc(slot->extra.data, slot->out.data, job->public_raw.data);
}

static bool decapsulate(cb_slot *slot) {
  slot->out.length = crypto_kem_mlkem768_SHAREDSECRETBYTES;
  return slot->given.length == crypto_kem_mlkem768_CIPHERTEXTBYTES &&
         !crypto_kem_mlkem768_dec(slot->out.data, slot->given.data, pairs[0].private_key);
}

/* This is all that crypto_kx_keypair does. */
static bool generate_x25519(cb_slot *slot) {
  randombytes_buf(pairs[slot->index].private_key, KEY_BYTES);
  return !crypto_scalarmult_curve25519_base(pairs[slot->index].public_key, pairs[slot->index].private_key);
}

static bool generate_ed25519(cb_slot *slot) {
  return !crypto_sign_ed25519_keypair(pairs[slot->index].public_key, pairs[slot->index].private_key);
}

static bool generate_ml_kem(cb_slot *slot) {
  return !crypto_kem_mlkem768_keypair(pairs[slot->index].public_key, pairs[slot->index].private_key);
}

static bool export_curve_key(unsigned index) {
  cb_prove(index, "private", pairs[index].private_key, KEY_BYTES);
  cb_prove(index, "public", pairs[index].public_key, KEY_BYTES);
  return true;
}

static bool export_ml_kem_key(unsigned index) {
  cb_prove(index, "private_expanded", pairs[index].private_key, sizeof pairs->private_key);
  cb_prove(index, "public", pairs[index].public_key, sizeof pairs->public_key);
  return true;
}

static void open_x25519(cb_ops *ops) {
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate_x25519, .export_key = export_curve_key};
  } else if (job->operation == CB_AGREE) {
    CB_CHECK(job->private_raw.length == KEY_BYTES);
    for (unsigned s = 0; s < job->pool; s++) CB_CHECK(job->peer[s].length == KEY_BYTES);
    ops->run = agree;
  }
}

static void open_ed25519(cb_ops *ops) {
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate_ed25519, .export_key = export_curve_key};
  } else if (job->operation == CB_SIGN) {
    CB_CHECK(job->private_raw.length == KEY_BYTES);
    CB_CHECK(!crypto_sign_ed25519_seed_keypair(pairs[0].public_key, pairs[0].private_key, job->private_raw.data));
    ops->run = sign;
  } else if (job->operation == CB_VERIFY) {
    CB_CHECK(job->public_raw.length == KEY_BYTES);
    ops->run = verify;
  }
}

static void open_ml_kem(cb_ops *ops) {
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate_ml_kem, .export_key = export_ml_kem_key};
  } else if (job->operation == CB_ENCAPSULATE) {
    CB_CHECK(job->public_raw.length == crypto_kem_mlkem768_PUBLICKEYBYTES);
    ops->run = encapsulate;
  } else if (job->operation == CB_DECAPSULATE) {
    CB_CHECK(job->private_raw.length == crypto_kem_mlkem768_SEEDBYTES);
    CB_CHECK(!crypto_kem_mlkem768_seed_keypair(pairs[0].public_key, pairs[0].private_key, job->private_raw.data));
    ops->run = decapsulate;
  }
}

bool open_public_key(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  if (cb_is(job->algorithm, "X25519")) open_x25519(ops);
  if (cb_is(job->algorithm, "Ed25519")) open_ed25519(ops);
  if (cb_is(job->algorithm, "ML-KEM-768")) open_ml_kem(ops);
  return ops->run;
}
