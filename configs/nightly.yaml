# For `cryptobench run --config nightly.yaml --check` from cron: what apps lean on, in the platform's
# providers, which change with system updates, and in two libraries that change only when you update them.
name: nightly

method:
  precision: 2%
  max_time: 10s

x-libraries: &libraries [platform, bouncycastle, boringssl]

benchmarks:
  - name: aead
    library: *libraries
    algorithm: [AES-128-GCM, AES-256-GCM, ChaCha20-Poly1305]
    size: [1350, 16 KiB]
    operation: [encrypt, decrypt]
  - name: hash
    library: *libraries
    algorithm: [SHA-256, HMAC]
    size: 16 KiB
  - name: key-agreement
    library: *libraries
    algorithm: [X25519, ECDH-P256]
  - name: signing
    library: *libraries
    algorithm: ECDSA-P256
    size: 64
    operation: [sign, verify]
  # With ECDH above, what perez2018 measured morning, afternoon and night.
  - name: time-of-day
    library: *libraries
    algorithm: AES-128-CBC
    size: 1024
  - name: time-of-day-rsa
    library: *libraries
    algorithm: RSA-2048
    size: 128
    operation: decrypt
