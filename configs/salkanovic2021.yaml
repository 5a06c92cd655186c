# A file is read, encrypted, written, read again, decrypted and written, with the ciphers that Android
# gives an app. The figure is the thread's CPU time.
name: salkanovic2021

# The study also switched the networks off. No bundled config does that to your phone: to follow it,
# include this file from one that has `controls: {airplane_mode: true}`.
as_published:
  repeats: 100
  pause: 2s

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
