/* Finite-field Diffie-Hellman. */
#include "families.h"

#include <wolfssl/wolfcrypt/dh.h>

enum { LONGEST_BYTES = 512 };

static const cb_job *the_job;
static DhKey group;
static struct {
  byte private_key[LONGEST_BYTES], public_key[LONGEST_BYTES];
  word32 private_bytes, public_bytes;
} made[CB_MAX_POOL];

static bool agree(cb_slot *s) {
  const cb_bytes own = the_job->private_raw, peer = the_job->peer[s->index];
  word32 length = LONGEST_BYTES;
  if (wc_DhAgree(&group, s->out.data, &length, own.data, own.length, peer.data, peer.length)) return false;
  s->out.length = length;
  cb_pad_left(&s->out, the_job->key_bits / 8);
  return true;
}

static bool generate(cb_slot *slot) {
  const unsigned i = slot->index;
  made[i].private_bytes = made[i].public_bytes = LONGEST_BYTES;
  return wc_DhGenerateKeyPair(&group, &generator, made[i].private_key, &made[i].private_bytes, made[i].public_key,
                              &made[i].public_bytes) == 0;
}

static bool export_key(unsigned index) {
  cb_prove(index, "private", made[index].private_key, made[index].private_bytes);
  cb_prove(index, "public", made[index].public_key, made[index].public_bytes);
  return true;
}

bool open_dh(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "DH") || job->dh_p.length > LONGEST_BYTES) return false;
  the_job = job;
  const bool agreeing = job->operation == CB_AGREE;
  /* Given the subgroup's order, wc_DhAgree would validate the peer each time. Here that happens once, below. */
  const cb_bytes p = job->dh_p, g = job->dh_g, q = job->dh_q, kept = agreeing ? (cb_bytes){0} : q;
  CB_CHECK(wc_InitDhKey(&group) == 0);
  CB_CHECK(wc_DhSetKey_ex(&group, p.data, p.length, g.data, g.length, kept.data, kept.length) == 0);
  for (unsigned i = 0; agreeing && i < job->pool; i++) {
    CB_CHECK(wc_DhCheckPubKey_ex(&group, job->peer[i].data, job->peer[i].length, q.data, q.length) == 0);
  }
  *ops = (cb_ops){.path = "SP assembly", .run = agreeing ? agree : generate, .export_key = export_key};
  return true;
}
