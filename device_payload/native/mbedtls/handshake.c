/* The groups of a handshake. */
#include "families.h"

#include <mbedtls/ecdh.h>

static mbedtls_ecp_group curve;
static mbedtls_ecp_point point;
static mbedtls_mpi scalars[CB_HANDSHAKE_KEYS], shared;

static bool write_number(const mbedtls_mpi *number, cb_buffer *out) {
  out->length = (curve.pbits + 7) / 8;
  if (curve.id == MBEDTLS_ECP_DP_CURVE25519) return !mbedtls_mpi_write_binary_le(number, out->data, out->length);
  return !mbedtls_mpi_write_binary(number, out->data, out->length);
}

static bool generate(unsigned index, cb_buffer *share) {
  return !mbedtls_ecdh_gen_public(&curve, &scalars[index], &point, GENERATOR) &&
         !mbedtls_ecp_point_write_binary(&curve, &point, MBEDTLS_ECP_PF_UNCOMPRESSED, &share->length, share->data,
                                         share->capacity);
}

static bool derive(unsigned index, cb_bytes peer, cb_buffer *secret) {
  return !mbedtls_ecp_point_read_binary(&curve, &point, peer.data, peer.length) &&
         !mbedtls_ecdh_compute_shared(&curve, &shared, &point, &scalars[index], GENERATOR) &&
         write_number(&shared, secret);
}

static bool export_private(unsigned index, cb_buffer *out) { return write_number(&scalars[index], out); }

const cb_group *open_group(const cb_job *job) {
  static const cb_group GROUP = {generate, derive, export_private, NULL};
  if (find_curve(job) == MBEDTLS_ECP_DP_NONE) return NULL;
  mbedtls_ecp_group_init(&curve);
  mbedtls_ecp_point_init(&point);
  mbedtls_mpi_init(&shared);
  for (unsigned i = 0; i < CB_HANDSHAKE_KEYS; i++) mbedtls_mpi_init(&scalars[i]);
  CB_CHECK(mbedtls_ecp_group_load(&curve, find_curve(job)) == 0);
  return &GROUP;
}
