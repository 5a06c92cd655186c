/* Lets Java call a native adapter as an app's binding would: one JNI call per step, with byte[] both ways.
 * cryptobench.jni.Bridge is the other side. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "adapter.h"

#define NATIVE(type, name) __attribute__((visibility("default"))) type Java_cryptobench_jni_Bridge_##name

typedef void *jobject;
typedef const struct functions *JNIEnv;

/* The parts of JNI's function table that are used, at the indices that its specification fixes. */
struct functions {
  void *before_171[171];
  int32_t (*GetArrayLength)(JNIEnv *env, jobject array);
  void *at_172;
  jobject (*GetObjectArrayElement)(JNIEnv *env, jobject array, int32_t index);
  void *before_176[2];
  jobject (*NewByteArray)(JNIEnv *env, int32_t length);
  void *before_184[7];
  uint8_t *(*GetByteArrayElements)(JNIEnv *env, jobject array, uint8_t *is_copy);
  void *before_192[7];
  void (*ReleaseByteArrayElements)(JNIEnv *env, jobject array, const uint8_t *elements, int32_t mode);
  void *before_208[15];
  void (*SetByteArrayRegion)(JNIEnv *env, jobject array, int32_t start, int32_t length, const uint8_t *bytes);
};
enum { COPY_BACK = 0, DISCARD = 2, MAX_GROUPS = 2, SHORT_OUTPUT_BYTES = 8192 };

/* A hybrid handshake opens the adapter once for each of its groups. */
static cb_job jobs[MAX_GROUPS];
static const cb_group *groups[MAX_GROUPS];
static cb_ops ops;
static uint8_t short_outputs[2][SHORT_OUTPUT_BYTES];

/* Sends the payload's last event, as the native loop would. */
__attribute__((noreturn)) static void end(const char *event, int status, const char *format, va_list values) {
  char reason[300], line[sizeof "unsupported reason=" + 3 * sizeof reason];
  vsnprintf(reason, sizeof reason, format, values);
  char *at = line + snprintf(line, sizeof line, "%s reason=", event);
  for (const unsigned char *each = (unsigned char *)reason; *each; each++) {
    if (*each > ' ' && *each <= '~' && *each != '%') {
      *at++ = (char)*each;
    } else {
      *at++ = '%';
      *at++ = "0123456789ABCDEF"[*each >> 4];
      *at++ = "0123456789ABCDEF"[*each & 15];
    }
  }
  *at++ = '\n';
  _exit(write(STDOUT_FILENO, line, (size_t)(at - line)) > 0 ? status : 1);
}

void cb_unsupported(const char *format, ...) {
  va_list values;
  va_start(values, format);
  end("unsupported", 0, format, values);
}

void cb_fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  end("error", 1, format, values);
}

void cb_prove(unsigned, const char *part, const uint8_t *, size_t) { cb_fail("only Java proves %s", part); }

static cb_bytes borrow(JNIEnv *env, jobject array) {
  if (!array) return (cb_bytes){0};
  cb_bytes bytes = {(*env)->GetByteArrayElements(env, array, NULL), (size_t)(*env)->GetArrayLength(env, array)};
  CB_CHECK(bytes.data);
  return bytes;
}

static void give_back(JNIEnv *env, jobject array, cb_bytes bytes, int32_t mode) {
  if (array) (*env)->ReleaseByteArrayElements(env, array, bytes.data, mode);
}

static cb_buffer short_output(unsigned index) {
  return (cb_buffer){.data = short_outputs[index], .capacity = SHORT_OUTPUT_BYTES};
}

/* NULL with an OutOfMemoryError pending. */
static jobject to_java(JNIEnv *env, cb_buffer bytes) {
  jobject array = (*env)->NewByteArray(env, (int32_t)bytes.length);
  if (array) (*env)->SetByteArrayRegion(env, array, 0, (int32_t)bytes.length, bytes.data);
  return array;
}

/* A copy that lasts, with a zero after it, so that it may be text. */
static cb_bytes next_field(JNIEnv *env, jobject fields, int32_t *index) {
  jobject array = (*env)->GetObjectArrayElement(env, fields, (*index)++);
  cb_bytes field = borrow(env, array);
  if (!array) return field;
  cb_bytes copy = {memcpy(cb_allocate(field.length + 1), field.data, field.length), field.length};
  give_back(env, array, field, DISCARD);
  return copy;
}

/* `fields` is in the order of Bridge.open. Gives the adapter's words for its code. */
NATIVE(jobject, openAdapter)(JNIEnv *env, jobject, int32_t group, jobject fields, int32_t operation, int32_t key_bits,
                             int32_t iterations, int32_t lanes, int64_t memory, int64_t size, int64_t chunk) {
  cb_job *job = &jobs[group];
  *job = (cb_job){.operation = (cb_operation)operation, .key_bits = (unsigned)key_bits, .pool = CB_MAX_POOL,
                  .iterations = (unsigned)iterations, .lanes = (unsigned)lanes, .memory = (uint64_t)memory,
                  .size = (uint64_t)size, .chunk = (uint64_t)chunk};
  const char **texts[] = {&job->algorithm, &job->mode, &job->family, &job->hash, &job->curve};
  cb_bytes *bytes[] = {job->key,         job->nonce,        &job->aad,       &job->private_raw,
                       &job->public_raw, &job->private_der, &job->public_der};
  int32_t index = 0;
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) *texts[i] = (char *)next_field(env, fields, &index).data;
  for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++) *bytes[i] = next_field(env, fields, &index);
  if (!job->mode) job->mode = "";
  for (unsigned s = 1; s < CB_MAX_POOL; s++) job->key[s] = job->key[0], job->nonce[s] = job->nonce[0];

  unsigned features = cb_adapter_features(job);
  ops = (cb_ops){0};
  cb_adapter_open(job, &ops);
  if (operation == CB_KEYGEN && !(ops.open_group && (groups[group] = ops.open_group(job)))) {
    cb_unsupported("%s has no handshake with %s", cb_adapter_library, job->algorithm);
  }
  if (operation == CB_ENCRYPT && (chunk ? !ops.format : !ops.aead)) {
    cb_unsupported("through JNI, only AEADs and secretstream encrypt");
  }
  if (ops.set_key) CB_CHECK(ops.set_key(CB_ENCRYPT, job->key[0], job->nonce[0]));

  const char *words = ops.path ? ops.path : "";
  const char *note = features & (CB_AES | CB_CLMUL | CB_SHA) ? "" : "no crypto instructions";
  cb_buffer path = short_output(0);
  path.length = (size_t)snprintf((char *)path.data, path.capacity, "%s%s%s", words, *words && *note ? "; " : "", note);
  return to_java(env, path);
}

NATIVE(jobject, run)(JNIEnv *env, jobject, jobject key, jobject nonce, jobject message) {
  cb_slot slot = {.key = borrow(env, key), .nonce = borrow(env, nonce), .in = borrow(env, message)};
  slot.out = short_output(0);
  CB_CHECK(ops.run(&slot));
  give_back(env, message, slot.in, DISCARD);
  give_back(env, nonce, slot.nonce, DISCARD);
  give_back(env, key, slot.key, DISCARD);
  return to_java(env, slot.out);
}

NATIVE(int32_t, encrypt)(JNIEnv *env, jobject, jobject nonce, jobject message, jobject output) {
  cb_bytes out = borrow(env, output);
  cb_slot slot = {.nonce = borrow(env, nonce), .in = borrow(env, message), .out = {(uint8_t *)out.data, 0, out.length}};
  CB_CHECK(ops.encrypt(&slot));
  give_back(env, message, slot.in, DISCARD);
  give_back(env, nonce, slot.nonce, DISCARD);
  give_back(env, output, out, COPY_BACK);
  return (int32_t)slot.out.length;
}

NATIVE(jobject, beginStream)(JNIEnv *env, jobject) {
  cb_buffer header = short_output(0);
  header.length = ops.format->header_bytes;
  CB_CHECK(ops.format->begin(CB_ENCRYPT, header.data));
  return to_java(env, header);
}

NATIVE(int32_t, passChunk)(JNIEnv *env, jobject, jobject chunk, int32_t length, uint8_t last, jobject output) {
  cb_bytes in = borrow(env, chunk), out = borrow(env, output);
  cb_buffer written = {(uint8_t *)out.data, 0, out.length};
  CB_CHECK((size_t)length + ops.format->overhead_bytes <= out.length);
  CB_CHECK(ops.format->pass(CB_ENCRYPT, (cb_bytes){in.data, (size_t)length}, last, &written));
  give_back(env, chunk, in, DISCARD);
  give_back(env, output, out, COPY_BACK);
  return (int32_t)written.length;
}

NATIVE(jobject, generate)(JNIEnv *env, jobject, int32_t group, int32_t key) {
  cb_buffer share = short_output(0);
  CB_CHECK(groups[group]->generate((unsigned)key, &share));
  return to_java(env, share);
}

NATIVE(jobject, derive)(JNIEnv *env, jobject, int32_t group, int32_t key, jobject peer_share) {
  cb_bytes peer = borrow(env, peer_share);
  cb_buffer secret = short_output(0);
  CB_CHECK(groups[group]->derive((unsigned)key, peer, &secret));
  give_back(env, peer_share, peer, DISCARD);
  return to_java(env, secret);
}

NATIVE(jobject, encapsulate)(JNIEnv *env, jobject, int32_t group, jobject peer_share, jobject secret_output) {
  cb_bytes peer = borrow(env, peer_share);
  cb_buffer reply = short_output(0), secret = short_output(1);
  CB_CHECK(groups[group]->encapsulate(peer, &reply, &secret));
  give_back(env, peer_share, peer, DISCARD);
  (*env)->SetByteArrayRegion(env, secret_output, 0, (int32_t)secret.length, secret.data);
  return to_java(env, reply);
}

NATIVE(jobject, exportPrivate)(JNIEnv *env, jobject, int32_t group, int32_t key) {
  cb_buffer raw = short_output(0);
  CB_CHECK(groups[group]->export_private((unsigned)key, &raw));
  return to_java(env, raw);
}
