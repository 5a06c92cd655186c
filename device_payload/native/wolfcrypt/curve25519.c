/* X25519 and Ed25519. */
#include "families.h"

#include <wolfssl/wolfcrypt/curve25519.h>
#include <wolfssl/wolfcrypt/ed25519.h>

enum { KEY_BYTES = 32 };

static curve25519_key own, others[CB_MAX_POOL]; /* The peers, or the pairs made */
static ed25519_key signers[CB_MAX_POOL];

static bool agree(cb_slot *s) {
  word32 length = KEY_BYTES;
  s->out.length = KEY_BYTES;
  return wc_curve25519_shared_secret_ex(&own, &others[s->index], s->out.data, &length, EC25519_LITTLE_ENDIAN) == 0;
}

static bool generate_x25519(cb_slot *s) {
  return wc_curve25519_make_key(&generator, KEY_BYTES, &others[s->index]) == 0;
}

static bool export_x25519(unsigned index) {
  byte private_key[KEY_BYTES], public_key[KEY_BYTES];
  word32 private_bytes = KEY_BYTES, public_bytes = KEY_BYTES;
  if (wc_curve25519_export_key_raw_ex(&others[index], private_key, &private_bytes, public_key, &public_bytes,
                                      EC25519_LITTLE_ENDIAN)) {
    return false;
  }
  cb_prove(index, "private", private_key, private_bytes);
  cb_prove(index, "public", public_key, public_bytes);
  return true;
}

static bool sign(cb_slot *s) {
  word32 length = s->out.length = ED25519_SIG_SIZE;
  return wc_ed25519_sign_msg(s->in.data, s->in.length, s->out.data, &length, signers) == 0;
}

static bool verify(cb_slot *s) {
  int held = 0;
  return wc_ed25519_verify_msg(s->given.data, s->given.length, s->in.data, s->in.length, &held, signers) == 0 &&
         held == 1;
}

static bool generate_ed25519(cb_slot *s) {
  return wc_ed25519_make_key(&generator, KEY_BYTES, &signers[s->index]) == 0;
}

static bool export_ed25519(unsigned index) {
  byte part[KEY_BYTES];
  word32 length = sizeof part;
  if (wc_ed25519_export_private_only(&signers[index], part, &length)) return false;
  cb_prove(index, "private", part, length);
  if (wc_ed25519_export_public(&signers[index], part, &length)) return false;
  cb_prove(index, "public", part, length);
  return true;
}

static void open_x25519(const cb_job *job, cb_ops *ops) {
  for (unsigned i = 0; i < CB_MAX_POOL; i++) CB_CHECK(wc_curve25519_init(&others[i]) == 0);
  *ops = (cb_ops){.run = generate_x25519, .export_key = export_x25519};
  if (job->operation == CB_KEYGEN) return;
  const cb_bytes scalar = job->private_raw;
  CB_CHECK(wc_curve25519_init(&own) == 0);
  CB_CHECK(wc_curve25519_import_private_ex(scalar.data, scalar.length, &own, EC25519_LITTLE_ENDIAN) == 0);
  for (unsigned i = 0; i < job->pool; i++) {
    const cb_bytes peer = job->peer[i];
    CB_CHECK(wc_curve25519_import_public_ex(peer.data, peer.length, &others[i], EC25519_LITTLE_ENDIAN) == 0);
  }
  ops->run = agree;
}

static void open_ed25519(const cb_job *job, cb_ops *ops) {
  for (unsigned i = 0; i < CB_MAX_POOL; i++) CB_CHECK(wc_ed25519_init(&signers[i]) == 0);
  *ops = (cb_ops){.run = generate_ed25519, .export_key = export_ed25519};
  if (job->operation == CB_SIGN) {
    byte public_key[KEY_BYTES];
    CB_CHECK(wc_ed25519_import_private_only(job->private_raw.data, job->private_raw.length, signers) == 0);
    CB_CHECK(wc_ed25519_make_public(signers, public_key, KEY_BYTES) == 0);
    CB_CHECK(wc_ed25519_import_public(public_key, KEY_BYTES, signers) == 0);
    ops->run = sign;
  } else if (job->operation == CB_VERIFY) {
    CB_CHECK(wc_ed25519_import_public(job->public_raw.data, job->public_raw.length, signers) == 0);
    ops->run = verify;
  }
}

bool open_curve25519(const cb_job *job, cb_ops *ops) {
  if (cb_is(job->algorithm, "X25519")) {
    open_x25519(job, ops);
  } else if (cb_is(job->algorithm, "Ed25519")) {
    open_ed25519(job, ops);
  } else {
    return false;
  }
  ops->path = vector_path();
  return true;
}
