/* wolfCrypt as `./configure --enable-cryptonly --enable-sp --enable-sp-asm` and `--enable-intelasm` or
 * `--enable-armasm` would set it up, with the catalogue's algorithms. The assembly includes this too. */
#ifndef CB_WOLFCRYPT_SETTINGS_H
#define CB_WOLFCRYPT_SETTINGS_H

#define WOLFCRYPT_ONLY
#define SINGLE_THREADED
#define WOLFSSL_EXPERIMENTAL_SETTINGS /* Ascon */
#define WOLFSSL_USE_ALIGN
#define WOLFSSL_ASN_TEMPLATE
#define NO_DSA
#define NO_MD4

/* Its default hardening */
#define TFM_TIMING_RESISTANT
#define ECC_TIMING_RESISTANT
#define WC_RSA_BLINDING

#define HAVE_AES_ECB
#define WOLFSSL_AES_DIRECT
#define WOLFSSL_AES_COUNTER
#define WOLFSSL_AES_CFB
#define WOLFSSL_AES_OFB
#define WOLFSSL_AES_CTS
#define HAVE_AESGCM
#define GCM_TABLE_4BIT
#define WOLFSSL_AESGCM_STREAM
#define WOLFSSL_AESGCM_SIV
#define HAVE_AESCCM
#define WOLFSSL_AES_XTS
#define WOLFSSL_AES_SIV
#define WOLFSSL_CMAC
#define WOLFSSL_DES_ECB
#define WC_RC2
#define WOLFSSL_ALLOW_RC4
#define HAVE_CHACHA
#define HAVE_XCHACHA
#define HAVE_POLY1305
#define HAVE_ASCON

#define WOLFSSL_SHA224
#define WOLFSSL_SHA384
#define WOLFSSL_SHA512
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE128
#define WOLFSSL_SHAKE256
#define HAVE_PBKDF1
#define HAVE_PBKDF2
#define HAVE_PKCS12
#define HAVE_HASHDRBG

#define WOLFSSL_KEY_GEN
#define WC_RSA_PSS
#define HAVE_ECC
#define ECC_USER_CURVES
#define HAVE_ECC384
#define HAVE_ECC521
#define WOLFSSL_CUSTOM_CURVES /* With the next, secp256k1 */
#define HAVE_ECC_KOBLITZ
#define ECC_SHAMIR
#define HAVE_CURVE25519
#define HAVE_ED25519
#define WOLFSSL_HAVE_MLKEM
#define WOLFSSL_HAVE_MLDSA
#define HAVE_FFDHE_2048

#define WOLFSSL_SP_MATH_ALL
#define SP_INT_BITS 4096
#define WOLFSSL_HAVE_SP_RSA
#define WOLFSSL_HAVE_SP_DH
#define WOLFSSL_HAVE_SP_ECC
#define WOLFSSL_SP_384
#define WOLFSSL_SP_521
#define WOLFSSL_SP_4096
#define WOLFSSL_SP_LARGE_CODE
#define WOLFSSL_SP_ASM

#if defined(__x86_64__)
#define HAVE___UINT128_T 1
#define WOLFSSL_X86_64_BUILD
#define WOLFSSL_AESNI
#define USE_INTEL_SPEEDUP
#define WOLFSSL_SP_X86_64
#define WOLFSSL_SP_X86_64_ASM
#elif defined(__aarch64__)
#define HAVE___UINT128_T 1
#define WOLFSSL_AARCH64_BUILD
#define WOLFSSL_ARMASM
#define WOLFSSL_ARMASM_CRYPTO_SHA512
#define WOLFSSL_ARMASM_CRYPTO_SHA3
#define WOLFSSL_SP_ARM64
#define WOLFSSL_SP_ARM64_ASM
#else
#define WOLFSSL_ARMASM
#define WOLFSSL_ARM_ARCH 7
#define WOLFSSL_SP_ARM32
#define WOLFSSL_SP_ARM32_ASM
#endif

#endif
