# Three AES finalists on chat messages.
name: rachmat2019
citation: >-
  Rachmat, Samsuryadi: Performance Analysis of 256-bit AES Encryption Algorithm on Android Smartphone. J.
  Phys.: Conf. Ser. 1196, 012049, 2019

as_published:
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

claims:
  - text: Serpent is the fastest.
    where: {key_bits: 256}
    for_each: operation
    best: {algorithm: Serpent}
  - text: Rijndael is the slowest.
    where: {key_bits: 256}
    for_each: operation
    worst: {algorithm: Rijndael}
  - text: Serpent and Twofish use less memory than Rijndael.
    note: The paper does not define its figure. Ours is the bytes that one operation allocates.
    metric: allocated
    where: {key_bits: 256}
    for_each: operation
    order: [{algorithm: [Serpent, Twofish]}, {algorithm: Rijndael}]
  - text: Rijndael uses the least CPU.
    unjudged: >-
      The paper's figure is a percentage that it does not define. Read as CPU time, the claim would contradict
      "Rijndael is the slowest".
  - text: Key length does not affect Serpent.
    note: "Read as within 10%. Not shown by the published figures: they are all for 256 bits."
    where: {algorithm: Serpent}
    effect_of: key_bits
    at_least: 0.9
    at_most: 1.1
