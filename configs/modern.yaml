# Today's choices, at the sizes of a token, a network packet, a TLS record and a file.
name: modern

x-libraries: &libraries [platform, bouncycastle, openssl, boringssl, mbedtls, wolfcrypt, cryptopp]
x-sizes: &sizes [64, 1350, 16 KiB, 1 MiB]

benchmarks:
  - name: aead
    library: *libraries
    algorithm:
      - AES-128-GCM
      - AES-256-GCM
      - AES-128-GCM-SIV
      - AES-256-GCM-SIV
      - ChaCha20-Poly1305
      - XChaCha20-Poly1305
      - Ascon-AEAD128
    size: *sizes
    operation: [encrypt, decrypt]
  - name: hash
    library: *libraries
    algorithm: [SHA-256, SHA-512, SHA3-256, HMAC]
    size: *sizes
  # At OWASP's floors, which are the defaults of all but PBKDF2.
  - name: password
    library: *libraries
    algorithm: [Argon2id, scrypt, bcrypt, PBKDF2-SHA512]
  - name: pbkdf2
    library: *libraries
    algorithm: PBKDF2
    iterations: 600000
  - name: key-agreement
    library: *libraries
    algorithm: [X25519, ECDH-P256, ML-KEM-768]
    operation: [keygen, agree, encapsulate, decapsulate]
  - name: signing
    library: *libraries
    algorithm: [Ed25519, ECDSA-P256, ML-DSA-65]
    size: 64
    operation: [keygen, sign, verify]
  # What a Java app adds when it calls a native library.
  - name: jni
    operation: jni_copy
    size: *sizes
