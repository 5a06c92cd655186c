# Every pair of library and algorithm once, to show what works. A pair that a library lacks is
# `unsupported`. What is built on a hash is tried with the usual ones. Run it with --quick.
name: complete

x-libraries: &libraries
  library: [platform, conscrypt, bouncycastle, sunjce, tink, openssl, boringssl, mbedtls, wolfcrypt, cryptopp, libsodium]
x-all: &all
  <<: *libraries
  size: 1 KiB

benchmarks:
  - name: aes
    <<: *all
    algorithm: AES
    mode: [ECB, CBC, CFB, OFB, CTR, CTS, GCM, GCM-SIV, CCM]
  - name: aes-256
    <<: *all
    algorithm: [AES-256-GCM, AES-256-SIV, AES-256-XTS]
  - name: block-ciphers
    <<: *all
    algorithm: [DES, 3DES, Blowfish, RC2, RC5, IDEA, XTEA, SEED, Serpent, Threefish]
    mode: CBC
  - name: other-ciphers-in-gcm
    <<: *all
    algorithm: [RC6, Twofish, SPECK128, LEA]
    mode: GCM
  - name: stream-ciphers
    <<: *all
    algorithm: [RC4, ChaCha20, ChaCha20-Poly1305, XChaCha20-Poly1305, Ascon-AEAD128, AEGIS-256, XSalsa20-Poly1305]
  - name: other-operations
    <<: *all
    algorithm: AES-GCM
    operation: [decrypt, key_setup, file_roundtrip]
  - name: hashes
    <<: *all
    algorithm: [MD5, SHA-1, SHA-224, SHA-256, SHA-384, SHA-512, SHA-512/224, SHA-512/256, SHA3-224, SHA3-256, SHA3-384,
                SHA3-512, BLAKE2b, AES-256-CMAC, HMAC, HKDF]
    hash: &usual [SHA-1, SHA-256, SHA-512]
  # Far under the floors, to be quick.
  - name: pbkdf2
    <<: *libraries
    algorithm: PBKDF2
    hash: *usual
    iterations: 1000
  - name: password
    <<: *libraries
    algorithm: [Argon2id, Argon2i, Argon2d, scrypt, bcrypt]
    memory: 1 MiB
    iterations: 4
  - name: rsa
    <<: *all
    algorithm: RSA
    size: 128
    padding: [OAEP, PKCS1Padding, PSS]
    operation: [encrypt, decrypt, sign, verify]
  - name: signatures-with-other-hashes
    <<: *all
    algorithm: [SHA1withRSA, SHA512withECDSA]
  - name: public-key
    <<: *all
    algorithm: [DH, ECDH, ECDH-secp256k1, X25519, ML-KEM-512, ML-KEM-768, ML-KEM-1024, ECDSA, ECDSA-secp256k1, Ed25519,
                ML-DSA-44, ML-DSA-65, ML-DSA-87]
    operation: [keygen, agree, encapsulate, decapsulate, sign, verify]
  - name: handshakes
    <<: *libraries
    algorithm: [X25519, ECDH, ML-KEM-768, X25519MLKEM768]
    operation: handshake
  - name: streams
    <<: *all
    algorithm: [AES-256-GCM, XChaCha20-Poly1305]
    operation: [stream_encrypt, stream_decrypt]
    size: 64 KiB
    chunk: 4 KiB
  - name: key-stores
    library: [keystore, strongbox]
    algorithm: [AES-256-GCM, HMAC, ECDSA, RSA]
    operation: [keygen, key_setup, encrypt, decrypt, hash, sign]
    size: 32
  - name: key-stores-of-older-apps
    library: [keystore, strongbox]
    algorithm: [AES-256-CBC, HmacSHA1, RSA/ECB/PKCS1Padding, SHA256withRSA/PSS]
    operation: [decrypt, hash, sign]
    size: 32
    exclude: {algorithm: RSA/ECB/PKCS1Padding, operation: sign}
  - name: jni
    operation: jni_copy
    size: 1 KiB
  - name: pbe
    <<: *all
    algorithm:
      - PBEWithMD5AndAES_128
      - PBEWithMD5AndAES_256
      - PBEWithMD5AndDES
      - PBEWithMD5AndRC2
      - PBEWithSHA1AndDES
      - PBEWithSHA1AndRC2
      - PBEWithSHA256AndAES_128
      - PBEWithSHA256AndAES_256
      - PBEWithSHAAnd2-KeyTripleDES
      - PBEWithSHAAnd3-KeyTripleDES
      - PBEWithSHAAndAES_128
      - PBEWithSHAAndAES_256
      - PBEWithSHAAndRC2_128
      - PBEWithSHAAndRC2_40
      - PBEWithSHAAndRC4_128
      - PBEWithSHAAndRC4_40
      - PBEWithSHAAndTwoFish
