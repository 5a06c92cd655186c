/* X25519 and Ed25519. */
#include <openssl/curve25519.h>

#include "families.h"

enum { KEY_BYTES = 32 };

static const cb_job *job;
/* An Ed25519 private key is its seed, then its public key. */
static struct {
  uint8_t private_key[ED25519_PRIVATE_KEY_LEN], public_key[KEY_BYTES];
} pairs[CB_MAX_POOL];

static bool agree(cb_slot *slot) {
  slot->out.length = X25519_SHARED_KEY_LEN;
  return X25519(slot->out.data, job->private_raw.data, job->peer[slot->index].data);
}

static bool sign(cb_slot *slot) {
  slot->out.length = ED25519_SIGNATURE_LEN;
  return ED25519_sign(slot->out.data, slot->in.data, slot->in.length, pairs[0].private_key);
}

static bool verify(cb_slot *slot) {
  return slot->given.length == ED25519_SIGNATURE_LEN &&
         ED25519_verify(slot->in.data, slot->in.length, slot->given.data, job->public_raw.data);
}

static bool generate_x25519(cb_slot *slot) {
  X25519_keypair(pairs[slot->index].public_key, pairs[slot->index].private_key);
  return true;
}

static bool generate_ed25519(cb_slot *slot) {
  ED25519_keypair(pairs[slot->index].public_key, pairs[slot->index].private_key);
  return true;
}

static bool export_key(unsigned index) {
  cb_prove(index, "private", pairs[index].private_key, KEY_BYTES);
  cb_prove(index, "public", pairs[index].public_key, KEY_BYTES);
  return true;
}

bool open_curve25519(const cb_job *the_job, cb_ops *ops) {
  job = the_job;
  bool signs = cb_is(job->algorithm, "Ed25519");
  if (!signs && !cb_is(job->algorithm, "X25519")) return false;
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = signs ? generate_ed25519 : generate_x25519, .export_key = export_key};
  } else if (!signs && job->operation == CB_AGREE) {
    CB_CHECK(job->private_raw.length == KEY_BYTES);
    for (unsigned s = 0; s < job->pool; s++) CB_CHECK(job->peer[s].length == KEY_BYTES);
    ops->run = agree;
  } else if (signs && job->operation == CB_SIGN) {
    CB_CHECK(job->private_raw.length == KEY_BYTES);
    ED25519_keypair_from_seed(pairs[0].public_key, pairs[0].private_key, job->private_raw.data);
    ops->run = sign;
  } else if (signs && job->operation == CB_VERIFY) {
    CB_CHECK(job->public_raw.length == KEY_BYTES);
    ops->run = verify;
  }
  return true;
}
