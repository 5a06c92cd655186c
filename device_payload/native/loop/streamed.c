/* A long message, or a stream in chunks. The stopwatch runs only while the library works on it. */
#include "chunks.h"
#include "cipher.h"
#include "message.h"
#include "proof.h"
#include "stopwatch.h"
#include "work.h"

enum { FORGED_MESSAGE_BYTES = 64 };

static const cb_job *job;
static const cb_ops *ops;
static bool decrypting, keyed_each_message;
static cb_buffer message, ciphertext, output;
static cb_digest outputs[CB_MAX_POOL], ciphertexts[CB_MAX_POOL];
static uint8_t *headers[CB_MAX_POOL];

static void begin(cb_operation direction, unsigned slot) {
  if (keyed_each_message) cb_set_key(direction, job->key[0], job->nonce[slot]);
  if (ops->format) {
    CB_CHECK(ops->format->begin(direction, headers[slot]));
  } else {
    cb_stream_begin(direction, job->nonce[slot]);
  }
}

static void wipe(unsigned slot) {
  cb_digest_reset(&outputs[slot]);
  cb_digest_reset(&ciphertexts[slot]);
}

static cb_bytes next_input(unsigned slot, uint64_t offset, bool last) {
  message.length = last ? (size_t)(job->size - offset) : cb_window_bytes();
  cb_fill_message(slot, offset, message.data, message.length);
  if (!decrypting) return cb_contents(message);
  cb_pass_window(CB_ENCRYPT, cb_contents(message), last, &ciphertext);
  cb_digest_add(&ciphertexts[slot], ciphertext.data, ciphertext.length);
  return cb_contents(ciphertext);
}

static uint32_t stream(unsigned slot) {
  cb_operation direction = decrypting ? CB_DECRYPT : CB_ENCRYPT;
  cb_pause();
  wipe(slot);
  if (decrypting) begin(CB_ENCRYPT, slot);
  bool last = false;
  for (uint64_t offset = 0; !last; offset += cb_window_bytes()) {
    last = job->size - offset <= cb_window_bytes();
    cb_bytes in = next_input(slot, offset, last);
    /* A window that the library skips must not pass for the one before, whose bytes may be the same. */
    memset(output.data, 0, output.capacity);
    cb_resume();
    if (!offset) begin(direction, slot);
    cb_pass_window(direction, in, last, &output);
    cb_pause();
    cb_digest_add(&outputs[slot], output.data, output.length);
  }
  cb_resume();
  return cb_word(outputs[slot].head);
}

static uint32_t run(uint64_t first, uint64_t count) {
  uint32_t checksum = 0;
  for (uint64_t number = first; number < first + count; number++)
    checksum += stream((unsigned)(number % job->pool));
  return checksum;
}

static void prove(unsigned slot) {
  cb_prove_digest(slot, "output", &outputs[slot]);
  if (decrypting) cb_prove_digest(slot, "ciphertext", &ciphertexts[slot]);
  if (ops->format) cb_prove(slot, ops->format->header_part, headers[slot], ops->format->header_bytes);
}

static bool accepts_short_stream(bool forged) {
  begin(CB_ENCRYPT, 0);
  cb_pass_window(CB_ENCRYPT, (cb_bytes){message.data, FORGED_MESSAGE_BYTES}, true, &ciphertext);
  if (forged) ciphertext.data[ciphertext.length - 1] ^= 1;
  begin(CB_DECRYPT, 0);
  if (ops->format) return ops->format->pass(CB_DECRYPT, cb_contents(ciphertext), true, &output);
  cb_bytes data = {ciphertext.data, FORGED_MESSAGE_BYTES}, tag = {data.data + data.length, CB_TAG_BYTES};
  return ops->update(CB_DECRYPT, data, &output) && ops->finish(CB_DECRYPT, tag, &output);
}

static void prove_forgery(unsigned last_slot) {
  (void)last_slot;
  CB_CHECK(accepts_short_stream(false));
  cb_prove(0, "forgery", &(uint8_t){accepts_short_stream(true)}, 1);
}

cb_work cb_streamed_work(const cb_request *request, const cb_ops *the_ops) {
  job = &request->job;
  ops = the_ops;
  decrypting = job->operation == CB_DECRYPT;
  keyed_each_message = cb_keyed_each_message();
  cb_open_chunks(job, ops);
  size_t ciphertext_bytes = cb_window_bytes() + cb_window_overhead_bytes();
  message = cb_new_buffer(cb_window_bytes());
  output = cb_new_buffer(ops->encrypt ? ciphertext_bytes : 0);
  if (decrypting) ciphertext = cb_new_buffer(ciphertext_bytes);
  for (unsigned slot = 0; ops->format && slot < job->pool; slot++) {
    headers[slot] = cb_allocate(ops->format->header_bytes);
  }
  if (ops->set_key && !keyed_each_message) {
    cb_set_key(CB_ENCRYPT, job->key[0], job->nonce[0]);
    if (decrypting) cb_set_key(CB_DECRYPT, job->key[0], job->nonce[0]);
  }
  return (cb_work){run, wipe, prove, decrypting && ops->aead && job->chunk ? prove_forgery : NULL};
}
