# Three AES finalists on chat messages.
name: rachmat2019
citation: >-
  Rachmat, Samsuryadi: Performance Analysis of 256-bit AES Encryption Algorithm on Android Smartphone. J.
  Phys.: Conf. Ser. 1196, 012049, 2019

# Its table has the first call's time and the peak of memory, which a shared process cannot give.
method: {max_time: 12s}

as_published:
  max_time: 20s
  repeats: 20

benchmarks:
  # The paper gives the key size only. Our choice: the library, mode, padding and message size.
  - &messages
    name: messages
    library: bouncycastle
    algorithm: [AES, Serpent, Twofish]
    mode: CBC
    padding: PKCS5Padding
    key_bits: 256
    size: 256
    operation: [encrypt, decrypt]
  - <<: *messages
    name: key-length
    algorithm: Serpent
    key_bits: 128

# The paper's times suggest cold calls, so the first operation's time stands beside the warmed-up one.
tables:
  - name: messages
    caption: Time, memory and CPU for a message of 256 bytes
    rows: [operation, algorithm, key_bits]
    labels:
      algorithm: {AES: Rijndael}
    metric: [time, first_time, memory, allocated, cpu_percent]
    unit: [ms, ms, kB, kB, "%"]

x-claims:
  - &ours
    departures:
      - The paper names no library, mode or message size, so Bouncy Castle, CBC and 256 bytes are our choices.
      - We measure warm code, and the paper's times suggest cold calls.

claims:
  - text: Serpent is the fastest.
    <<: *ours
    source: Section 4.1
    where: {key_bits: 256}
    for_each: operation
    best: {algorithm: Serpent}
  - text: Rijndael (AES) is the slowest.
    <<: *ours
    source: Section 4.1
    where: {key_bits: 256}
    for_each: operation
    worst: {algorithm: Rijndael}
  - text: Serpent and Twofish use less memory than Rijndael (AES).
    <<: *ours
    source: Section 4.2
    published: 0.431 kB against 0.434 kB
    note: The paper does not define its figure. Ours is the bytes that one operation allocates.
    metric: allocated
    where: {key_bits: 256}
    for_each: operation
    order: [{algorithm: [Serpent, Twofish]}, {algorithm: Rijndael}]
  - text: Rijndael (AES) uses the least CPU.
    source: Section 4.3
    published: 0.009% to encrypt, against 0.013% for Serpent and 0.015% for Twofish
    unjudged: >-
      The paper's figure is a percentage that it does not define. Read as CPU time, the claim would contradict
      "Rijndael (AES) is the slowest".
  - text: Key length does not affect Serpent.
    <<: *ours
    source: Section 5
    note: Read as within 10%. The paper measures 256 bits only, and takes 128 bits from two earlier studies.
    where: {algorithm: Serpent}
    effect_of: key_bits
    at_least: 0.9
    at_most: 1.1
