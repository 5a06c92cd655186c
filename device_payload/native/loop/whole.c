/* Operations on messages that are held whole, and those that have no message. */
#include "cipher.h"
#include "clock.h"
#include "message.h"
#include "placement.h"
#include "proof.h"
#include "system.h"
#include "work.h"

static const cb_job *job;
static const cb_ops *ops;
static cb_slot slots[CB_MAX_POOL];
static cb_step step, cipher_step, decrypt_step;
static cb_operation direction;

/* The timed loop. Whatever depends on the cell was settled in `step`, so that this adds one indirect call. */
static uint32_t run(uint64_t first, uint64_t count) {
  const cb_step operate = step;
  const unsigned mask = job->pool - 1;
  uint32_t checksum = 0;
  for (unsigned number = (unsigned)first; count; count--, number++) {
    cb_slot *slot = &slots[number & mask];
    uint8_t *out = slot->out.data;
    memset(out, 0, sizeof checksum);
    if (__builtin_expect(!operate(slot), 0)) cb_fail("%s reported a failure in the timed loop", cb_adapter_library);
    checksum += cb_word(out);
  }
  return checksum;
}

static bool key_then_cipher(cb_slot *slot) {
  return ops->set_key(direction, job->key[0], slot->nonce) && cipher_step(slot);
}

/* What a library leaves after an output of under four bytes, such as padding, is no part of the word. */
static bool decrypt_short(cb_slot *slot) {
  bool succeeded = decrypt_step(slot);
  memset(slot->out.data + slot->out.length, 0, sizeof(uint32_t));
  return succeeded;
}

static bool set_key(cb_slot *slot) { return ops->set_key(CB_ENCRYPT, slot->key, slot->nonce); }

static bool verify(cb_slot *slot) {
  slot->out.length = 1;
  return (slot->out.data[0] = ops->run(slot));
}

static bool run_in_threads(cb_slot *slot) {
  cb_lift_pin();
  bool succeeded = ops->run(slot);
  cb_restore_pin();
  return succeeded;
}

static void wipe(unsigned index) {
  cb_slot *slot = &slots[index];
  memset(slot->out.data, 0, slot->out.capacity);
  if (slot->extra.data) memset(slot->extra.data, 0, slot->extra.capacity);
  slot->out.length = slot->extra.length = 0;
}

static void prove(unsigned index) {
  const cb_slot *slot = &slots[index];
  if (step == set_key) return;
  if (job->operation == CB_KEYGEN) {
    CB_CHECK(ops->export_key(index));
    return;
  }
  CB_CHECK(slot->out.length <= slot->out.capacity && slot->extra.length <= slot->extra.capacity);
  cb_prove(index, "output", slot->out.data, slot->out.length);
  if (decrypt_step) cb_prove(index, "ciphertext", slot->in.data, slot->in.length);
  if (job->operation == CB_ENCAPSULATE) cb_prove(index, "ciphertext", slot->extra.data, slot->extra.length);
}

static void prove_forgery(bool accepted) { cb_prove(0, "forgery", &(uint8_t){accepted}, 1); }

static void prove_last(unsigned last_slot) {
  cb_slot *slot = &slots[0];
  if (step == set_key) {
    slot = &slots[last_slot];
    CB_CHECK((ops->encrypt ? cb_cipher_step(CB_ENCRYPT) : ops->run)(slot));
    cb_prove(last_slot, "output", slot->out.data, slot->out.length);
  } else if (job->operation == CB_VERIFY && job->forged.data) {
    slot->given = job->forged;
    prove_forgery(ops->run(slot));
  } else if (decrypt_step && ops->aead && job->size <= CB_WHOLE_MESSAGE_BYTES) {
    ((uint8_t *)slot->in.data)[slot->in.length - 1] ^= 1;
    prove_forgery(step(slot));
  }
}

static bool has_message(void) {
  bool keys_only = job->operation == CB_KEYGEN || job->operation == CB_AGREE || job->operation == CB_ENCAPSULATE ||
                   job->operation == CB_DECAPSULATE;
  return !keys_only && !cb_is(job->family, "kdf") && !(job->operation == CB_DECRYPT && job->given[0].data);
}

static void make_slots(void) {
  if (job->size > CB_WHOLE_MESSAGE_BYTES) cb_require_memory(job, 2 * job->pool);
  size_t size = (size_t)job->size;
  for (unsigned s = 0; s < job->pool; s++) {
    cb_slot *slot = &slots[s];
    *slot = (cb_slot){.nonce = job->nonce[s], .key = job->key[s], .given = job->given[s], .index = s};
    slot->out = cb_new_buffer(size + slot->given.length + job->key_bits / 8);
    if (job->operation == CB_ENCAPSULATE) slot->extra = cb_new_buffer(0);
    if (!has_message()) continue;
    uint8_t *message = cb_new_buffer(size).data;
    cb_fill_message(s, 0, message, size);
    slot->in = (cb_bytes){message, size};
  }
}

static cb_step keyed_cipher(cb_operation wanted) {
  direction = wanted;
  cipher_step = cb_cipher_step(direction);
  if (cb_keyed_each_message()) return key_then_cipher;
  cb_set_key(direction, job->key[0], job->nonce[0]);
  return cipher_step;
}

static void make_ciphertexts(void) {
  cb_step encrypt = job->given[0].data ? NULL : keyed_cipher(CB_ENCRYPT);
  for (cb_slot *slot = slots; slot < slots + job->pool; slot++) {
    if (!encrypt) {
      slot->in = slot->given;
      continue;
    }
    CB_CHECK(encrypt(slot) && slot->out.length <= slot->out.capacity);
    slot->in.length = slot->out.length;
    memcpy((uint8_t *)slot->in.data, slot->out.data, slot->out.length);
    wipe(slot->index);
  }
}

static cb_step choose_step(void) {
  if (ops->starts_threads) return run_in_threads;
  if (job->operation == CB_KEY_SETUP && ops->set_key) return set_key;
  if (job->operation == CB_ENCRYPT && ops->encrypt) return keyed_cipher(CB_ENCRYPT);
  if (job->operation == CB_DECRYPT && ops->decrypt) {
    make_ciphertexts();
    decrypt_step = keyed_cipher(CB_DECRYPT);
    return job->size < sizeof(uint32_t) ? decrypt_short : decrypt_step;
  }
  if (ops->set_key) cb_set_key(CB_ENCRYPT, job->key[0], job->nonce[0]);
  return job->operation == CB_VERIFY ? verify : ops->run;
}

cb_work cb_whole_work(const cb_request *request, const cb_ops *the_ops) {
  job = &request->job;
  ops = the_ops;
  if (job->memory) cb_require_working_memory(job);
  if (ops->starts_threads) cb_count_all_threads();
  make_slots();
  step = choose_step();
  return (cb_work){run, wipe, prove, prove_last};
}
