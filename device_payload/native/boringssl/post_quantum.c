/* ML-KEM and ML-DSA. The library has types and functions of its own for each size. */
#include <openssl/bytestring.h>
#include <openssl/mldsa.h>
#include <openssl/mlkem.h>

#include "families.h"

static uint8_t seeds[CB_MAX_POOL][MLKEM_SEED_BYTES], public_keys[CB_MAX_POOL][MLDSA87_PUBLIC_KEY_BYTES];

typedef struct {
  const char *algorithm;
  size_t seed_bytes, public_bytes;
  bool (*load)(cb_bytes seed, CBS *public_key);
  bool (*runs[CB_DECAPSULATE + 1])(cb_slot *slot);
} scheme;

#define DEFINE_KEYS(name)                                                          \
  static struct name##_private_key name##_private;                                 \
  static struct name##_public_key name##_public;                                   \
  static bool name##_load(cb_bytes seed, CBS *public_key) {                        \
    return name##_private_key_from_seed(&name##_private, seed.data, seed.length) && \
           name##_parse_public_key(&name##_public, public_key);                    \
  }

#define DEFINE_KEM(name, algorithm)                                                              \
  DEFINE_KEYS(name)                                                                              \
  static bool name##_run_keygen(cb_slot *s) {                                                    \
    name##_generate_key(public_keys[s->index], seeds[s->index], &name##_private);                \
    return true;                                                                                 \
  }                                                                                              \
  static bool name##_run_encap(cb_slot *s) {                                                     \
    name##_encap(s->extra.data, s->out.data, &name##_public);                                    \
    s->extra.length = name##_CIPHERTEXT_BYTES;                                                   \
    s->out.length = MLKEM_SHARED_SECRET_BYTES;                                                   \
    return true;                                                                                 \
  }                                                                                              \
  static bool name##_run_decap(cb_slot *s) {                                                     \
    s->out.length = MLKEM_SHARED_SECRET_BYTES;                                                   \
    return name##_decap(s->out.data, s->given.data, s->given.length, &name##_private);           \
  }                                                                                              \
  static const scheme name = {                                                                   \
      algorithm, MLKEM_SEED_BYTES, name##_PUBLIC_KEY_BYTES, name##_load,                         \
      {[CB_KEYGEN] = name##_run_keygen, [CB_ENCAPSULATE] = name##_run_encap, [CB_DECAPSULATE] = name##_run_decap}};

#define DEFINE_DSA(name, algorithm)                                                                            \
  DEFINE_KEYS(name)                                                                                            \
  static bool name##_run_keygen(cb_slot *s) {                                                                  \
    return name##_generate_key(public_keys[s->index], seeds[s->index], &name##_private);                       \
  }                                                                                                            \
  static bool name##_run_sign(cb_slot *s) {                                                                    \
    s->out.length = name##_SIGNATURE_BYTES;                                                                    \
    return name##_sign(s->out.data, &name##_private, s->in.data, s->in.length, NULL, 0);                       \
  }                                                                                                            \
  static bool name##_run_verify(cb_slot *s) {                                                                  \
    return name##_verify(&name##_public, s->given.data, s->given.length, s->in.data, s->in.length, NULL, 0);   \
  }                                                                                                            \
  static const scheme name = {                                                                                 \
      algorithm, MLDSA_SEED_BYTES, name##_PUBLIC_KEY_BYTES, name##_load,                                       \
      {[CB_KEYGEN] = name##_run_keygen, [CB_SIGN] = name##_run_sign, [CB_VERIFY] = name##_run_verify}};

DEFINE_KEM(MLKEM768, "ML-KEM-768")
DEFINE_KEM(MLKEM1024, "ML-KEM-1024")
DEFINE_DSA(MLDSA44, "ML-DSA-44")
DEFINE_DSA(MLDSA65, "ML-DSA-65")
DEFINE_DSA(MLDSA87, "ML-DSA-87")

static const scheme *const SCHEMES[] = {&MLKEM768, &MLKEM1024, &MLDSA44, &MLDSA65, &MLDSA87};
static const scheme *chosen;

static bool export_key(unsigned index) {
  cb_prove(index, "private", seeds[index], chosen->seed_bytes);
  cb_prove(index, "public", public_keys[index], chosen->public_bytes);
  return true;
}

bool open_post_quantum(const cb_job *job, cb_ops *ops) {
  for (size_t i = 0; i < sizeof SCHEMES / sizeof *SCHEMES; i++) {
    if (cb_is(job->algorithm, SCHEMES[i]->algorithm)) chosen = SCHEMES[i];
  }
  if (!chosen) return false;
  *ops = (cb_ops){.run = chosen->runs[job->operation], .export_key = export_key};
  if (job->operation == CB_KEYGEN) return true;
  CBS encoded;
  CBS_init(&encoded, job->public_raw.data, job->public_raw.length);
  CB_CHECK(chosen->load(job->private_raw, &encoded));
  return true;
}
