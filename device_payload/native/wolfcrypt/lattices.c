/* ML-KEM and ML-DSA.
 * The library's own key generation draws a seed and drops it. Drawing it here is the same work, and can be proved.
 */
#include "families.h"

#include <wolfssl/wolfcrypt/wc_mldsa.h>
#include <wolfssl/wolfcrypt/wc_mlkem.h>

enum { KEM_SEED_BYTES = 64, DSA_SEED_BYTES = 32 };

static const struct {
  const char *algorithm;
  int type;
} SIZES[] = {
    {"ML-KEM-512", WC_ML_KEM_512}, {"ML-KEM-768", WC_ML_KEM_768}, {"ML-KEM-1024", WC_ML_KEM_1024},
    {"ML-DSA-44", WC_ML_DSA_44},   {"ML-DSA-65", WC_ML_DSA_65},   {"ML-DSA-87", WC_ML_DSA_87},
};

static word32 ciphertext_bytes;
static MlKemKey kems[CB_MAX_POOL];
static wc_MlDsaKey signers[CB_MAX_POOL];
static byte seeds[CB_MAX_POOL][KEM_SEED_BYTES];

static bool generate_kem(cb_slot *s) {
  return wc_RNG_GenerateBlock(&generator, seeds[s->index], KEM_SEED_BYTES) == 0 &&
         wc_MlKemKey_MakeKeyWithRandom(&kems[s->index], seeds[s->index], KEM_SEED_BYTES) == 0;
}

static bool export_kem(unsigned index) {
  byte public_key[WC_ML_KEM_1024_PUBLIC_KEY_SIZE];
  word32 length;
  if (wc_MlKemKey_PublicKeySize(&kems[index], &length)) return false;
  if (wc_MlKemKey_EncodePublicKey(&kems[index], public_key, length)) return false;
  cb_prove(index, "private", seeds[index], KEM_SEED_BYTES);
  cb_prove(index, "public", public_key, length);
  return true;
}

static bool encapsulate(cb_slot *s) {
  s->out.length = WC_ML_KEM_SS_SZ;
  s->extra.length = ciphertext_bytes;
  return wc_MlKemKey_Encapsulate(kems, s->extra.data, s->out.data, &generator) == 0;
}

static bool decapsulate(cb_slot *s) {
  s->out.length = WC_ML_KEM_SS_SZ;
  return wc_MlKemKey_Decapsulate(kems, s->out.data, s->given.data, s->given.length) == 0;
}

static bool generate_signer(cb_slot *s) {
  return wc_RNG_GenerateBlock(&generator, seeds[s->index], DSA_SEED_BYTES) == 0 &&
         wc_MlDsaKey_MakeKeyFromSeed(&signers[s->index], seeds[s->index]) == 0;
}

static bool export_signer(unsigned index) {
  byte public_key[WC_MLDSA_87_PUB_KEY_SIZE];
  word32 length = sizeof public_key;
  if (wc_MlDsaKey_ExportPubRaw(&signers[index], public_key, &length)) return false;
  cb_prove(index, "private", seeds[index], DSA_SEED_BYTES);
  cb_prove(index, "public", public_key, length);
  return true;
}

static bool sign(cb_slot *s) {
  word32 length = s->out.capacity;
  const int error =
      wc_MlDsaKey_SignCtx(signers, NULL, 0, s->out.data, &length, s->in.data, s->in.length, &generator);
  s->out.length = length;
  return !error;
}

static bool verify(cb_slot *s) {
  int held = 0;
  return wc_MlDsaKey_VerifyCtx(signers, s->given.data, s->given.length, NULL, 0, s->in.data, s->in.length, &held) ==
             0 &&
         held == 1;
}

static void open_kem(const cb_job *job, int type, cb_ops *ops) {
  for (unsigned i = 0; i < CB_MAX_POOL; i++) {
    CB_CHECK(wc_MlKemKey_Init(&kems[i], type, NULL, INVALID_DEVID) == 0);
  }
  CB_CHECK(wc_MlKemKey_CipherTextSize(kems, &ciphertext_bytes) == 0);
  *ops = (cb_ops){.run = generate_kem, .export_key = export_kem};
  if (job->operation == CB_ENCAPSULATE) {
    CB_CHECK(wc_MlKemKey_DecodePublicKey(kems, job->public_raw.data, job->public_raw.length) == 0);
    ops->run = encapsulate;
  } else if (job->operation == CB_DECAPSULATE) {
    CB_CHECK(wc_MlKemKey_MakeKeyWithRandom(kems, job->private_raw.data, job->private_raw.length) == 0);
    ops->run = decapsulate;
  }
}

static void open_signer(const cb_job *job, int type, cb_ops *ops) {
  for (unsigned i = 0; i < CB_MAX_POOL; i++) {
    CB_CHECK(wc_MlDsaKey_Init(&signers[i], NULL, INVALID_DEVID) == 0);
    CB_CHECK(wc_MlDsaKey_SetParams(&signers[i], type) == 0);
  }
  *ops = (cb_ops){.run = generate_signer, .export_key = export_signer};
  if (job->operation == CB_SIGN) {
    CB_CHECK(job->private_raw.length == DSA_SEED_BYTES);
    CB_CHECK(wc_MlDsaKey_MakeKeyFromSeed(signers, job->private_raw.data) == 0);
    ops->run = sign;
  } else if (job->operation == CB_VERIFY) {
    CB_CHECK(wc_MlDsaKey_ImportPubRaw(signers, job->public_raw.data, job->public_raw.length) == 0);
    ops->run = verify;
  }
}

bool open_lattice(const cb_job *job, cb_ops *ops) {
  for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
    if (!cb_is(job->algorithm, SIZES[i].algorithm)) continue;
    (cb_is(job->family, "kem") ? open_kem : open_signer)(job, SIZES[i].type, ops);
    ops->path = vector_path();
    return true;
  }
  return false;
}
