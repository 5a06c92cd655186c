# Three AES finalists on chat messages.
name: rachmat2019
citation: >-
  Rachmat, Samsuryadi: Performance Analysis of 256-bit AES Encryption Algorithm on Android Smartphone. J.
  Phys.: Conf. Ser. 1196, 012049, 2019

as_published:
  repeats: 20

benchmarks:
  # The paper gives the key size only. Our choice: the library, mode, padding and message size.
  - name: messages
    library: bouncycastle
    algorithm: [AES, Serpent, Twofish]
    mode: CBC
    padding: PKCS5Padding
    key_bits: 256
    size: 256
    operation: [encrypt, decrypt]

tables:
  - name: messages
    caption: Time, memory and CPU for a message of 256 bytes
    rows: [operation, algorithm]
    labels:
      algorithm: {AES: Rijndael}
    metric: [time, memory, allocated, cpu_percent]
    unit: [ms, kB, kB, "%"]

claims:
  - text: Serpent is the fastest.
    for_each: operation
    best: {algorithm: Serpent}
  - text: Rijndael is the slowest.
    for_each: operation
    worst: {algorithm: Rijndael}
  - text: Serpent and Twofish use less memory than Rijndael.
    note: The paper does not define its figure. Ours is the bytes that one operation allocates.
    metric: allocated
    for_each: operation
    order: [{algorithm: [Serpent, Twofish]}, {algorithm: Rijndael}]
  - text: Rijndael uses the least CPU.
    note: The paper does not define its figure. Ours is the CPU time of one operation.
    metric: cpu_time
    for_each: operation
    best: {algorithm: Rijndael}
