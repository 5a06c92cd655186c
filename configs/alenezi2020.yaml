# Ten ciphers in Java on large messages. The study ran on a server, not a phone.
name: alenezi2020
citation: >-
  Alenezi, Alabdulrazzaq, Mohammad: Symmetric Encryption Algorithms: Review and Evaluation study. IJCNIS,
  2020

as_published:
  repeats: 10

benchmarks:
  # Our choice: Bouncy Castle throughout, and 128-bit keys but for DES (56) and 3DES (192).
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
  - text: From fastest to slowest, the order is RC4, RC6, AES, Blowfish, SEED, DES, IDEA, XTEA, RC2, 3DES.
    note: Judged at 100 MiB, where one operation is short enough to be repeated for an interval.
    where: {size: 100 MiB}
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
  - text: Time is proportional to size.
    note: Read as a throughput within a factor of 1.25 of that at 1 MiB, in most cells.
    metric: throughput
    effect_of: size
    at_least: 0.8
    at_most: 1.25
    most: true
  - text: AES is the best choice once security counts.
    note: >-
      Only the speed can be measured. Read as the fastest at 100 MiB of the ciphers that are not broken, which
      are AES, RC6 and SEED. In the paper's own figures RC6 is slightly ahead.
    where: {size: 100 MiB, algorithm: [AES, RC6, SEED]}
    best: {algorithm: AES}
