#include <openssl/bn.h>
#include <openssl/dh.h>

#include "families.h"

static DH *own, *generated[CB_MAX_POOL];
static BIGNUM *peers[CB_MAX_POOL];

static BIGNUM *number(cb_bytes bytes) { return bytes.data ? BN_bin2bn(bytes.data, bytes.length, NULL) : NULL; }

static bool agree(cb_slot *slot) {
  int length = DH_compute_key_padded(slot->out.data, peers[slot->index], own);
  slot->out.length = (size_t)length;
  return length > 0;
}

static bool generate(cb_slot *slot) {
  DH_free(generated[slot->index]);
  DH *key = generated[slot->index] = DHparams_dup(own);
  return key && DH_generate_key(key);
}

static bool export_key(unsigned index) {
  const BIGNUM *secret = DH_get0_priv_key(generated[index]);
  prove_number(index, "private", secret, BN_num_bytes(secret));
  prove_number(index, "public", DH_get0_pub_key(generated[index]), (size_t)DH_size(own));
  return true;
}

bool open_dh(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "DH")) return false;
  CB_CHECK((own = DH_new()) && DH_set0_pqg(own, number(job->dh_p), number(job->dh_q), number(job->dh_g)));
  if (job->operation == CB_KEYGEN) {
    *ops = (cb_ops){.run = generate, .export_key = export_key};
  } else if (job->operation == CB_AGREE) {
    CB_CHECK(DH_set0_key(own, NULL, number(job->private_raw)));
    for (unsigned s = 0; s < job->pool; s++) CB_CHECK(peers[s] = number(job->peer[s]));
    ops->run = agree;
  }
  return true;
}
