"""A payload in Python, to tamper with. It reads only the job, and uses `cryptography` and hashlib."""

import hashlib
import hmac
import os
import zlib
from dataclasses import asdict
from pathlib import Path

from cryptography.hazmat.decrepit.ciphers import algorithms as old_algorithms
from cryptography.hazmat.decrepit.ciphers import modes as old_modes
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.protocol import Done, Proof, Ready, Sample, Transcript, Unsupported
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell
from tests.proof.model_public_key import ALGORITHMS, public_key_operation

VERIFIER = Verifier(seed=1)
TIMING = Timing(batch_ops=5, samples=3)
# Camellia stands in for a cipher that the host lacks.
BLOCK_CIPHERS = {
    "AES": algorithms.AES,
    "3DES": lambda key: old_algorithms.TripleDES((key * 2)[:24]),
    "DES": lambda key: old_algorithms.TripleDES(key * 3),
    "Blowfish": old_algorithms.Blowfish,
    "IDEA": old_algorithms.IDEA,
    "SEED": old_algorithms.SEED,
    "Twofish": old_algorithms.Camellia,
}
MODES = {"CBC": modes.CBC, "CFB": old_modes.CFB, "OFB": old_modes.OFB, "ECB": lambda _: modes.ECB()}


def cell(algorithm, operation, size_bytes=None, library="boringssl", **axes):
    return Cell(library=library, algorithm=algorithm, operation=operation, size_bytes=size_bytes, **axes)


def aes(mode, operation, size_bytes, padding="NoPadding", **axes):
    return cell("AES", operation, size_bytes, mode=mode, padding=padding, key_bits=128, **axes)


def no_witness(fields):
    return Transcript(end=Unsupported("not built"))


def job_for(cell, timing=TIMING):
    own_file = {"pattern_path": cell.input} if cell.input else {}
    return {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(timing), **own_file}


def message(job, slot):
    pattern = job.get("pattern") or Path(job["pattern_path"]).read_bytes()
    size = 64 if job["operation"] == "key_setup" else job["size"] or 0
    return (pattern * ((size + 64 * slot) // len(pattern) + 1))[64 * slot :][:size]


def encrypt(job, key, nonce, data):
    name, mode = job["algorithm"], job.get("mode")
    sealers = {"GCM": aead.AESGCM, "GCM-SIV": aead.AESGCMSIV, "ChaCha20-Poly1305": aead.ChaCha20Poly1305}
    if sealer := sealers.get(mode or name):
        return sealer(key).encrypt(nonce, data, job.get("aad"))
    if name in ("RC4", "ChaCha20"):
        stream = old_algorithms.ARC4(key) if name == "RC4" else algorithms.ChaCha20(key, bytes(4) + nonce)
        return Cipher(stream, None).encryptor().update(data)
    cipher = BLOCK_CIPHERS[name](key)
    block = cipher.block_size // 8
    count = block - len(data) % block
    if job["padding"] == "PKCS5Padding":
        data += bytes([count]) * count
    elif job["padding"] == "ISO10126Padding":
        data += os.urandom(count - 1) + bytes([count])
    if mode == "CTR":
        counters = (int.from_bytes(nonce) + n for n in range(len(data) // block + 1))
        stream = Cipher(cipher, modes.ECB()).encryptor().update(b"".join(n.to_bytes(block) for n in counters))
        return bytes(a ^ b for a, b in zip(data, stream, strict=False))
    return Cipher(cipher, MODES[mode](nonce)).encryptor().update(data)


def operate(job, slot):
    """The parts that one honest operation leaves."""
    name, operation = job["algorithm"], job["operation"]
    if name in ALGORITHMS:
        return public_key_operation(job, slot, message(job, slot))
    data = message(job, 0 if operation == "file_roundtrip" else slot)
    own_key = operation in ("key_setup", "file_roundtrip") or name == "PBKDF2"
    key = job["key"][slot if own_key else 0] if job.get("key") else None
    nonce = job["nonce"][slot] if job.get("nonce") else None
    if name == "JNI":
        return {"output": data.decode("ascii").encode()}
    if name == "PBKDF2":
        return {"output": hashlib.pbkdf2_hmac("sha256", key, nonce, job["iterations"], job["key_bits"] // 8)}
    if name == "HMAC":
        return {"output": hmac.digest(key, data, "sha256")}
    if operation == "hash":
        return {"output": hashlib.new(name.lower().replace("3-", "3_").replace("-", ""), data).digest()}
    if job.get("given"):
        return {
            "output": Cipher(BLOCK_CIPHERS[name](key), modes.ECB()).decryptor().update(job["given"][slot])
        }
    ciphertext = encrypt(job, key, nonce, data)
    if operation in ("encrypt", "key_setup"):
        return {"output": ciphertext}
    is_aead = (job.get("mode") or name) in ("GCM", "GCM-SIV", "ChaCha20-Poly1305")
    return {"output": data, "ciphertext": ciphertext} | ({"forgery": b"\0"} if is_aead else {})


def word(data):
    return int.from_bytes(data[:4], "little")


def run(job, operation=operate):
    """The protocol's loop and proofs, round any operation."""
    transcript = Transcript(ready=Ready("model", job["accel"]), end=Done(None, None))
    summed = "ciphertext" if job["operation"] == "file_roundtrip" else "output"
    has_word = job["operation"] not in ("keygen", "key_setup") or job["algorithm"] == "PBKDF2"
    batches = [] if job["long_ns"] else [("measure", job["batch_ops"] or 1)] * job["samples"]
    buffers, count = {}, 0
    for phase, ops in [("first", 1), *batches]:
        if count == 1:
            buffers.clear()
        checksum = 0
        for n in range(count, count + ops):
            last = n % job["pool"]
            buffers[last] = operation(job, last)
            checksum += word(buffers[last][summed]) if has_word else 0
        transcript.add(Sample(phase, count, ops, ops, ops, checksum % 2**32))
        count += ops
    if forgery := buffers[last].get("forgery"):
        transcript.add(Proof(0, "forgery", 1, forgery, 0, 0))
    for slot in buffers if has_word or job["operation"] == "keygen" else [last]:
        for part, data in buffers[slot].items():
            if part != "forgery":
                cut = max(0, len(data) - job["tail"])
                transcript.add(Proof(slot, part, len(data), data[cut:], zlib.crc32(data[:cut]), word(data)))
    return transcript


def verdict(cell, operation=operate, timing=TIMING, witness=no_witness):
    return VERIFIER.verify(cell, run(job_for(cell, timing), operation), witness)
