# Three AES finalists on chat messages.
name: rachmat2019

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
