#include "request.h"

#include <limits.h>
#include <string.h>

#include "fields.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each name stands between spaces. */
static const char JOB_FIELDS[] =
    " protocol library family algorithm hash curve mode padding key_bits iterations memory lanes chunk operation"
    " accel size simd cpu threads_stay pin_ns ramp_ns read_clock counters work_dir deadline_ns beat_ns watch watch_ns"
    " pool pattern pattern_path key nonce aad private public peer private_der public_der peer_der"
    " dh_p dh_g dh_q given forged tail function undo"
    " long_ns warmup_min_ns warmup_max_ns batch_ns batch_ops sample_ns samples measure_max_ns idle_ns"
    " handshake turns ";
static const char PLAN_FIELDS[] = " watches token next starts turn_ns lead_in ";

static const char *const OPERATIONS[] = {
    [CB_ENCRYPT] = "encrypt",
    [CB_DECRYPT] = "decrypt",
    [CB_KEY_SETUP] = "key_setup",
    [CB_FILE_ROUNDTRIP] = "file_roundtrip",
    [CB_HASH] = "hash",
    [CB_KEYGEN] = "keygen",
    [CB_AGREE] = "agree",
    [CB_SIGN] = "sign",
    [CB_VERIFY] = "verify",
    [CB_ENCAPSULATE] = "encapsulate",
    [CB_DECAPSULATE] = "decapsulate",
    [CB_HANDSHAKE] = "handshake",
    [CB_HANDSHAKE_CLIENT] = "handshake_client",
    [CB_HANDSHAKE_SERVER] = "handshake_server",
};

static const char *const PADDINGS[] = {
    [CB_NO_PADDING] = "NoPadding", [CB_PKCS5] = "PKCS5Padding", [CB_ISO10126] = "ISO10126Padding",
    [CB_OAEP] = "OAEP",            [CB_PKCS1] = "PKCS1Padding", [CB_PSS] = "PSS",
};

static cb_operation read_operation(void) {
  const char *name = cb_field_text("operation", "");
  if (cb_field_count("function")) return CB_HASH; /* No adapter is opened for it. */
  bool is_stream = cb_is(name, "stream_encrypt") || cb_is(name, "stream_decrypt");
  if (is_stream != (cb_field_number("chunk", 0) != 0)) cb_fail("a stream needs a chunk, and nothing else has one");
  if (is_stream) name += strlen("stream_");
  for (size_t i = 0; i < COUNT(OPERATIONS); i++) {
    if (cb_is(name, OPERATIONS[i])) return (cb_operation)i;
  }
  cb_unsupported("a native library has no operation %s", name);
}

static void read_padding(cb_job *job) {
  const cb_pbe *pbe = cb_find_pbe(job->algorithm);
  const char *name = cb_field_text("padding", pbe && pbe->iv_bytes ? "PKCS5Padding" : "NoPadding");
  /* The rest of OAEP's name is its hash, which the job also gives. */
  if (cb_starts(name, "OAEPWith")) name = "OAEP";
  size_t i = 0;
  while (i < COUNT(PADDINGS) && !cb_is(name, PADDINGS[i])) i++;
  if (i == COUNT(PADDINGS)) cb_unsupported("the native payload has no padding %s", name);
  job->padding = (cb_padding)i;
  if (cb_is(job->algorithm, "RSA") && job->operation != CB_KEYGEN && job->padding < CB_OAEP) {
    cb_unsupported("the native payload has no RSA with %s", name);
  }
}

static unsigned read_unsigned(const char *name, unsigned absent) {
  uint64_t number = cb_field_number(name, absent);
  if (number > INT_MAX) cb_fail("the job's %s is too large", name);
  return (unsigned)number;
}

static void read_list(const char *name, unsigned pool, cb_bytes slots[CB_MAX_POOL]) {
  size_t count = cb_field_count(name);
  if (count > 1 && count < pool) cb_fail("the job has %zu of %s for a pool of %u", count, name, pool);
  for (size_t s = 0; s < CB_MAX_POOL; s++) slots[s] = s < count ? cb_field_bytes(name, s) : slots[0];
}

/* Adapters go by the key's length, so one that differs from `key_bits` would give a figure the wrong label. */
static void check_key(const cb_job *job) {
  if ((*job->mode || job->nonce[0].data) && !job->key[0].data) cb_fail("the job has no key");
  if (!job->key[0].data || !job->key_bits || cb_is(job->family, "kdf")) return;
  size_t wanted = cb_is(job->algorithm, "DES") ? 8 : job->key_bits / 8;
  if (cb_is(job->mode, "XTS") || cb_is(job->mode, "SIV")) wanted *= 2;
  for (unsigned s = 0; s < job->pool; s++) {
    if (job->key[s].length != wanted) cb_fail("the job's key has %zu bytes, not %zu", job->key[s].length, wanted);
  }
}

static void read_job(cb_job *job) {
  job->algorithm = cb_field_text("algorithm", NULL);
  if (!job->algorithm) cb_fail("the job has no algorithm");
  job->family = cb_field_text("family", "");
  job->hash = cb_field_text("hash", NULL);
  job->curve = cb_field_text("curve", NULL);
  job->mode = cb_field_text("mode", "");
  job->operation = read_operation();
  read_padding(job);
  job->key_bits = read_unsigned("key_bits", 0);
  job->iterations = read_unsigned("iterations", 0);
  job->memory = cb_field_number("memory", 0);
  job->lanes = read_unsigned("lanes", 1);
  job->chunk = cb_field_number("chunk", 0);
  job->size = job->operation == CB_KEY_SETUP ? CB_KEY_SETUP_MESSAGE_BYTES : cb_field_number("size", 0);
  job->pool = read_unsigned("pool", 1);
  if (job->pool != 1 && job->pool != 2 && job->pool != 4) cb_fail("pool is 1, 2 or 4, not %u", job->pool);
  read_list("key", job->pool, job->key);
  read_list("nonce", job->pool, job->nonce);
  read_list("peer", job->pool, job->peer);
  read_list("peer_der", job->pool, job->peer_der);
  read_list("given", job->pool, job->given);
  check_key(job);
  job->aad = cb_field_bytes("aad", 0);
  job->forged = cb_field_bytes("forged", 0);
  job->private_raw = cb_field_bytes("private", 0);
  job->public_raw = cb_field_bytes("public", 0);
  job->private_der = cb_field_bytes("private_der", 0);
  job->public_der = cb_field_bytes("public_der", 0);
  job->dh_p = cb_field_bytes("dh_p", 0);
  job->dh_g = cb_field_bytes("dh_g", 0);
  job->dh_q = cb_field_bytes("dh_q", 0);
}

static cb_timing read_timing(void) {
  return (cb_timing){
      .long_ns = cb_field_number("long_ns", 0),
      .warmup_min_ns = cb_field_number("warmup_min_ns", 0),
      .warmup_max_ns = cb_field_number("warmup_max_ns", 0),
      .batch_ns = cb_field_number("batch_ns", 0),
      .batch_ops = cb_field_number("batch_ops", 0),
      .sample_ns = cb_field_number("sample_ns", 0),
      .samples = cb_field_number("samples", 1),
      .measure_max_ns = cb_field_number("measure_max_ns", 0),
      .idle_ns = cb_field_number("idle_ns", 0),
      .handshake = cb_field_number("handshake", 0) != 0,
      .turns = cb_field_number("turns", 0) != 0,
  };
}

void cb_read_request(cb_request *request) {
  cb_read_fields();
  if (cb_field_number("protocol", 0) != CB_PROTOCOL) {
    cb_fail("the host speaks protocol %s, and this payload %d", cb_field_text("protocol", "none"), CB_PROTOCOL);
  }
  cb_refuse_other_fields(JOB_FIELDS);
  request->hello_only = !cb_field_count("operation");
  if (request->hello_only) return;
  const char *library = cb_field_text("library", cb_adapter_library);
  if (!cb_is(library, cb_adapter_library)) cb_fail("this payload is %s, not %s", cb_adapter_library, library);

  read_job(&request->job);
  request->timing = read_timing();
  request->accel = cb_field_text("accel", "on");
  request->simd_off = cb_is(cb_field_text("simd", "on"), "off");
  request->cpu_count = cb_field_count("cpu");
  request->cpus = cb_allocate(request->cpu_count * sizeof *request->cpus);
  for (size_t i = 0; i < request->cpu_count; i++) request->cpus[i] = cb_field_number_at("cpu", i);
  request->pin_ns = cb_field_number("pin_ns", 0);
  request->ramp_ns = cb_field_number("ramp_ns", 0);
  request->threads_stay = cb_field_number("threads_stay", 0) != 0;
  request->read_clock = cb_field_number("read_clock", 0) != 0;
  request->counters = cb_field_text("counters", NULL);
  request->beat_ns = cb_field_number("beat_ns", 0);
  request->work_dir = cb_field_text("work_dir", NULL);
  request->deadline_ns = cb_field_number("deadline_ns", 0);
  request->pattern = cb_field_bytes("pattern", 0);
  request->pattern_path = cb_field_text("pattern_path", NULL);
  request->tail_bytes = read_unsigned("tail", 0);
  request->watch_ns = cb_field_number("watch_ns", 1000000000);
  request->watch_count = cb_field_count("watch");
  request->watch = cb_allocate(request->watch_count * sizeof *request->watch);
  for (size_t i = 0; i < request->watch_count; i++) request->watch[i] = cb_field_entry("watch", i);
}

void cb_await_go(void) {
  cb_read_fields();
  cb_refuse_other_fields(PLAN_FIELDS);
}
