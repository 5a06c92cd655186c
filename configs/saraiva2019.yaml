# Authenticated ciphers in Crypto++: throughput, and the battery's charge for a fixed workload.
name: saraiva2019

method:
  energy: true

# The study makes a new key for each message, untimed. Our choice: one key, and nonces that rotate.
as_published:
  repeats: 100

x-packets: &packets
  library: cryptopp
  size: [1 MiB, 5 MiB, 10 MiB]
  operation: [encrypt, decrypt]

benchmarks:
  - name: aead
    <<: *packets
    algorithm: [AES, RC6, Twofish, SPECK128, LEA]
    mode: GCM
    key_bits: [128, 192, 256]
  - name: aes-in-software
    <<: *packets
    algorithm: AES-GCM
    key_bits: [128, 192, 256]
    accel: no-aes
  - name: chacha20-poly1305
    <<: *packets
    algorithm: ChaCha20-Poly1305
    aad_bytes: 16
