/* Ciphers, hashes and MACs on a long message. The stopwatch runs only while the library works on it. */
#include "cipher.h"
#include "clock.h"
#include "message.h"
#include "proof.h"
#include "work.h"

static const cb_job *job;
static bool decrypting, keyed_each_message;
static cb_buffer message, ciphertext, output;
static cb_digest outputs[CB_MAX_POOL], ciphertexts[CB_MAX_POOL];

static void begin(cb_operation direction, unsigned slot) {
  if (keyed_each_message) cb_set_key(direction, job->key[0], job->nonce[slot]);
  cb_stream_begin(direction, job->nonce[slot]);
}

static void wipe(unsigned slot) {
  cb_digest_reset(&outputs[slot]);
  cb_digest_reset(&ciphertexts[slot]);
}

static cb_bytes next_input(unsigned slot, uint64_t offset, bool last) {
  message.length = cb_next_window(job->size - offset);
  cb_fill_message(slot, offset, message.data, message.length);
  if (!decrypting) return cb_contents(message);
  cb_stream_window(CB_ENCRYPT, cb_contents(message), last, &ciphertext);
  cb_digest_add(&ciphertexts[slot], ciphertext.data, ciphertext.length);
  return cb_contents(ciphertext);
}

static uint32_t stream(unsigned slot) {
  cb_operation direction = decrypting ? CB_DECRYPT : CB_ENCRYPT;
  begin(direction, slot);
  cb_pause();
  wipe(slot);
  if (decrypting) begin(CB_ENCRYPT, slot);
  for (uint64_t offset = 0; offset < job->size; offset += CB_WINDOW_BYTES) {
    bool last = job->size - offset <= CB_WINDOW_BYTES;
    cb_bytes in = next_input(slot, offset, last);
    /* A window that the library skips must not pass for the one before, whose bytes may be the same. */
    memset(output.data, 0, output.capacity);
    cb_resume();
    cb_stream_window(direction, in, last, &output);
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
}

cb_work cb_streamed_work(const cb_request *request, const cb_ops *ops) {
  job = &request->job;
  decrypting = job->operation == CB_DECRYPT;
  keyed_each_message = cb_keyed_each_message();
  message = cb_new_buffer(CB_WINDOW_BYTES);
  output = cb_new_buffer(ops->encrypt ? CB_WINDOW_BYTES : 0);
  if (decrypting) ciphertext = cb_new_buffer(CB_WINDOW_BYTES);
  if (ops->set_key && !keyed_each_message) {
    cb_set_key(CB_ENCRYPT, job->key[0], job->nonce[0]);
    if (decrypting) cb_set_key(CB_DECRYPT, job->key[0], job->nonce[0]);
  }
  return (cb_work){run, wipe, prove, NULL};
}
