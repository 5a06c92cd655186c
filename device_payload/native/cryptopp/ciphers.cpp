// Modes, stream ciphers and AEADs. Data goes straight to ProcessData, as in Crypto++'s own benchmark.
// The library pads only in its filter pipelines, which copy and allocate, so the loop pads instead.
#include <algparam.h>
#include <arc4.h>
#include <argnames.h>
#include <chacha.h>
#include <chachapoly.h>
#include <gcm.h>
#include <modes.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "families.h"

using namespace CryptoPP;

namespace {

constexpr size_t LONGEST_BLOCK_BYTES = 128;

// Ciphertext stealing needs the last two blocks together, so a stream holds them back.
struct HeldBack {
  byte data[2 * LONGEST_BLOCK_BYTES];
  size_t length;
};

struct Context {
  BlockCipher *block;
  SimpleKeyingInterface *keying;
  StreamTransformation *stream;
  AuthenticatedSymmetricCipher *aead;
  HeldBack held;
} contexts[2];

cb_bytes aad;
size_t unit_bytes;  // A message's length must be a multiple of this.
size_t block_bytes;
const char *setting;  // A parameter whose default in Crypto++ is not the protocol's
int setting_value;

// GCM<Cipher> differs from this only in holding its cipher by value.
class Gcm final : public GCM_Base {
 public:
  Gcm(BlockCipher &cipher, bool forward) : cipher_(cipher), forward_(forward) {}
  bool IsForwardTransformation() const override { return forward_; }

 private:
  GCM_TablesOption GetTablesOption() const override { return GCM_2K_Tables; }
  BlockCipher &AccessBlockCipher() override { return cipher_; }
  BlockCipher &cipher_;
  bool forward_;
};

bool set_key(cb_operation direction, cb_bytes key, cb_bytes nonce) {
  SimpleKeyingInterface &cipher = *contexts[direction].keying;
  if (setting) {
    const ConstByteArrayParameter iv(nonce.data, nonce.length);
    cipher.SetKey(key.data, key.length, MakeParameters(setting, setting_value)(Name::IV(), iv, false));
  } else if (nonce.length) {
    cipher.SetKeyWithIV(key.data, key.length, nonce.data, nonce.length);
  } else {
    cipher.SetKey(key.data, key.length);
  }
  return true;
}

bool begin(cb_operation direction, cb_bytes nonce) {
  Context &context = contexts[direction];
  if (nonce.length) context.keying->Resynchronize(nonce.data, static_cast<int>(nonce.length));
  if (context.aead) context.aead->Update(aad.data, aad.length);
  context.held.length = 0;
  return true;
}

bool update(cb_operation direction, cb_bytes in, cb_buffer *out) {
  if (in.length & (unit_bytes - 1)) return false;
  if (in.length) contexts[direction].stream->ProcessData(out->data, in.data, in.length);
  out->length = in.length;
  return true;
}

bool finish(cb_operation direction, cb_bytes tag, cb_buffer *out) {
  AuthenticatedSymmetricCipher *aead = contexts[direction].aead;
  out->length = 0;
  if (!aead) return true;
  if (direction == CB_DECRYPT) return aead->TruncatedVerify(tag.data, tag.length);
  aead->TruncatedFinal(out->data, out->length = CB_TAG_BYTES);
  return true;
}

template <cb_operation direction>
bool whole(cb_slot *slot) {
  return begin(direction, slot->nonce) && update(direction, slot->in, &slot->out);
}

bool seal(cb_slot *slot) {
  const cb_bytes in = slot->in;
  byte *out = slot->out.data;
  contexts[CB_ENCRYPT].aead->EncryptAndAuthenticate(out, out + in.length, CB_TAG_BYTES, slot->nonce.data,
                                                    static_cast<int>(slot->nonce.length), aad.data, aad.length,
                                                    in.data, in.length);
  slot->out.length = in.length + CB_TAG_BYTES;
  return true;
}

bool unseal(cb_slot *slot) {
  if (slot->in.length < CB_TAG_BYTES) return false;
  const size_t length = slot->out.length = slot->in.length - CB_TAG_BYTES;
  return contexts[CB_DECRYPT].aead->DecryptAndVerify(slot->out.data, slot->in.data + length, CB_TAG_BYTES,
                                                     slot->nonce.data, static_cast<int>(slot->nonce.length),
                                                     aad.data, aad.length, slot->in.data, length);
}

// Processes whole blocks, and keeps more than one block but at most two.
bool update_stealing(cb_operation direction, cb_bytes in, cb_buffer *out) {
  Context &context = contexts[direction];
  HeldBack &held = context.held;
  const auto hold = [&](size_t length) {
    std::copy_n(in.data, length, held.data + held.length);
    held.length += length;
    in = {in.data + length, in.length - length};
  };
  const size_t total = held.length + in.length;
  out->length = total > 2 * block_bytes ? (total - block_bytes - 1) / block_bytes * block_bytes : 0;
  size_t done = 0;
  for (; done < out->length && held.length; done += block_bytes) {
    if (held.length < block_bytes) hold(block_bytes - held.length);
    context.stream->ProcessData(out->data + done, held.data, block_bytes);
    std::memmove(held.data, held.data + block_bytes, held.length -= block_bytes);
  }
  if (const size_t direct = out->length - done) {
    context.stream->ProcessData(out->data + done, in.data, direct);
    in = {in.data + direct, in.length - direct};
  }
  hold(in.length);
  return true;
}

bool finish_stealing(cb_operation direction, cb_bytes, cb_buffer *out) {
  Context &context = contexts[direction];
  const HeldBack &held = context.held;
  if (held.length < block_bytes) cb_unsupported("CTS needs at least one block");
  // One block has nothing to steal from, so it is plain CBC.
  if (held.length == block_bytes) return update(direction, {held.data, held.length}, out);
  out->length = context.stream->ProcessLastBlock(out->data, held.length, held.data, held.length);
  return true;
}

template <cb_operation direction>
bool whole_stealing(cb_slot *slot) {
  cb_buffer &out = slot->out;
  if (!begin(direction, slot->nonce) || !update_stealing(direction, slot->in, &out)) return false;
  cb_buffer last = {out.data + out.length, 0, out.capacity - out.length};
  if (!finish_stealing(direction, {}, &last)) return false;
  out.length += last.length;
  return true;
}

template <class Cipher>
void use(Context &context, Cipher *cipher) {
  context.keying = cipher;
  context.stream = cipher;
  if constexpr (std::is_base_of_v<AuthenticatedSymmetricCipher, Cipher>) context.aead = cipher;
}

template <class Family, class... Arguments>
bool use_family(Context &context, bool forward, Arguments &...arguments) {
  if (forward) {
    use(context, new typename Family::Encryption(arguments...));
  } else {
    use(context, new typename Family::Decryption(arguments...));
  }
  return true;
}

bool create_mode(Context &context, const char *algorithm, const char *mode, size_t key_bytes, bool forward) {
  const bool inverts = cb_is(mode, "ECB") || cb_is(mode, "CBC") || cb_is(mode, "CTS");
  context.block = new_block_cipher(algorithm, key_bytes, forward || !inverts);
  if (!context.block || !context.block->IsValidKeyLength(key_bytes)) return false;
  BlockCipher &block = *context.block;
  // A mode can only be built on a keyed cipher. `set_key` replaces this key.
  const std::vector<byte> zeros(std::max(key_bytes, LONGEST_BLOCK_BYTES));
  const byte *iv = zeros.data();
  block.SetKey(zeros.data(), key_bytes);
  block_bytes = block.BlockSize();

  if (cb_is(mode, "ECB")) return use_family<ECB_Mode_ExternalCipher>(context, forward, block);
  if (cb_is(mode, "CBC")) return use_family<CBC_Mode_ExternalCipher>(context, forward, block, iv);
  if (cb_is(mode, "CTS")) return use_family<CBC_CTS_Mode_ExternalCipher>(context, forward, block, iv);
  if (cb_is(mode, "CFB")) return use_family<CFB_Mode_ExternalCipher>(context, forward, block, iv);
  if (cb_is(mode, "OFB")) return use_family<OFB_Mode_ExternalCipher>(context, forward, block, iv);
  if (cb_is(mode, "CTR")) return use_family<CTR_Mode_ExternalCipher>(context, forward, block, iv);
  if (!cb_is(mode, "GCM") || block_bytes != 16) return false;
  use(context, new Gcm(block, forward));
  return true;
}

bool create(Context &context, const char *algorithm, const char *mode, size_t key_bytes, bool forward) {
  if (cb_is(algorithm, "RC4")) return use_family<Weak::ARC4>(context, forward);
  if (cb_is(algorithm, "ChaCha20")) return use_family<ChaChaTLS>(context, forward);
  if (cb_is(algorithm, "ChaCha20-Poly1305")) return use_family<ChaCha20Poly1305>(context, forward);
  if (cb_is(algorithm, "XChaCha20-Poly1305")) return use_family<XChaCha20Poly1305>(context, forward);
  return create_mode(context, algorithm, mode, key_bytes, forward);
}

bool random_padding(uint8_t *out, size_t length) {
  generator().GenerateBlock(out, length);
  return true;
}

}  // namespace

bool open_named_cipher(const cb_job *job, const char *algorithm, const char *mode, size_t key_bytes, cb_ops *ops) {
  for (cb_operation direction : {CB_ENCRYPT, CB_DECRYPT}) {
    if (!create(contexts[direction], algorithm, mode, key_bytes, direction == CB_ENCRYPT)) return false;
  }
  const Context &context = contexts[CB_ENCRYPT];
  aad = job->aad;
  unit_bytes = context.stream->MandatoryBlockSize();
  if (cb_is(algorithm, "RC5")) setting = Name::Rounds(), setting_value = 12;
  if (cb_is(algorithm, "RC2")) setting = "EffectiveKeyLength", setting_value = static_cast<int>(8 * key_bytes);

  ops->set_key = set_key;
  ops->aead = context.aead != nullptr;
  ops->begin = begin;
  if (cb_is(mode, "CTS")) {
    if (job->padding != CB_NO_PADDING) cb_unsupported("Crypto++'s CTS takes no padding");
    ops->encrypt = whole_stealing<CB_ENCRYPT>;
    ops->decrypt = whole_stealing<CB_DECRYPT>;
    ops->update = update_stealing;
    ops->finish = finish_stealing;
  } else {
    ops->encrypt = ops->aead ? seal : whole<CB_ENCRYPT>;
    ops->decrypt = ops->aead ? unseal : whole<CB_DECRYPT>;
    ops->update = update;
    ops->finish = finish;
  }
  if (job->padding != CB_NO_PADDING) ops->pad_block_bytes = block_bytes;
  if (job->padding == CB_ISO10126) {
    generator();
    ops->random = random_padding;
  }
  const char *ghash = !cb_is(mode, "GCM") ? ""
                      : has_clmul()       ? ", GHASH by carry-less multiply"
                                          : ", GHASH by tables";
  set_path(ops, context.stream->AlgorithmProvider() + ghash);
  return true;
}

bool open_cipher(const cb_job *job, cb_ops *ops) {
  return open_named_cipher(job, job->algorithm, job->mode, job->key[0].length, ops);
}
