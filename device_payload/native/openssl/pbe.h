#ifndef CB_OPENSSL_PBE_H
#define CB_OPENSSL_PBE_H

#include <openssl/evp.h>

#include "adapter.h"

void open_pbe(const cb_pbe *scheme, unsigned iterations);
/* Derives a key and an IV, and gives them to `context`. */
bool key_from_password(EVP_CIPHER_CTX *context, cb_bytes password, cb_bytes salt);

#endif
