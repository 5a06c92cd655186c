# Authenticated ciphers in Crypto++: throughput, and the battery's charge for a fixed workload.
name: saraiva2019
citation: >-
  Saraiva, Leithardt, de Paula, Sales Mendes, Villarrubia González, Crocker: PRISEC: Comparison of
  Symmetric Key Algorithms for IoT Devices. Sensors 19(19), 4312, 2019

method:
  energy: true

# The study makes a new key for each message, untimed. Our choice: one key, and nonces that rotate.
as_published:
  repeats: 100

# It used Crypto++ 8.2 at -O3, and for software AES a build with the instructions compiled out. We use one
# build of a later Crypto++, and switch them off as it runs.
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

tables:
  - name: time
    caption: Time of the authenticated ciphers
    split_by: operation
    rows: [algorithm, accel, key_bits]
    columns: size
    unit: ms
  - name: throughput
    caption: Throughput of the authenticated ciphers
    split_by: operation
    rows: [algorithm, accel, key_bits]
    columns: size
    metric: throughput
    unit: MiB/s
  - name: charge
    caption: Charge for 100 encryptions and 100 decryptions of each of 1, 5 and 10 MiB, by batterystats' model
    rows: [algorithm, accel]
    columns: key_bits
    labels:
      key_bits: {128: Basic (128), 192: Advanced (192), 256: Admin (256)}
    metric: charge
    unit: mAh
    workload:
      repeats: 100
      size: [1 MiB, 5 MiB, 10 MiB]
      operation: [encrypt, decrypt]

x-claims:
  - &unshown
    note: "Not shown by the published figures: only four of the paper's figures ship."
  - &same-work {<<: *unshown, for_each: [size, operation, key_bits]}
  - &any-key {<<: *unshown, for_each: [size, operation]}
  - &aes {algorithm: AES, accel: on}
  - &software-aes {algorithm: AES, accel: no-aes}
  - &light {algorithm: [SPECK128, LEA, ChaCha20-Poly1305]}
  - &finalists {algorithm: [RC6, Twofish]}

# `no-aes` is measured only where there are AES instructions to switch off. On ARMv7 Crypto++ uses
# none, so there plain AES is the software one.
claims:
  - text: Hardware AES is faster than every other cipher.
    <<: *same-work
    needs: *software-aes
    best: *aes
  - text: Hardware AES drains less than every other cipher.
    <<: *same-work
    needs: *software-aes
    metric: charge
    best: *aes
  - text: SPECK128, LEA and ChaCha20-Poly1305 are faster than RC6 and Twofish.
    <<: *same-work
    order: [*light, *finalists]
  - text: At 256 bits, RC6 and Twofish are faster than AES with its instructions switched off.
    <<: *same-work
    where: {key_bits: 256}
    order: [*finalists, *software-aes]
  - text: On ARMv7, at 256 bits, RC6 and Twofish are faster than AES.
    <<: *same-work
    abi: armeabi-v7a
    where: {key_bits: 256}
    order: [*finalists, *aes]
  - text: On ARMv7, ChaCha20-Poly1305 is the fastest.
    <<: *any-key
    abi: armeabi-v7a
    best: {algorithm: ChaCha20-Poly1305}
  - text: On ARMv7, Twofish is faster than RC6.
    <<: *same-work
    abi: armeabi-v7a
    order: [{algorithm: Twofish}, {algorithm: RC6}]
  - text: On ARMv8, RC6 is faster than Twofish.
    <<: *same-work
    abi: arm64-v8a
    order: [{algorithm: RC6}, {algorithm: Twofish}]
  - text: On ARMv8, SPECK128 is faster than LEA.
    <<: *same-work
    abi: arm64-v8a
    order: [{algorithm: SPECK128}, {algorithm: LEA}]
  - text: On ARMv7, ChaCha20-Poly1305 drains the least.
    <<: *any-key
    abi: armeabi-v7a
    metric: charge
    best: {algorithm: ChaCha20-Poly1305}
  - text: On ARMv7, AES drains the most.
    <<: *any-key
    abi: armeabi-v7a
    metric: charge
    worst: {algorithm: AES}
  - text: On ARMv7, Twofish drains more than RC6.
    <<: *same-work
    abi: armeabi-v7a
    metric: charge
    order: [{algorithm: RC6}, {algorithm: Twofish}]
  - text: On ARMv8, AES with its instructions switched off drains the most.
    <<: *any-key
    abi: arm64-v8a
    metric: charge
    worst: *software-aes
  - text: On ARMv8, RC6 drains less than Twofish.
    <<: *same-work
    abi: arm64-v8a
    metric: charge
    order: [{algorithm: RC6}, {algorithm: Twofish}]
  - text: On ARMv8, SPECK128 drains less than ChaCha20-Poly1305, at every key size.
    <<: *any-key
    abi: arm64-v8a
    metric: charge
    order: [{algorithm: SPECK128}, {algorithm: ChaCha20-Poly1305}]
  - text: On ARMv8, LEA-128 drains less than ChaCha20-Poly1305.
    <<: *any-key
    abi: arm64-v8a
    metric: charge
    order: [{algorithm: LEA, key_bits: 128}, {algorithm: ChaCha20-Poly1305}]
  - text: Decryption is about as fast as encryption.
    note: >-
      Read as within a factor of 1.25, in most cells.
      Not shown by the published figures: only four of the paper's figures ship.
    for_each: [algorithm, accel, key_bits, size]
    most: true
    ratio: [{operation: decrypt}, {operation: encrypt}]
    at_least: 0.8
    at_most: 1.25
  - &key-size
    text: Key size affects AES, with its instructions switched off, more than RC6 or Twofish.
    note: >-
      The time at 256 bits is divided by that at 128. The paper says "much more"; any clear gap counts here.
      Not shown by the published figures: only four of the paper's figures ship.
    where: {key_bits: [128, 256]}
    for_each: [size, operation]
    effect_of: key_bits
    order: [*finalists, *software-aes]
  - <<: *key-size
    text: On ARMv7, key size affects AES more than RC6 or Twofish.
    abi: armeabi-v7a
    order: [*finalists, *aes]
