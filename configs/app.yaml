# An app developer's questions, within 15 minutes a phone. The report opens with the answers.
name: app

method:
  max_time: 3s

benchmarks:
  # At OWASP's floors, which are the defaults of all but PBKDF2.
  - name: password
    library: [libsodium, bouncycastle]
    algorithm: [Argon2id, scrypt, bcrypt]
    exclude:
      - {library: libsodium, algorithm: bcrypt}
  - name: pbkdf2
    library: [platform, boringssl]
    algorithm: PBKDF2
    iterations: 600000
  - name: messages
    library: [platform, tink, libsodium]
    algorithm: [AES-256-GCM, ChaCha20-Poly1305]
    size: 1 KiB
  - name: files
    library: [platform, tink, boringssl, libsodium]
    algorithm: [AES-256-GCM, XChaCha20-Poly1305]
    operation: [stream_encrypt, stream_decrypt]
    size: 50 MB
    exclude:
      - {library: [platform, tink, boringssl], algorithm: XChaCha20-Poly1305}
      - {library: libsodium, algorithm: AES}
  - name: handshakes
    library: [platform, tink, boringssl, libsodium]
    algorithm: [X25519, ECDH-P256, ML-KEM-768, X25519MLKEM768]
    operation: handshake
    exclude:
      - {library: libsodium, algorithm: ECDH}
      - {library: tink, algorithm: [ML-KEM-768, X25519MLKEM768]}
  - name: signing
    library: [platform, tink, libsodium]
    algorithm: [Ed25519, ECDSA-P256]
    size: 64
    exclude:
      - {library: libsodium, algorithm: ECDSA}
  # What a Java app adds when it calls a native library: for a key, a message and a file's chunk.
  - name: jni
    operation: jni_copy
    size: [64, 1 KiB, 64 KiB]
  # A key that wraps the app's secrets, and one that signs.
  - name: key-storage
    library: [keystore, strongbox]
    algorithm: [AES-256-GCM, ECDSA-P256]
    operation: [keygen, encrypt, sign]
    size: 32
