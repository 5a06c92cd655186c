# Ten ciphers in Java on large messages. The study ran on a server, not a phone.
name: alenezi2020
citation: >-
  Alenezi, Alabdulrazzaq, Mohammad: Symmetric Encryption Algorithms: Review and Evaluation study. IJCNIS,
  2020

method: {share_processes: true, max_time: 10s, processes: 5}

as_published:
  share_processes: false
  max_time: 20s
  processes: auto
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

x-claims:
  - &ours
    source: Section 4.2, table 3
    departures:
      - We run on Android, where the paper used a JDK on a server.
      - We use Bouncy Castle for all ten ciphers, in memory, where the paper encrypts files.
  - &repeatable {size: [1 MiB, 10 MiB, 100 MiB]}

claims:
  - text: Up to 100 MiB, RC4, RC6 and AES are the fastest three.
    <<: *ours
    note: The paper says so of every size. At the larger ones, the slow ciphers are timed only once.
    where: *repeatable
    for_each: size
    order:
      - {algorithm: [RC4, RC6, AES]}
      - {algorithm: [Blowfish, SEED, DES, IDEA, XTEA, RC2, 3DES]}
  - text: Up to 100 MiB, 3DES is the slowest.
    <<: *ours
    where: *repeatable
    for_each: size
    worst: {algorithm: 3DES}
  - text: From fastest to slowest, the order is RC4, RC6, AES, Blowfish, SEED, DES, IDEA, XTEA, RC2, 3DES.
    <<: *ours
    note: DES and IDEA may change places, as they do in the paper's own table at 10 and 100 MiB.
    for_each: size
    order:
      - {algorithm: RC4}
      - {algorithm: RC6}
      - {algorithm: AES}
      - {algorithm: Blowfish}
      - {algorithm: SEED}
      - {algorithm: [DES, IDEA]}
      - {algorithm: XTEA}
      - {algorithm: RC2}
      - {algorithm: 3DES}
  - text: Time is proportional to size.
    <<: *ours
    note: Read as a throughput within a factor of 1.25 of that at 1 MiB, in most cells.
    metric: throughput
    effect_of: size
    at_least: 0.8
    at_most: 1.25
    most: true
  - text: Up to 100 MiB, AES is the fastest once RC4 and RC6 are ruled out.
    <<: *ours
    source: Sections 4.2 and 5
    note: The authors rule those two out as unsafe, and choose AES. Only the speed can be measured.
    where: *repeatable
    exclude: {algorithm: [RC4, RC6]}
    for_each: size
    best: {algorithm: AES}
  - text: The ciphers hardly differ in their use of the CPU.
    source: Section 4.2, table 4
    published: 12.5% to 20.7% from 10 MiB up
    unjudged: >-
      The paper's figure seems to be a share of the whole machine. Ours is one thread's share of its core,
      which is near 100% for any cipher.
