# Ten ciphers in Java on large messages. The study ran on a server, not a phone.
name: alenezi2020
citation: >-
  Alenezi, Alabdulrazzaq, Mohammad: Symmetric Encryption Algorithms: Review and Evaluation study. IJCNIS,
  2020

as_published:
  repeats: 10

benchmarks:
  # The paper uses the JDK's provider where that has the cipher, and encrypts files. We use Bouncy Castle
  # throughout, in memory. Our choice: 128-bit keys but for DES (56) and 3DES (192).
  # The paper writes MB and GB; its throughput works out only if they are MiB and GiB.
  - name: ciphers
    library: bouncycastle
    algorithm: [AES, Blowfish, RC2, RC4, RC6, DES, 3DES, SEED, XTEA, IDEA]
    mode: CBC
    size: [1 MiB, 10 MiB, 100 MiB, 500 MiB, 1 GiB]
    operation: encrypt

x-by-size: &by-size {rows: algorithm, columns: size}

tables:
  - name: time
    caption: Time to encrypt
    <<: *by-size
    unit: s
  - name: throughput
    caption: Throughput of encryption
    <<: *by-size
    metric: throughput
    unit: MB/s
  - name: cpu
    caption: CPU use, as a share of one core (the paper's seems to be of the whole machine)
    <<: *by-size
    metric: cpu_percent

claims:
  - text: RC4, RC6 and AES are the fastest three.
    note: Judged up to 100 MiB, where one operation is short enough to be repeated for an interval.
    where: &repeatable {size: [1 MiB, 10 MiB, 100 MiB]}
    for_each: size
    order:
      - {algorithm: [RC4, RC6, AES]}
      - {algorithm: [Blowfish, SEED, DES, IDEA, XTEA, RC2, 3DES]}
  - &order
    text: At 1 MiB, from fastest to slowest, the order is RC4, RC6, AES, Blowfish, SEED, DES, IDEA, XTEA, RC2, 3DES.
    note: At 10 and 100 MiB the paper's own table has IDEA just ahead of DES, so those sizes are left out.
    where: {size: 1 MiB}
    for_each: size
    order:
      - {algorithm: RC4}
      - {algorithm: RC6}
      - {algorithm: AES}
      - {algorithm: Blowfish}
      - {algorithm: SEED}
      - {algorithm: DES}
      - {algorithm: IDEA}
      - {algorithm: XTEA}
      - {algorithm: RC2}
      - {algorithm: 3DES}
  - <<: *order
    text: The order is the same at 500 MiB and 1 GiB.
    note: An operation that outlasts max_time is timed once, and without an interval it decides nothing.
    where: {size: [500 MiB, 1 GiB]}
  - text: Time is proportional to size.
    note: Read as a throughput within a factor of 1.25 of that at 1 MiB, in most cells.
    metric: throughput
    effect_of: size
    at_least: 0.8
    at_most: 1.25
    most: true
  - text: AES is the best choice once security counts.
    note: >-
      Only the speed can be measured. The authors rule out RC4 and RC6, so this is read as the fastest of the
      other eight, up to 100 MiB.
    where: *repeatable
    exclude: {algorithm: [RC4, RC6]}
    for_each: size
    best: {algorithm: AES}
