# A first look, in under a minute: what Java gives an app, against BoringSSL.
name: quick

method:
  max_time: 8s

x-contenders: &contenders
  library: [platform, bouncycastle, boringssl]
  size: 16 KiB

benchmarks:
  - name: aead
    <<: *contenders
    algorithm: [AES-128-GCM, ChaCha20-Poly1305]
  - name: hash
    <<: *contenders
    algorithm: SHA-256
