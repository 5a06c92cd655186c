/* ML-KEM-768 and ML-DSA-65. */
#include <openssl/bytestring.h>
#include <openssl/mldsa.h>
#include <openssl/mlkem.h>

#include "families.h"

static struct MLKEM768_private_key kem_private;
static struct MLKEM768_public_key kem_public;
static struct MLDSA65_private_key dsa_private;
static struct MLDSA65_public_key dsa_public;
static uint8_t seeds[CB_MAX_POOL][MLKEM_SEED_BYTES], public_keys[CB_MAX_POOL][MLDSA65_PUBLIC_KEY_BYTES];
static bool kem;

static bool encapsulate(cb_slot *slot) {
  MLKEM768_encap(slot->extra.data, slot->out.data, &kem_public);
  slot->extra.length = MLKEM768_CIPHERTEXT_BYTES;
  slot->out.length = MLKEM_SHARED_SECRET_BYTES;
  return true;
}

static bool decapsulate(cb_slot *slot) {
  slot->out.length = MLKEM_SHARED_SECRET_BYTES;
  return MLKEM768_decap(slot->out.data, slot->given.data, slot->given.length, &kem_private);
}

static bool sign(cb_slot *slot) {
  slot->out.length = MLDSA65_SIGNATURE_BYTES;
  return MLDSA65_sign(slot->out.data, &dsa_private, slot->in.data, slot->in.length, NULL, 0);
}

static bool verify(cb_slot *slot) {
  return MLDSA65_verify(&dsa_public, slot->given.data, slot->given.length, slot->in.data, slot->in.length, NULL, 0);
}

static bool generate(cb_slot *slot) {
  if (!kem) return MLDSA65_generate_key(public_keys[slot->index], seeds[slot->index], &dsa_private);
  MLKEM768_generate_key(public_keys[slot->index], seeds[slot->index], &kem_private);
  return true;
}

static bool export_key(unsigned index) {
  cb_prove(index, "private", seeds[index], kem ? MLKEM_SEED_BYTES : MLDSA_SEED_BYTES);
  cb_prove(index, "public", public_keys[index], kem ? MLKEM768_PUBLIC_KEY_BYTES : MLDSA65_PUBLIC_KEY_BYTES);
  return true;
}

bool open_post_quantum(const cb_job *job, cb_ops *ops) {
  kem = cb_is(job->algorithm, "ML-KEM-768");
  if (!kem && !cb_is(job->algorithm, "ML-DSA-65")) return false;
  cb_bytes seed = job->private_raw;
  CBS encoded;
  CBS_init(&encoded, job->public_raw.data, job->public_raw.length);
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate, .export_key = export_key};
  } else if (kem && job->operation == CB_ENCAPSULATE) {
    CB_CHECK(MLKEM768_parse_public_key(&kem_public, &encoded));
    ops->run = encapsulate;
  } else if (kem && job->operation == CB_DECAPSULATE) {
    CB_CHECK(MLKEM768_private_key_from_seed(&kem_private, seed.data, seed.length));
    ops->run = decapsulate;
  } else if (!kem && job->operation == CB_SIGN) {
    CB_CHECK(MLDSA65_private_key_from_seed(&dsa_private, seed.data, seed.length));
    ops->run = sign;
  } else if (!kem && job->operation == CB_VERIFY) {
    CB_CHECK(MLDSA65_parse_public_key(&dsa_public, &encoded));
    ops->run = verify;
  }
  return true;
}
