# Five libraries side by side on short messages and public-key operations.
name: perez2018
citation: >-
  Pérez de Algaba Sierra: Performance evaluation of cryptographic algorithms on Android devices. Bachelor
  thesis, 2018

# The thesis's "special test".
as_published:
  windows: 30
  window: 1 min
  rest: 15 min

x-libraries: &libraries [bouncycastle, mbedtls, wolfcrypt, openssl, boringssl]
x-sizes: &sizes [128, 256, 512, 1024]

benchmarks:
  # The thesis has no OFB for mbedTLS and wolfCrypt, which have gained it since.
  - name: aes
    library: *libraries
    algorithm: AES-128
    mode: [CBC, CTR, GCM, OFB]
    size: *sizes
    operation: [encrypt, decrypt]
  - name: md5
    library: *libraries
    algorithm: MD5
    size: *sizes
  - name: rsa
    library: *libraries
    algorithm: RSA-2048
    padding: OAEPWithSHA-1AndMGF1Padding
    size: 128
    operation: [encrypt, decrypt]
  # RFC 5114 has two groups of 2048 bits. Our choice: the one with a 256-bit subgroup.
  - name: key-agreement
    library: *libraries
    algorithm: [DH-2048, ECDH-P256]
  # Our choice: key set-up is AES's key schedule, and a new key pair for DH and ECDH.
  - name: key-setup
    library: *libraries
    algorithm: [AES-128, DH-2048, ECDH-P256]
    mode: [CBC, CTR, GCM, OFB]
    operation: [key_setup, keygen]
    as_published: {windows: off}
  - name: jni
    operation: jni_copy
    size: *sizes
    as_published: {repeats: 100000}

# Worst and best are over the windows under --as-published, and otherwise over the processes.
tables:
  - name: aes
    caption: Worst, average and best throughput of AES-128
    where: {benchmark: aes}
    split_by: mode
    rows: [library, size]
    columns: operation
    size_unit: B
    metric: &rates [worst, average, best]
    unit: MB/s
  - name: md5
    caption: Worst, average and best throughput of MD5
    where: {benchmark: md5}
    rows: [library, size]
    size_unit: B
    metric: *rates
    unit: MB/s
  - name: rsa
    caption: Worst, average and best throughput of RSA-2048 on 128 bytes
    where: {benchmark: rsa}
    rows: library
    columns: operation
    metric: *rates
    unit: kB/s
  - name: key-agreement
    caption: Worst, average and best rate of key agreement
    where: {benchmark: key-agreement}
    rows: library
    columns: algorithm
    metric: *rates
    unit: op/s
  - name: key-setup
    caption: Time to set up an AES key, or to make a key pair
    where: {benchmark: key-setup}
    rows: [algorithm, mode]
    columns: library
    unit: µs
  - name: jni
    caption: Time to copy a string to C and back
    where: {benchmark: jni}
    rows: size
    size_unit: B
    unit: ns

x-same-work: &same-work [algorithm, mode, size, operation]

claims:
  - text: OpenSSL is the fastest library in most cells.
    where: &rated {benchmark: [aes, md5, rsa, key-agreement]}
    for_each: *same-work
    most: true
    best: {library: openssl}
  - text: Bouncy Castle is among the slowest at AES.
    note: Read as one of the slowest two, in most cells.
    where: {benchmark: aes}
    for_each: *same-work
    most: true
    worst: {library: bouncycastle}
    places: 2
  - text: mbedTLS is the fastest at CTR and GCM.
    note: Read as in most cells. The published lead comes from a bug in the thesis's app.
    where: {benchmark: aes, mode: [CTR, GCM]}
    for_each: *same-work
    most: true
    best: {library: mbedtls}
  - text: Bouncy Castle is the fastest at ECDH.
    note: The published lead comes from a bug in the thesis's app.
    where: {algorithm: ECDH, operation: agree}
    best: {library: bouncycastle}
  - text: RSA decrypts about 94% slower than it encrypts.
    note: Read as 90% to 98% slower, which is 10 to 50 times the time, in most libraries.
    where: {benchmark: rsa}
    for_each: library
    most: true
    ratio: [{operation: decrypt}, {operation: encrypt}]
    at_least: 10
    at_most: 50
  - text: Crossing JNI costs next to nothing.
    note: Read as at most a tenth of what the fastest native library takes for AES-CBC on the same size.
    for_each: size
    ratio:
      - {benchmark: jni}
      - {benchmark: aes, mode: CBC, operation: encrypt, library: [mbedtls, wolfcrypt, openssl, boringssl]}
    at_most: 0.1
  - text: Temperature does not affect speed.
    note: Read as a change of under 5% from the coolest window to the hottest, in most cells.
    where: *rated
    most: true
    unaffected_by_heat: 5%
