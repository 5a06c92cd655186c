/* Finite-field Diffie-Hellman. */
#include "families.h"

#include <mbedtls/dhm.h>

enum { LONGEST_BYTES = 512 };

static mbedtls_dhm_context contexts[CB_MAX_POOL];
static uint8_t public_keys[CB_MAX_POOL][LONGEST_BYTES];
static size_t modulus_bytes, exponent_bytes;

static bool agree(cb_slot *s) {
  if (mbedtls_dhm_calc_secret(&contexts[s->index], s->out.data, s->out.capacity, &s->out.length, GENERATOR)) {
    return false;
  }
  cb_pad_left(&s->out, modulus_bytes);
  return true;
}

static bool generate(cb_slot *s) {
  return mbedtls_dhm_make_public(&contexts[s->index], (int)exponent_bytes, public_keys[s->index], modulus_bytes,
                                 GENERATOR) == 0;
}

static bool export_key(unsigned index) {
  uint8_t exponent[LONGEST_BYTES];
  if (mbedtls_mpi_write_binary(&contexts[index].X, exponent, exponent_bytes)) return false;
  cb_prove(index, "private", exponent, exponent_bytes);
  cb_prove(index, "public", public_keys[index], modulus_bytes);
  return true;
}

static void load(mbedtls_mpi *number, cb_bytes bytes) {
  CB_CHECK(mbedtls_mpi_read_binary(number, bytes.data, bytes.length) == 0);
}

bool open_dh(const cb_job *job, cb_ops *ops) {
  if (!cb_is(job->algorithm, "DH") || job->dh_p.length > LONGEST_BYTES) return false;
  for (unsigned i = 0; i < job->pool; i++) {
    mbedtls_dhm_context *context = &contexts[i];
    mbedtls_dhm_init(context);
    load(&context->P, job->dh_p);
    load(&context->G, job->dh_g);
    if (job->operation != CB_AGREE) continue;
    load(&context->X, job->private_raw);
    CB_CHECK(mbedtls_dhm_read_public(context, job->peer[i].data, job->peer[i].length) == 0);
  }
  modulus_bytes = mbedtls_dhm_get_len(contexts);
  /* The library knows no subgroups. An exponent as long as the subgroup's order is the others' work. */
  exponent_bytes = job->dh_q.length && job->dh_q.length < modulus_bytes ? job->dh_q.length : modulus_bytes;
  *ops = (cb_ops){.path = "bignum", .run = job->operation == CB_AGREE ? agree : generate, .export_key = export_key};
  return true;
}
