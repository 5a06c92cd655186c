"""The cells that cover the catalogue. Their library is filled in by the payload that runs them."""

import itertools
from dataclasses import replace

from cryptobench.proof.inputs import block_bytes
from cryptobench.study.catalogue import (
    AEAD_MODES,
    AES_KEY_BITS_BY_MODE,
    OAEP_HASHES,
    PKCS1,
    PSS,
    SIGNATURE_OPERATIONS,
    STREAM_OPERATIONS,
    algorithm,
    algorithms,
)
from cryptobench.study.cell import Cell
from cryptobench.study.passwords import Parameters

CIPHER_OPERATIONS = ("decrypt", "encrypt", "file_roundtrip", "key_setup", *STREAM_OPERATIONS)
OAEP = ("OAEPWithSHA-1AndMGF1Padding", "OAEPWithSHA-256AndMGF1Padding")
PLAIN_MODES = ("ECB", "CBC", "CFB", "OFB", "CTR", "CTS")
PADDINGS = ("NoPadding", "PKCS5Padding", "ISO10126Padding")
ODD_BYTES = 1351
"""Longer than the pattern and than any SIMD stride, and a whole number of no block."""
WHOLE_BLOCKS_BYTES = 1408
ODD_OUTPUT_BITS = 1096
"""Several blocks of every hash, and a part of one."""


def cell(name, operation, size_bytes=None, **axes):
    return Cell(library="", algorithm=name, operation=operation, size_bytes=size_bytes, **axes)


def aes(mode, operation, size_bytes, padding="NoPadding", **axes):
    return cell("AES", operation, size_bytes, mode=mode, padding=padding, **{"key_bits": 128, **axes})


def every_cell(name):
    """Every mode, padding and operation of an algorithm, with its key sizes taken in turn."""
    entry = algorithm(name)
    key_sizes = itertools.cycle((*entry.key_bits, *(entry.key_bits_range or ())) or [None])
    if entry.variant_of:
        return _with_another_hash(entry)
    match entry.family:
        case "block":
            return [
                _cipher(name, operation, _fitting(mode, next(key_sizes)), mode, padding)
                for mode, padding in _transformations(name)
                for operation in CIPHER_OPERATIONS
                # Its 64-byte message is less than one of these blocks.
                if not (name == "Threefish" and operation == "key_setup" and _needs_a_block(mode, padding))
            ]
        case "stream" | "aead":
            mode = "NONE" if name == "RC4" else None
            operations = [operation for operation in CIPHER_OPERATIONS if operation in entry.operations]
            return [_cipher(name, operation, next(key_sizes), mode, None) for operation in operations]
        case "pbe":
            return [
                _cipher(name, operation, None, None, None, iterations=7)
                for operation in CIPHER_OPERATIONS
                if operation in entry.operations
            ]
        case "hash":
            return [cell(name, "hash", ODD_BYTES)]
        case "mac":
            # HMAC hashes a key that is longer than a block.
            longest = (entry.key_bits_range or entry.key_bits)[-1]
            return [cell(name, "hash", ODD_BYTES, key_bits=256), cell(name, "key_setup", key_bits=longest)]
        case "kdf":
            return [
                cell(name, operation, key_bits=bits if entry.key_bits else None, **parameters._asdict())
                for operation, bits, parameters in zip(
                    ("key_setup", "hash"), (256, ODD_OUTPUT_BITS), _cheap_parameters(entry), strict=True
                )
            ]
        case "rsa":
            return [
                *(
                    cell(name, op, 128, key_bits=2048, padding=pad)
                    for pad in (*OAEP, PKCS1)
                    for op in ("encrypt", "decrypt")
                ),
                *(cell(name, "decrypt", 100, key_bits=3072, padding=pad) for pad in OAEP_HASHES),
                *_rsa_signatures(name),
                cell(name, "keygen", key_bits=2048),
            ]
        case "jni":
            return [cell(name, "jni_copy", ODD_BYTES)]
    return [
        cell(
            name, operation, 100 if entry.family == "sign" and operation != "keygen" else None, key_bits=bits
        )
        for bits in entry.key_bits or [None]
        for operation in entry.operations
    ]


def some_cells(name):
    """Fewer, for where a process is dear: each mode of a cipher once, and public keys of the usual size."""
    entry, cells = algorithm(name), every_cell(name)
    if entry.family == "block":
        # Many libraries have no AEAD with a 192-bit key, and the mode must not drop out.
        cells = [
            replace(c, key_bits=256) if c.mode not in PLAIN_MODES and name == "AES" else c for c in cells
        ]
        usual = [c for c in cells if c.padding == _usual_padding(c.mode)]
        if name != "AES":
            return [c for c in usual if c.operation == "decrypt"]
        others = [c for c in cells if c not in usual and c.operation == "file_roundtrip"]
        return [c for c in usual if c.operation == "decrypt" or c.mode in ("CBC", "GCM")] + others
    if entry.family in ("pbe", "stream", "aead"):
        return (
            cells
            if name in ("RC4", "ChaCha20-Poly1305", "XChaCha20-Poly1305", "PBEWithSHAAndAES_128")
            else cells[:1]
        )
    # One side of a handshake is the same code with the clock stopped, which the hybrid tests.
    sides = () if name == "X25519MLKEM768" else ("handshake_client", "handshake_server")
    if entry.family in ("mac", "kdf") or entry.variant_of:
        return cells
    return [c for c in cells if c.key_bits in (None, *entry.key_bits[:1]) and c.operation not in sides]


def few_cells(name):
    """Fewer still, for a JVM, where one JCA path serves all: ciphers but AES take the modes in turn."""
    cells = some_cells(name)
    if name == "RSA":
        return [c for c in cells if c.padding in (None, OAEP[1]) or c.operation in ("sign", "decrypt")]
    if algorithm(name).family != "block" or name == "AES":
        return cells
    mode = PLAIN_MODES[list(algorithms()).index(name) % len(PLAIN_MODES)]
    return [c for c in cells if c.mode == mode or (name, c.mode) in (("3DES", "CBC"), ("Twofish", "GCM"))]


def _with_another_hash(entry):
    name = entry.name
    if entry.family == "rsa":
        return _rsa_signatures(name)
    if entry.family == "sign":
        # On a curve whose usual hash it is not. It is then shorter or longer than the curve's order.
        bits = next(bits for bits in entry.key_bits if entry.over(entry.hashes[0], bits) == entry)
        return [cell(name, operation, 100, key_bits=bits) for operation in SIGNATURE_OPERATIONS]
    return [replace(each, algorithm=name) for each in every_cell(entry.stem)]


def _rsa_signatures(name):
    return [
        cell(name, operation, ODD_BYTES, key_bits=2048, padding=padding)
        for padding in (PSS, PKCS1)
        for operation in SIGNATURE_OPERATIONS
    ]


def _fitting(mode, key_bits):
    return 256 if mode == "XTS" and key_bits == 192 else key_bits


def _cheap_parameters(entry):
    """With one lane, and with several."""
    iterations = 5 if entry.iterations else None
    if not entry.memory_bytes:
        return [Parameters(iterations=iterations)] * 2
    return [Parameters(64 << 10, iterations, 1), Parameters(128 << 10, iterations, 3)]


def _transformations(name):
    aead_modes = ["GCM"] * (block_bytes(name, 256) == 16) + [*AES_KEY_BITS_BY_MODE] * (name == "AES")
    return [*itertools.product(PLAIN_MODES, PADDINGS), *((mode, "NoPadding") for mode in aead_modes)]


def _usual_padding(mode):
    return "PKCS5Padding" if mode in ("ECB", "CBC") else "NoPadding"


def _needs_a_block(mode, padding):
    return mode in ("ECB", "CBC", "CTS") and padding == "NoPadding"


def _cipher(name, operation, key_bits, mode, padding, **axes):
    size_bytes = WHOLE_BLOCKS_BYTES if mode != "CTS" and _needs_a_block(mode, padding) else ODD_BYTES
    if mode in AEAD_MODES or algorithm(name).family == "aead":
        axes["aad_bytes"] = 0 if operation == "encrypt" or not algorithm(name).takes_aad else 13
    if operation in STREAM_OPERATIONS:
        axes["chunk_bytes"] = 256
    size_bytes = None if operation == "key_setup" else size_bytes
    return cell(name, operation, size_bytes, key_bits=key_bits, mode=mode, padding=padding, **axes)
