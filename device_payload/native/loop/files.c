/* `file_roundtrip`, over any adapter's cipher. The files pass through the page cache, as an app's do. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cipher.h"
#include "message.h"
#include "own_files.h"
#include "proof.h"
#include "stopwatch.h"
#include "system.h"
#include "work.h"

typedef struct {
  const char *path;
  int descriptor;
  uint64_t length; /* As last written */
  uint8_t head[4];
} file;

static const cb_job *job;
static size_t tag_bytes;
static bool streaming;
static file message, ciphertexts[CB_MAX_POOL], outputs[CB_MAX_POOL];
static cb_buffer in, out;

__attribute__((noreturn)) static void fail_to(const char *verb, const file *which) {
  cb_fail("cannot %s %s: %s", verb, which->path, strerror(errno));
}

static void open_to_read(file *which) {
  if ((which->descriptor = open(which->path, O_RDONLY)) < 0) fail_to("read", which);
}

static void open_to_write(file *which) {
  *which = (file){.path = which->path};
  if ((which->descriptor = open(which->path, O_WRONLY | O_CREAT | O_TRUNC, 0600)) < 0) fail_to("write", which);
}

static void close_file(file *which) {
  if (close(which->descriptor)) fail_to("close", which);
}

/* Fills `in`, with fewer bytes only at the file's end. */
static void read_up_to(file *which, size_t length) {
  ssize_t got = 1;
  for (in.length = 0; in.length < length && got; in.length += (size_t)got) {
    if ((got = read(which->descriptor, in.data + in.length, length - in.length)) < 0) fail_to("read", which);
  }
}

static void append(file *which, cb_buffer bytes) {
  if (!which->length) memcpy(which->head, bytes.data, bytes.length < 4 ? bytes.length : 4);
  for (size_t done = 0; done < bytes.length;) {
    ssize_t written = write(which->descriptor, bytes.data + done, bytes.length - done);
    if (written < 0) fail_to("write", which);
    done += (size_t)written;
  }
  which->length += bytes.length;
}

static void transform_whole(cb_operation direction, unsigned index, file *from, file *to) {
  read_up_to(from, (size_t)from->length);
  cb_slot slot = {.in = cb_contents(in), .out = out, .nonce = job->nonce[index], .index = index};
  if (!cb_cipher_step(direction)(&slot)) cb_fail("%s reported a failure in the timed loop", cb_adapter_library);
  append(to, slot.out);
}

static void transform_in_windows(cb_operation direction, unsigned index, file *from, file *to) {
  cb_stream_begin(direction, job->nonce[index]);
  uint64_t left = from->length;
  for (bool last = false; !last; left -= in.length) {
    last = left <= CB_WINDOW_BYTES + (direction == CB_DECRYPT ? tag_bytes : 0);
    read_up_to(from, last ? (size_t)left : CB_WINDOW_BYTES);
    if (!in.length) cb_fail("%s became shorter", from->path);
    cb_stream_window(direction, cb_contents(in), last, &out);
    append(to, out);
  }
}

static void transform(cb_operation direction, unsigned index, file *from, file *to) {
  cb_set_key(direction, job->key[index], job->nonce[index]);
  open_to_read(from);
  open_to_write(to);
  memset(out.data, 0, sizeof(uint32_t));
  (streaming ? transform_in_windows : transform_whole)(direction, index, from, to);
  close_file(from);
  close_file(to);
}

static uint32_t run(uint64_t first, uint64_t count) {
  uint32_t checksum = 0;
  for (uint64_t number = first; number < first + count; number++) {
    unsigned slot = (unsigned)(number % job->pool);
    /* Overwriting would time the freeing of the last files, and make ext4 flush the new ones. */
    cb_pause();
    unlink(ciphertexts[slot].path);
    unlink(outputs[slot].path);
    cb_resume();
    transform(CB_ENCRYPT, slot, &message, &ciphertexts[slot]);
    transform(CB_DECRYPT, slot, &ciphertexts[slot], &outputs[slot]);
    checksum += cb_word(ciphertexts[slot].head);
  }
  return checksum;
}

/* The file keeps its pages until the next operation needs them. Pages that are freed sooner go to a rival, and a
   virtual machine's fresh ones can cost more than the cipher. */
static void spoil(file *which) {
  if ((which->descriptor = open(which->path, O_WRONLY | O_APPEND)) < 0) {
    if (errno == ENOENT) return;
    fail_to("write", which);
  }
  if (write(which->descriptor, "", 1) != 1) fail_to("write", which);
  close_file(which);
}

static void wipe(unsigned slot) {
  spoil(&ciphertexts[slot]);
  spoil(&outputs[slot]);
  memset(out.data, 0, out.capacity);
}

static void prove_file(unsigned slot, const char *part, file *which) {
  static cb_digest digest;
  cb_digest_reset(&digest);
  open_to_read(which);
  do {
    read_up_to(which, in.capacity);
    cb_digest_add(&digest, in.data, in.length);
  } while (in.length);
  close_file(which);
  cb_prove_digest(slot, part, &digest);
}

static void prove(unsigned slot) {
  prove_file(slot, "ciphertext", &ciphertexts[slot]);
  prove_file(slot, "output", &outputs[slot]);
}

static void write_message(void) {
  open_to_write(&message);
  while (message.length < job->size) {
    in.length = cb_next_window(job->size - message.length);
    cb_fill_message(0, message.length, in.data, in.length);
    append(&message, in);
  }
  close_file(&message);
}

cb_work cb_file_work(const cb_request *request, const cb_ops *ops) {
  job = &request->job;
  if (!request->work_dir) cb_fail("the job has no work_dir");
  tag_bytes = ops->aead ? CB_TAG_BYTES : 0;
  streaming = job->size > CB_WHOLE_MESSAGE_BYTES && ops->begin;
  if (job->size > CB_WHOLE_MESSAGE_BYTES && !streaming) cb_require_memory(job, 2);
  in = cb_new_buffer(streaming ? CB_WINDOW_BYTES : (size_t)job->size);
  out = cb_new_buffer(in.capacity);
  message.path = cb_own_file(request->work_dir, "message", 0);
  CB_CHECK(message.path);
  for (unsigned slot = 0; slot < job->pool; slot++) {
    ciphertexts[slot].path = cb_own_file(request->work_dir, "ciphertext", slot);
    outputs[slot].path = cb_own_file(request->work_dir, "output", slot);
    CB_CHECK(ciphertexts[slot].path && outputs[slot].path);
  }
  write_message();
  return (cb_work){run, wipe, prove, NULL};
}
