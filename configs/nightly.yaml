# For `cryptobench run --config nightly.yaml --check` from cron: what apps lean on, in the platform's
# providers, which change with system updates, and in two libraries that change only when you update them.
name: nightly

method:
  precision: 2%
  max_time: 10s

x-libraries: &libraries [platform, bouncycastle, boringssl]
x-thesis: &thesis [platform, bouncycastle, boringssl, mbedtls, wolfcrypt, openssl]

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
  # What perez2018 measured morning, afternoon and night, in its five libraries and the platform's.
  - name: time-of-day
    library: *thesis
    algorithm: AES-128-CBC
    padding: NoPadding
    size: 1024
  - name: time-of-day-rsa
    library: *thesis
    algorithm: RSA-2048
    size: 128
    operation: [encrypt, decrypt]
  # The other three are in key-agreement.
  - name: time-of-day-ecdh
    library: [mbedtls, wolfcrypt, openssl]
    algorithm: ECDH-P256

claims:
  - text: The time of day does not affect speed.
    note: From perez2018. Read as morning, afternoon and night within 5% of each other, in most cells.
    where:
      - {benchmark: [time-of-day, time-of-day-rsa]}
      - {algorithm: ECDH}
    most: true
    unaffected_by_time_of_day: 5%
