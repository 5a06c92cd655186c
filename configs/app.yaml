# An app developer's questions, within 15 minutes per phone. The report opens with the answers.
# Native libraries are called from Java, as an app calls them.
name: app

method:
  max_time: 3s

benchmarks:
  # A ladder from OWASP's floor upwards. The answer is its highest rung that fits half a second.
  - name: password-floor
    library: [libsodium-jni, bouncycastle]
    algorithm: Argon2id
    method: &unlock {cold: true}
  - name: password-32
    library: libsodium-jni
    algorithm: Argon2id
    memory: [32 MiB, 46 MiB]
    iterations: 2
    method: *unlock
  - name: password-64
    library: libsodium-jni
    algorithm: Argon2id
    memory: 64 MiB
    iterations: [2, 3, 4, 6, 8, 11, 15]
    method: *unlock
  - name: pbkdf2
    library: platform
    algorithm: PBKDF2
    method: *unlock
  - name: messages
    library: [platform, tink, libsodium-jni]
    algorithm: [AES-256-GCM, ChaCha20-Poly1305]
    size: 1 KiB
  - name: files
    library: [tink, libsodium-jni]
    algorithm: [AES-256-GCM, XChaCha20-Poly1305]
    operation: stream_encrypt
    size: 50 MB
    exclude:
      - {library: tink, algorithm: XChaCha20-Poly1305}
      - {library: libsodium-jni, algorithm: AES}
  - name: handshakes
    library: [platform, boringssl-jni, libsodium-jni]
    algorithm: [X25519, ECDH-P256, X25519MLKEM768]
    operation: handshake
    exclude:
      - {library: [boringssl-jni, libsodium-jni], algorithm: [X25519, ECDH]}
  - name: signing
    library: [platform, tink, libsodium-jni]
    algorithm: [Ed25519, ECDSA-P256]
    size: 64
    exclude:
      - {library: libsodium-jni, algorithm: ECDSA}
  # A key that wraps the app's secrets, and one that signs.
  - name: key-storage
    library: [keystore, strongbox]
    algorithm: [AES-256-GCM, ECDSA-P256]
    operation: [encrypt, sign]
    size: 32
    method: *unlock
