# Five libraries side by side on short messages and public-key operations.
name: perez2018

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
