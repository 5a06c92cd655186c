// The hashes that other algorithms are built on. Crypto++ takes each as a template's argument.
#ifndef CB_CRYPTOPP_INNER_HASHES_H
#define CB_CRYPTOPP_INNER_HASHES_H

#include <md5.h>
#include <sha.h>
#include <sha3.h>

#include "adapter.h"

template <class Hash>
struct Named {
  using Type = Hash;
};

// Calls `use` with the Named hash. False if the library lacks it.
template <class Use>
bool with_hash(const char *name, Use use) {
  using namespace CryptoPP;
  const auto is = [&](const char *other, auto named) { return cb_is(name, other) && (use(named), true); };
  return is("MD5", Named<Weak::MD5>()) || is("SHA-1", Named<SHA1>()) || is("SHA-224", Named<SHA224>()) ||
         is("SHA-256", Named<SHA256>()) || is("SHA-384", Named<SHA384>()) || is("SHA-512", Named<SHA512>()) ||
         is("SHA3-224", Named<SHA3_224>()) || is("SHA3-256", Named<SHA3_256>()) ||
         is("SHA3-384", Named<SHA3_384>()) || is("SHA3-512", Named<SHA3_512>());
}

#endif
