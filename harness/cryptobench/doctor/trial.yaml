# What `cryptobench doctor --full` measures. It is too short for its figures to be quoted.
name: doctor

method:
  max_time: 1s
  precision: 20%

benchmarks:
  - name: ciphers
    library: [platform, conscrypt, bouncycastle, tink, openssl, boringssl, mbedtls, wolfcrypt, cryptopp, libsodium]
    algorithm: [AES-256-GCM, ChaCha20-Poly1305, SHA-256]
    size: 4 KiB
  - name: public-key
    library: [platform, bouncycastle, openssl, boringssl, mbedtls, wolfcrypt, cryptopp]
    algorithm: ECDH
  - name: instructions-off
    library: [openssl, boringssl, mbedtls, wolfcrypt, cryptopp]
    algorithm: AES-256-GCM
    size: 4 KiB
    accel: "off"
  - name: little-core
    library: [platform, boringssl]
    algorithm: SHA-256
    size: 4 KiB
    core: little
  - name: files
    library: [platform, boringssl]
    algorithm: AES/CBC/PKCS5Padding
    operation: file_roundtrip
    size: 64 KiB
  - name: key-stores
    library: [keystore, strongbox]
    algorithm: [AES-256-GCM, ECDSA]
    size: 32
  - name: through-jni
    library: [libsodium-jni, boringssl-jni]
    algorithm: ChaCha20-Poly1305
    size: 4 KiB
  - name: jni
    library: platform
    algorithm: JNI
    size: 1 KiB
  - name: sampler
    library: boringssl
    algorithm: SHA-256
    size: 16 KiB
    method: {windows: 3, window: 1s}
  - name: energy
    library: boringssl
    algorithm: AES-256-GCM
    size: 16 KiB
    method: {energy: true, energy_window: 10s, energy_repeats: 1}
