// Crypto++'s block ciphers, by the catalogue's names.
#include <aes.h>
#include <blowfish.h>
#include <des.h>
#include <idea.h>
#include <lea.h>
#include <rc2.h>
#include <rc5.h>
#include <rc6.h>
#include <seed.h>
#include <serpent.h>
#include <speck.h>
#include <tea.h>
#include <threefish.h>
#include <twofish.h>

#include "families.h"

using namespace CryptoPP;

namespace {

template <class Cipher>
BlockCipher *make(bool forward) {
  if (forward) return new typename Cipher::Encryption;
  return new typename Cipher::Decryption;
}

const struct {
  const char *algorithm;
  size_t key_bytes;  // 0: one class takes every size
  BlockCipher *(*make)(bool forward);
} CIPHERS[] = {
    {"AES", 0, make<AES>},
    {"DES", 0, make<DES>},
    {"3DES", 16, make<DES_EDE2>},
    {"3DES", 24, make<DES_EDE3>},
    {"Blowfish", 0, make<Blowfish>},
    {"RC2", 0, make<RC2>},
    {"RC5", 0, make<RC5>},
    {"RC6", 0, make<RC6>},
    {"IDEA", 0, make<IDEA>},
    {"XTEA", 0, make<XTEA>},
    {"SEED", 0, make<SEED>},
    {"Serpent", 0, make<Serpent>},
    {"Twofish", 0, make<Twofish>},
    {"SPECK128", 0, make<SPECK128>},
    {"LEA", 0, make<LEA>},
    {"Threefish", 32, make<Threefish256>},
    {"Threefish", 64, make<Threefish512>},
    {"Threefish", 128, make<Threefish1024>},
};

}  // namespace

BlockCipher *new_block_cipher(const char *algorithm, size_t key_bytes, bool forward) {
  for (const auto &cipher : CIPHERS) {
    const bool takes_key = !cipher.key_bytes || cipher.key_bytes == key_bytes;
    if (takes_key && cb_is(algorithm, cipher.algorithm)) return cipher.make(forward);
  }
  return nullptr;
}
