"""What a benchmark lacks, and what it says that would shape none of its cells."""

from collections.abc import Iterator, Sequence
from typing import Any

from cryptobench.config.axes import KEY_OF_AXIS, axis_of
from cryptobench.config.matrix import Block, algorithms_of, operations_of
from cryptobench.config.models import Benchmark
from cryptobench.config.rules import Objection
from cryptobench.config.spelling import either
from cryptobench.config.transformation import Transformation
from cryptobench.study.catalogue import PSS, algorithm, key_spellings
from cryptobench.study.units import format_size

_WHO_HAS = {
    "mode": "block ciphers",
    "padding": "block ciphers and RSA",
    "key_bits": "algorithms with a key whose size is not in their name",
    "curve": "ECDH and ECDSA",
    "hash": "HMAC, HKDF and PBKDF2, and signing or verifying with RSA or ECDSA",
    "iterations": "PBE, PBKDF2, Argon2 and bcrypt",
    "memory": "Argon2 and scrypt",
    "lanes": "Argon2 and scrypt",
    "aad_bytes": "AEADs, such as AES-GCM",
    "size": "operations on a message",
    "input": "operations on a message",
    "chunk": "stream_encrypt and stream_decrypt",
}
_SHOWN = 8


def objections_to_benchmark(benchmark: Benchmark, blocks: Sequence[Block]) -> Iterator[Objection]:
    names, libraries = algorithms_of(benchmark), benchmark.values("library")
    if benchmark.values("size") and benchmark.input:
        yield Objection("input", "takes the place of size; keep one of the two")
    if not libraries and (not names or any(name.algorithm != "JNI" for name in names)):
        yield Objection("library", "is missing; name one, such as platform or openssl", is_absence=True)
    if not names:
        yield Objection("algorithm", "is missing; name one, such as AES-128-GCM", is_absence=True)
        return
    offered = [block for block in blocks if block.is_offered]
    # With no operation to go by, nothing can be said of the other axes.
    if offered:
        yield from _unused_operations(benchmark, names)
        yield from _unused_parts_of_names(offered)
        for key in (*KEY_OF_AXIS.values(), "curve", "hash", "input"):
            if key not in ("algorithm", "operation") and not (key == "size" and benchmark.input):
                yield from _unused_values(benchmark, key, offered)


def lacks_operations(benchmark: Benchmark, name: Transformation) -> Objection:
    offered = operations_of(name, benchmark.values("library"))
    cause = (
        f"{either(benchmark.values('operation'))} does not apply to {_called(name)}; use {either(offered)}"
    )
    if len(algorithms_of(benchmark)) > 1:
        cause += ". Add one to the list, or give it a benchmark of its own"
    return Objection("operation", cause, is_absence=True)


def _called(name: Transformation) -> str:
    if name.chunk_bytes:
        return "a template of Tink's streams"
    if algorithm(name.algorithm).family == "rsa" and (name.paddings or name.hash):
        return f"RSA with {' and '.join(filter(None, (*name.paddings[:1], name.hash)))}"
    return name.algorithm


def _unused_operations(benchmark: Benchmark, names: list[Transformation]) -> Iterator[Objection]:
    libraries = benchmark.values("library")
    offered = dict.fromkeys(operation for name in names for operation in operations_of(name, libraries))
    for operation in benchmark.values("operation"):
        if operation not in offered:
            called = either(list(dict.fromkeys(map(_called, names)))[:5])
            cause = f"{operation} does not apply to {called}; use {either(offered)}"
            yield Objection("operation", cause, is_absence=True)


def _unused_parts_of_names(blocks: Sequence[Block]) -> Iterator[Objection]:
    """A new key pair has neither the hash nor the padding of a name such as SHA256withRSA."""
    heeded: dict[Transformation, bool] = {}
    for block in blocks:
        name = block.name
        has_hash = not name.hash or name.hash in _values(block, "hash")
        has_padding = not name.paddings or block.values["padding"][0] in name.paddings
        heeded[name] = heeded.get(name, False) or (has_hash and has_padding)
    for name in (name for name, is_heeded in heeded.items() if not is_heeded):
        cause = f"a new key has no hash or padding; for keygen alone, write {algorithm(name.algorithm).stem}"
        yield Objection("algorithm", cause, is_absence=True)


def _unused_values(benchmark: Benchmark, key: str, blocks: Sequence[Block]) -> Iterator[Objection]:
    written = benchmark.values(key)
    if not written:
        return
    present: set[Any] = set()
    taken: set[Any] = set()
    for block in blocks:
        values = _values(block, key)
        present |= values
        if not _is_settled(block, key, bool(benchmark.values("curve"))):
            taken |= values
    if key == "key_bits":
        entries = {block.values["algorithm"][0] for block in blocks}
        taken = {other for bits in taken for name in entries for other in key_spellings(name, bits)}
    if not present:
        cause = f"applies to none of this benchmark's cells, only to {_WHO_HAS.get(key)}; remove it"
        yield Objection(key, cause, is_absence=True)
        return
    # A value may repeat what every name says already.
    unused = [] if key == "input" else [v for v in written if v not in taken and not _all_are(v, key, blocks)]
    if not unused:
        return
    shown = format_size(unused[0]) if key == "chunk" else unused[0]
    if key == "library":
        cause = f"{shown} can do none of this benchmark's operations; remove it"
    elif unused[0] == PSS:
        cause = "PSS is only for RSA's signatures; write `operation: sign`, or remove it"
    elif unused[0] in present:
        cause = f"{shown} changes no cell, since the algorithms' names or `curve` settle it; remove it"
    else:
        have = either([format_size(v) if key == "chunk" else v for v in sorted(present)[:_SHOWN]])
        cause = (
            f"{shown} fits none of this benchmark's algorithms, which have {have}; correct it or remove it"
        )
    yield Objection(key, cause, is_absence=True)


def _all_are(value: object, key: str, blocks: Sequence[Block]) -> bool:
    for block in blocks:
        entry = algorithm(block.values["algorithm"][0])
        meant = entry.usual_spelling(value) if key == "key_bits" and isinstance(value, int) else value
        if _values(block, key) - {meant}:
            return False
    return True


def _values(block: Block, key: str) -> set[Any]:
    entry, sizes = algorithm(block.values["algorithm"][0]), block.values["key_bits"]
    if key == "curve":
        return set(map(entry.curve, sizes)) - {None}
    if key == "hash":
        return (
            set(map(entry.hash, sizes)) - {None} if entry.hashes_in(block.values["operation"][0]) else set()
        )
    return set(block.values[axis_of(key)]) - {None}


def _is_settled(block: Block, key: str, has_curves: bool) -> bool:
    """Whether the block has this axis from elsewhere than the benchmark's key."""
    name = block.name
    entry = algorithm(name.algorithm)
    settled = {
        "mode": name.mode,
        "padding": len(name.paddings) == 1,
        "key_bits": name.key_bits or (has_curves and entry.curves),
        "curve": name.key_bits or entry.runs_as,
        "hash": name.hash,
        "chunk": name.chunk_bytes,
    }
    return bool(settled.get(key))
