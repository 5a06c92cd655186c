# Authenticated ciphers in Crypto++: throughput, and the battery's charge for a fixed workload.
name: saraiva2019
citation: >-
  Saraiva, Leithardt, de Paula, Sales Mendes, Villarrubia González, Crocker: PRISEC: Comparison of
  Symmetric Key Algorithms for IoT Devices. Sensors 19(19), 4312, 2019

method:
  energy: true
  max_time: 4s
  processes: 5

# The study makes a new key for each message, untimed. Our choice: one key, and nonces that rotate.
as_published:
  max_time: 20s
  processes: auto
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
    caption: Charge for 100 encryptions and 100 decryptions of each of 1, 5 and 10 MiB, by batterystats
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
  - &build We use a later Crypto++ at -O2, where the paper used 8.2 at -O3.
  - &switch We switch the AES instructions off at run time, where the paper compiled them out.
  - &each We compare the charge for each size and operation, where the paper adds them up.
  - &same-work {departures: *build, for_each: [size, operation, key_bits]}
  - &any-key {departures: *build, for_each: [size, operation]}
  - &drain {metric: charge, departures: [*build, *each]}
  - &aes {algorithm: AES, accel: on}
  - &software-aes {algorithm: AES, accel: no-aes}
  - &light {algorithm: [SPECK128, LEA, ChaCha20-Poly1305]}
  - &finalists {algorithm: [RC6, Twofish]}

# `no-aes` is measured only where there are AES instructions to switch off. On ARMv7 Crypto++ uses
# none, so there plain AES is the software one.
claims:
  - text: Hardware AES is faster than every other cipher.
    <<: *same-work
    source: Sections 4.2 and 5
    published: 427 MiB/s with a 128-bit key on 10 MiB
    needs: *software-aes
    best: *aes
  - text: Hardware AES drains less than every other cipher.
    <<: [*drain, *same-work]
    source: Section 4.2, table 5
    published: 0.877 to 0.919 mAh for the whole workload
    needs: *software-aes
    best: *aes
  - text: SPECK128, LEA and ChaCha20-Poly1305 are faster than RC6 and Twofish.
    <<: *same-work
    source: Sections 4.1 and 4.2
    order: [*light, *finalists]
  - text: At 192 and 256 bits, RC6 and Twofish are faster than AES with its instructions switched off.
    <<: *same-work
    source: Sections 4.2 and 5
    departures: [*build, *switch]
    where: {key_bits: [192, 256]}
    order: [*finalists, *software-aes]
  - text: Decryption is about as fast as encryption.
    source: Sections 4.1 and 4.2, appendix B
    departures: *build
    note: Read as within a factor of 1.25, in most cells.
    for_each: [algorithm, accel, key_bits, size]
    most: true
    ratio: [{operation: decrypt}, {operation: encrypt}]
    at_least: 0.8
    at_most: 1.25
  - &key-size
    text: Key size affects AES, with its instructions switched off, more than RC6 or Twofish.
    source: Section 4.2, table 4
    departures: [*build, *switch]
    note: The time at 256 bits is divided by that at 128. The paper finds a large gap; any clear one counts here.
    where: {key_bits: [128, 256]}
    for_each: [size, operation]
    effect_of: key_bits
    order: [*finalists, *software-aes]

  - text: On ARMv7, RC6 and Twofish are faster than AES.
    <<: *same-work
    source: Section 4.1
    published: 42% faster at 256 bits on 10 MiB
    abi: armeabi-v7a
    order: [*finalists, *aes]
  - <<: *key-size
    text: On ARMv7, key size affects AES more than RC6 or Twofish.
    source: Section 4.1
    departures: *build
    note: The time at 256 bits is divided by that at 128.
    abi: armeabi-v7a
    order: [*finalists, *aes]
  - text: On ARMv7, ChaCha20-Poly1305 is the fastest.
    <<: *any-key
    source: Section 4.1
    abi: armeabi-v7a
    best: {algorithm: ChaCha20-Poly1305}
  - text: On ARMv7, Twofish is faster than RC6.
    <<: *same-work
    source: Section 4.1, table 2
    abi: armeabi-v7a
    order: [{algorithm: Twofish}, {algorithm: RC6}]
  - text: On ARMv7, at 192 and 256 bits, SPECK128 encrypts faster than LEA.
    <<: *same-work
    source: Section 4.1
    abi: armeabi-v7a
    where: {key_bits: [192, 256], operation: encrypt}
    order: [{algorithm: SPECK128}, {algorithm: LEA}]
  - text: On ARMv7, ChaCha20-Poly1305 drains the least.
    <<: [*drain, *any-key]
    source: Section 4.1, table 3
    abi: armeabi-v7a
    best: {algorithm: ChaCha20-Poly1305}
  - text: On ARMv7, AES drains the most.
    <<: [*drain, *any-key]
    source: Section 4.1, table 3
    abi: armeabi-v7a
    worst: {algorithm: AES}
  - text: On ARMv7, Twofish drains more than RC6.
    <<: [*drain, *same-work]
    source: Section 4.1, table 3
    abi: armeabi-v7a
    order: [{algorithm: RC6}, {algorithm: Twofish}]

  - text: On ARMv8, RC6 is faster than Twofish.
    <<: *same-work
    source: Section 4.2, table 4
    abi: arm64-v8a
    order: [{algorithm: RC6}, {algorithm: Twofish}]
  - text: On ARMv8, RC6 is at most 15% faster than Twofish.
    <<: *same-work
    source: Section 5
    published: Up to 15%
    note: Read as at least 0.85 of Twofish's time.
    abi: arm64-v8a
    ratio: [{algorithm: RC6}, {algorithm: Twofish}]
    at_least: 0.85
  - text: On ARMv8, AES-128 with its instructions switched off is about as fast as Twofish-128.
    <<: *same-work
    source: Section 5
    departures: [*build, *switch]
    note: Read as within a factor of 1.25, in most cells.
    abi: arm64-v8a
    where: {key_bits: 128}
    most: true
    ratio: [*software-aes, {algorithm: Twofish}]
    at_least: 0.8
    at_most: 1.25
  - text: On ARMv8, SPECK128 is faster than LEA.
    <<: *same-work
    source: Section 4.2
    abi: arm64-v8a
    order: [{algorithm: SPECK128}, {algorithm: LEA}]
  - text: On ARMv8, LEA-128 is faster than ChaCha20-Poly1305.
    <<: *any-key
    source: Sections 4.2 and 5
    abi: arm64-v8a
    order: &lea-first [{algorithm: LEA, key_bits: 128}, {algorithm: ChaCha20-Poly1305}]
  - text: On ARMv8, under 10 MiB, SPECK128 is faster than ChaCha20-Poly1305.
    <<: *any-key
    source: Sections 4.2 and 5
    abi: arm64-v8a
    where: {size: [1 MiB, 5 MiB]}
    order: [{algorithm: SPECK128}, {algorithm: ChaCha20-Poly1305}]
  - text: On ARMv8, AES with its instructions switched off drains the most.
    <<: [*drain, *any-key]
    source: Section 4.2, table 5
    departures: [*build, *switch, *each]
    abi: arm64-v8a
    worst: *software-aes
  - text: On ARMv8, RC6 drains less than Twofish.
    <<: [*drain, *same-work]
    source: Section 4.2, table 5
    abi: arm64-v8a
    order: [{algorithm: RC6}, {algorithm: Twofish}]
  - text: On ARMv8, SPECK128 drains less than ChaCha20-Poly1305, at every key size.
    <<: [*drain, *any-key]
    source: Sections 4.2 and 5
    abi: arm64-v8a
    order: [{algorithm: SPECK128}, {algorithm: ChaCha20-Poly1305}]
  - text: On ARM, SPECK128 drains less than LEA.
    <<: [*drain, *same-work]
    source: Section 5
    note: Read as in most cells. On ARMv7 the paper finds it only from 192 bits.
    abi: [armeabi-v7a, arm64-v8a]
    most: true
    order: [{algorithm: SPECK128}, {algorithm: LEA}]
  - text: "Ours, not the paper's: on ARMv8, LEA-128 drains less than ChaCha20-Poly1305."
    <<: [*drain, *any-key]
    source: Our own. Section 5 says only that it is faster.
    abi: arm64-v8a
    order: *lea-first
