# A file is read, encrypted, written, read again, decrypted and written, with the ciphers that Android
# gives an app. The figure is the thread's CPU time.
name: salkanovic2021
citation: >-
  Salkanovic, Ljubic, Stankovic, Lerga: Analysis of Cryptography Algorithms Implemented in Android Mobile
  Application. Information Technology and Control 50(4), 2021. doi:10.5755/j01.itc.50.4.29464

method: {share_processes: true, max_time: 3s, processes: 5}

# The study also switched the networks off. No bundled config does that to your phone: to follow it,
# include this file from one that has `controls: {airplane_mode: true}`.
as_published:
  share_processes: false
  max_time: 20s
  processes: auto
  repeats: 100
  pause: 2s

# Our choices: files pass through a buffer of 64 KiB, and MB is 10^6 bytes. The key and IV are prepared,
# where the study's app generates them.
x-file: &file
  library: platform
  operation: file_roundtrip
  size: [0.01 MB, 0.1 MB, 1 MB, 10 MB]

x-block: &block
  <<: *file
  mode: [CBC, CFB, CTR, CTS, ECB, OFB]
  padding: [PKCS5Padding, ISO10126Padding]

benchmarks:
  - name: des
    <<: *block
    algorithm: DES
  - name: 3des
    <<: *block
    algorithm: 3DES
    key_bits: [128, 192]
  - name: aes
    <<: *block
    algorithm: [AES, AES-GCM]
    key_bits: [128, 256]
  - name: blowfish
    <<: *block
    algorithm: Blowfish
    key_bits: [32, 64, 128, 256, 448]
  - name: rc4
    <<: *file
    algorithm: RC4
    mode: [NONE, ECB]
    key_bits: [40, 64, 128, 256, 512, 1024, 2048]
  - name: chacha20
    <<: *file
    algorithm: [ChaCha20, ChaCha20-Poly1305]
  - name: pbe
    <<: *file
    iterations: [1000, 10000]
    algorithm:
      - PBEWithMD5AndAES_128
      - PBEWithMD5AndAES_256
      - PBEWithMD5AndDES
      - PBEWithMD5AndRC2
      - PBEWithSHA1AndDES
      - PBEWithSHA1AndRC2
      - PBEWithSHA256AndAES_128
      - PBEWithSHA256AndAES_256
      - PBEWithSHAAnd2-KeyTripleDES
      - PBEWithSHAAnd3-KeyTripleDES
      - PBEWithSHAAndAES_128
      - PBEWithSHAAndAES_256
      - PBEWithSHAAndRC2_128
      - PBEWithSHAAndRC2_40
      - PBEWithSHAAndRC4_128
      - PBEWithSHAAndRC4_40
      - PBEWithSHAAndTwoFish

x-cpu-ms: &cpu-ms
  columns: size
  size_unit: MB
  metric: cpu_time
  unit: ms

tables:
  - name: ciphers
    caption: CPU time to encrypt and decrypt a file
    <<: *cpu-ms
    exclude: {benchmark: pbe}
    split_by: algorithm
    rows: [padding, mode, key_bits]
  - name: pbe
    caption: CPU time to encrypt and decrypt a file under a password
    <<: *cpu-ms
    where: {benchmark: pbe}
    rows: [algorithm, iterations]

x-claims:
  - &ours
    metric: cpu_time
    departures:
      - We prepare the key and IV, where the paper's app generates them as it is timed.
      - The buffer of 64 KiB is our choice.
  - &ciphers {<<: *ours, exclude: {benchmark: pbe}}
  - &pbe {<<: *ours, where: {size: [1 MB, 10 MB], benchmark: pbe}, for_each: [size, iterations]}
  - &native-aes {algorithm: AES, mode: [CBC, ECB], padding: PKCS5Padding}
  - &no-effect
    <<: *ours
    note: Read as within 10%, in most cells.
    most: true
    at_least: 0.9
    at_most: 1.1

claims:
  - text: 3DES is the slowest cipher at every size.
    <<: *ciphers
    source: Sections 5.1 and 5.7
    note: Each cipher is taken in its slowest mode.
    for_each: size
    worst: {algorithm: 3DES}
  - text: At 0.01 MB, RC4 is the fastest cipher.
    <<: *ciphers
    source: Section 5.7
    where: {size: 0.01 MB}
    best: {algorithm: RC4}
  - text: From 0.1 MB, the fastest cipher is AES, or ChaCha20 without Poly1305.
    <<: *ciphers
    source: Section 5.7
    note: The paper finds AES on the Galaxy A20e, and ChaCha20 on the Galaxy S9+ at 1 and 10 MB.
    where: {size: [0.1 MB, 1 MB, 10 MB]}
    for_each: size
    best: {algorithm: [AES, ChaCha20]}
  - text: At 10 MB, the fastest block cipher is AES, in CBC or ECB with PKCS5Padding.
    <<: *ours
    source: Sections 5.2 and 5.7
    note: The paper names no size, but at smaller ones its own tables have GCM ahead.
    where: {size: 10 MB, algorithm: [DES, 3DES, AES, Blowfish]}
    best: *native-aes
  - text: In CBC and ECB, AES is slower with ISO10126Padding than with PKCS5Padding.
    <<: *ours
    source: Section 5.2, tables 5 to 8
    note: On Android the two paddings are served by different providers.
    where: {algorithm: AES, mode: [CBC, ECB]}
    for_each: [key_bits, mode, size]
    order: [{padding: PKCS5Padding}, {padding: ISO10126Padding}]
  - text: At 10 MB, AES is slowest in CFB.
    <<: *ours
    source: Section 5.2, tables 5 to 8
    note: The paper names no size, but at smaller ones its own tables disagree.
    where: {size: 10 MB, algorithm: AES}
    for_each: key_bits
    worst: {mode: CFB}
  - text: CFB is the slowest mode of DES and 3DES.
    <<: *ours
    source: Section 5.1, tables 1 to 4
    note: Read as one of the slowest two, in most cells. On the Galaxy S9+ it is last in only 10 of 24.
    places: 2
    where: {algorithm: [DES, 3DES]}
    for_each: [algorithm, key_bits, padding, size]
    most: true
    worst: {mode: CFB}
  - text: CBC or ECB is the fastest mode of DES and 3DES.
    <<: *ours
    source: Section 5.1, tables 1 to 4
    note: Read as in most cells.
    where: {algorithm: [DES, 3DES]}
    for_each: [algorithm, key_bits, padding, size]
    most: true
    best: {mode: [CBC, ECB]}
  - text: AES-256 is slower than AES-128.
    <<: *ours
    source: Section 5.7
    note: Read as in most cells.
    where: {algorithm: AES}
    for_each: [mode, padding, size]
    most: true
    order: [{key_bits: 128}, {key_bits: 256}]
  - text: DES is faster than AES on small files.
    <<: *ours
    source: Section 5.7
    note: Read as at 0.01 and 0.1 MB, in most modes and paddings.
    where: {size: [0.01 MB, 0.1 MB]}
    exclude: {mode: GCM}
    for_each: [mode, padding, size]
    most: true
    order: [{algorithm: DES}, {algorithm: AES}]
  - text: DES takes about as long as AES-128.
    <<: *ours
    source: Sections 5.1 and 5.7
    note: Read as within a factor of 1.25, in most cells.
    exclude: {mode: GCM}
    for_each: [mode, padding, size]
    most: true
    ratio: [{algorithm: DES}, {algorithm: AES, key_bits: 128}]
    at_least: 0.8
    at_most: 1.25
  - text: Key size does not affect RC4.
    <<: *no-effect
    source: Section 5.4, tables 13 and 14
    where: {algorithm: RC4}
    effect_of: key_bits
  - text: The mode does not affect RC4.
    <<: *no-effect
    source: Section 5.4, tables 13 and 14
    where: {algorithm: RC4}
    for_each: [key_bits, size]
    ratio: [{mode: ECB}, {mode: NONE}]
  - text: Padding does not affect Blowfish.
    <<: *no-effect
    source: Section 5.3, tables 9 to 12
    where: {algorithm: Blowfish}
    for_each: [key_bits, mode, size]
    ratio: [{padding: ISO10126Padding}, {padding: PKCS5Padding}]
  - text: Poly1305 slows ChaCha20.
    <<: *ours
    source: Section 5.5, figures 2 and 3
    note: The paper plots ChaCha20, and prints no figures for it.
    for_each: size
    order: [{algorithm: ChaCha20}, {algorithm: ChaCha20-Poly1305}]
  - text: From 1 MB, RC4 and ChaCha20 are faster than Blowfish.
    <<: *ours
    source: Section 5.3
    note: The paper names no size, but at 0.01 MB its own tables disagree.
    where: {size: [1 MB, 10 MB]}
    for_each: size
    order: [{algorithm: [RC4, ChaCha20]}, {algorithm: Blowfish}]
  - text: Blowfish is faster than DES.
    <<: *ours
    source: Sections 5.3 and 5.7
    note: Read as in most modes, paddings and sizes.
    most: true
    for_each: [mode, padding, size]
    order: [{algorithm: Blowfish}, {algorithm: DES}]
  - text: Blowfish is faster than AES, except in CBC and ECB with PKCS5Padding.
    <<: *ours
    source: Section 5.3
    note: Read as in most of the other modes, paddings and sizes.
    most: true
    exclude: [{mode: [CBC, ECB], padding: PKCS5Padding}, {mode: GCM}]
    for_each: [mode, padding, size]
    order: [{algorithm: Blowfish}, {algorithm: AES}]
  - text: From 1 MB, the fastest password-based scheme uses RC4.
    <<: *pbe
    source: Sections 5.6 and 5.7
    note: The paper says so from 0.1 MB, where its own tables disagree at 10,000 iterations.
    best: {algorithm: [PBEWithSHAAndRC4_40, PBEWithSHAAndRC4_128]}
  - text: From 1 MB, the slowest password-based scheme uses 3DES.
    <<: *pbe
    source: Sections 5.6 and 5.7
    note: The paper names no size, but at smaller ones its own tables disagree.
    worst: {algorithm: [PBEWithSHAAnd2-KeyTripleDES, PBEWithSHAAnd3-KeyTripleDES]}
  - text: At 0.01 MB, the fastest password-based scheme is MD5 with AES-128.
    <<: *pbe
    source: Section 5.7
    note: >-
      Read as first or second, since on the Galaxy S9+ its twin with AES-256 is just ahead in one cell. Both
      ignore the iteration count.
    places: 2
    where: {size: 0.01 MB, benchmark: pbe}
    best: {algorithm: PBEWithMD5AndAES_128}
  - text: The iteration count matters for small files.
    <<: *ours
    source: Tables 15 and 16. The text does not say it.
    note: Read as, at 0.01 MB, ten times the iterations cost most schemes at least 25% more.
    where: {size: 0.01 MB, benchmark: pbe}
    effect_of: iterations
    at_least: 1.25
    most: true
  - text: The iteration count does not matter for large files.
    <<: *ours
    source: Section 5.6
    note: Read as, at 10 MB, ten times the iterations cost most schemes at most 25% more.
    where: {size: 10 MB, benchmark: pbe}
    effect_of: iterations
    at_most: 1.25
    most: true
