# Five libraries side by side on short messages and public-key operations.
name: perez2018
citation: >-
  Pérez de Algaba Sierra: Performance evaluation of cryptographic algorithms on Android devices. Bachelor
  thesis, 2018

method: {share_processes: true, max_time: 4s, processes: 5}

# The thesis's "special test".
as_published:
  share_processes: false
  max_time: 20s
  processes: auto
  windows: 30
  window: 1 min
  rest: 15 min

x-libraries: &libraries [bouncycastle, mbedtls, wolfcrypt, openssl, boringssl]
x-sizes: &sizes [128, 256, 512, 1024]

benchmarks:
  # The thesis has no OFB for mbedTLS and wolfCrypt, which have gained it since. Its app keys once and
  # loops on `update`, with no padding, tag or digest. We time whole messages, with their tag or digest.
  - name: aes
    library: *libraries
    algorithm: AES-128
    mode: [CBC, CTR, GCM, OFB]
    padding: NoPadding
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
  # Our choice: key set-up is AES's key schedule, and a new key pair for RSA, DH and ECDH.
  - name: key-setup
    library: *libraries
    algorithm: [AES-128, RSA-2048, DH-2048, ECDH-P256]
    mode: [CBC, CTR, GCM, OFB]
    operation: [key_setup, keygen]
    method: {max_time: 12s}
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

x-claims:
  - &same-work [algorithm, mode, size, operation]
  - &newer The libraries are today's releases, and the thesis's are of 2018.
  - &versions {departures: *newer}
  - &messages
    departures:
      - *newer
      - We time whole messages, where the thesis's app keys once and loops on update.

claims:
  - text: OpenSSL is the fastest library in most cells.
    <<: *messages
    source: Sections 5.2.7 and 6
    where: &rated {benchmark: [aes, md5, rsa, key-agreement]}
    for_each: *same-work
    most: true
    best: {library: openssl}
  - text: OpenSSL is the fastest at AES-CBC, AES-OFB, RSA, MD5 and DH.
    <<: *messages
    source: Section 6
    note: Read as in most cells. Its published lead at DH and OFB decryption comes from bugs in the thesis's app.
    where:
      - {benchmark: aes, mode: [CBC, OFB]}
      - {benchmark: [md5, rsa]}
      - {benchmark: key-agreement, algorithm: DH}
    for_each: *same-work
    most: true
    best: {library: openssl}
  - text: Bouncy Castle is among the slowest at AES.
    <<: *messages
    source: Section 5.2.1
    note: Read as one of the slowest two, in most cells.
    where: {benchmark: aes}
    for_each: *same-work
    most: true
    worst: {library: bouncycastle}
    places: 2
  - text: Bouncy Castle is the slowest at CTR and OFB.
    <<: *messages
    source: Sections 5.2.2 and 5.2.4
    note: Read as in most cells.
    where: {benchmark: aes, mode: [CTR, OFB]}
    for_each: *same-work
    most: true
    worst: {library: bouncycastle}
  - text: mbedTLS is the fastest at CTR.
    <<: *messages
    source: Sections 5.2.2 and 6
    note: >-
      Read as in most cells. The published lead comes from a bug in the thesis's app, and on the HTC One X
      it starts only at 512 bytes.
    where: {benchmark: aes, mode: CTR}
    for_each: *same-work
    most: true
    best: {library: mbedtls}
  - text: mbedTLS is the fastest at GCM, on 512 and 1024 bytes.
    <<: *messages
    source: Section 5.2.3
    note: >-
      Read as in most cells. The published lead comes from a bug in the thesis's app, and on the Moto X it
      starts only at 1024 bytes.
    where: {benchmark: aes, mode: GCM, size: [512, 1024]}
    for_each: *same-work
    most: true
    best: {library: mbedtls}
  - text: OpenSSL and BoringSSL are the fastest two at RSA.
    <<: *versions
    source: Section 5.2.5
    where: {benchmark: rsa}
    for_each: operation
    order: [{library: [openssl, boringssl]}, {library: [bouncycastle, mbedtls, wolfcrypt]}]
  - text: Bouncy Castle is faster than mbedTLS and wolfCrypt at RSA.
    <<: *versions
    source: Section 5.2.5
    note: In the thesis's own table, mbedTLS encrypts faster on the Galaxy Note 4.
    where: {benchmark: rsa}
    for_each: operation
    order: [{library: bouncycastle}, {library: [mbedtls, wolfcrypt]}]
  - text: The size of a message hardly affects the rate of AES-CBC, AES-OFB or MD5.
    <<: *messages
    source: Sections 5.2.1, 5.2.4 and 5.2.6
    note: >-
      Read as a throughput within a factor of 1.25 of that at 128 bytes, in most cells. We pay for the start
      and end of each message, so this can fail for that reason alone.
    where: [{benchmark: aes, mode: [CBC, OFB]}, {benchmark: md5}]
    metric: throughput
    effect_of: size
    most: true
    at_least: 0.8
    at_most: 1.25
  - text: In CBC, CTR and GCM, AES decrypts about as fast as it encrypts.
    <<: *messages
    source: Sections 5.2.1 to 5.2.3
    note: Read as within a factor of 1.25, in most cells.
    where: {benchmark: aes, mode: [CBC, CTR, GCM]}
    for_each: [library, mode, size]
    most: true
    ratio: [{operation: decrypt}, {operation: encrypt}]
    at_least: 0.8
    at_most: 1.25
  - text: Bouncy Castle is the fastest at ECDH.
    <<: *versions
    source: Section 5.2.7
    note: The published lead comes from a bug in the thesis's app.
    where: {algorithm: ECDH, operation: agree}
    best: {library: bouncycastle}
  - text: RSA decrypts about 94% slower than it encrypts.
    <<: *versions
    source: Section 5.2.5
    note: Read as 89% to 99% slower, which is 9 to 100 times the time, in most libraries.
    where: {benchmark: rsa}
    for_each: library
    most: true
    ratio: [{operation: decrypt}, {operation: encrypt}]
    at_least: 9
    at_most: 100
  - text: One crossing of JNI costs next to nothing beside a whole run.
    source: Section 5.1, table 7.1
    published: At most 0.01% of the time
    note: Read as at most 6 ms, which is 0.01% of one of the thesis's windows of a minute.
    where: {benchmark: jni}
    unit: ms
    at_most: 6
  - text: A crossing of JNI for each message is the exception, and does cost.
    <<: *messages
    source: Section 5.1
    note: Read as at least a tenth of what the fastest native library takes for AES-CBC on the same size.
    for_each: size
    ratio:
      - {benchmark: jni}
      - {benchmark: aes, mode: CBC, operation: encrypt, library: [mbedtls, wolfcrypt, openssl, boringssl]}
    at_least: 0.1
  - text: Temperature does not affect speed.
    <<: *messages
    source: Section 5.4, figure 5.18
    note: Read as a change of under 5% from the coolest window to the hottest, in most cells.
    where: *rated
    most: true
    unaffected_by_heat: 5%
  - text: The time of day does not affect the speed of AES-CBC or RSA.
    <<: *messages
    source: Sections 5.3.1 and 5.3.3
    note: >-
      Read as morning, afternoon and night within 5% of each other, in most cells. For ECDH the thesis does
      find two phones faster at night.
    where:
      - {benchmark: aes, mode: CBC, size: 1024, operation: encrypt}
      - {benchmark: rsa}
    most: true
    unaffected_by_time_of_day: 5%
