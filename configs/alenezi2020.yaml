# Ten ciphers in Java on large messages. The study ran on a server, not a phone.
name: alenezi2020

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
