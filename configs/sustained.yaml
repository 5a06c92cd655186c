# How much of its first speed a phone keeps as it heats up: ten minutes of work per cell, then five of rest.
name: sustained

method:
  windows: 20
  window: 30s
  rest: 5 min

benchmarks:
  - name: aead
    library: [platform, boringssl]
    algorithm: [AES-256-GCM, ChaCha20-Poly1305]
    size: 16 KiB
  - name: key-agreement
    library: boringssl
    algorithm: X25519
