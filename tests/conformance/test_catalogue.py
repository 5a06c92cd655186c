"""Every payload on every algorithm: verified where the table says so, and `unsupported` elsewhere."""

import functools

import pytest

from cryptobench.study.catalogue import BLOCK_PADDINGS, algorithm, algorithms
from tests.conformance.cells import every_cell, few_cells, some_cells
from tests.conformance.payloads import EVERY_SLOT, ONCE
from tests.conformance.supported import is_supported, label
from tests.conformance.targets import ARM64, ARMV7, JVM, NATIVE_TARGETS, X86_64, Target

JAVA_LIBRARIES = ("bouncycastle", "conscrypt", "sunjce", "tink")
TARGETS = [Target(library, JVM) for library in JAVA_LIBRARIES] + NATIVE_TARGETS
SIBLINGS = (
    "SHA-1", "SHA-224", "SHA-384", "SHA-512/224", "SHA-512/256", "SHA3-224", "SHA3-384", "SHA3-512",
    "Argon2i", "Argon2d", "ECDH-secp256k1", "ECDSA-secp256k1", "ML-DSA-44", "ML-DSA-87", "ML-KEM-512",
    "ML-KEM-1024",
)  # fmt: skip
"""Like the variants with another hash, these share their adapter's code with one that runs everywhere."""
JVM_HASHES = {"bouncycastle": "SHA-512/256", "conscrypt": "SHA-1", "sunjce": "SHA-384", "tink": "SHA-512"}


@functools.cache
def cells_for(target, name):
    """A process costs 3 ms on x86_64, 50 ms under qemu, and up to a second on a JVM."""
    if target.platform == X86_64:
        return every_cell(name)
    entry, cells = algorithm(name), supported_cells(target, name)
    if not entry.variant_of and name not in SIBLINGS:
        return cells
    if target.platform == JVM:
        if entry.variant_of:
            return cells[:1] if entry.hashes == (JVM_HASHES[target.library],) else []
        return cells[:1] if target.library == "bouncycastle" and entry.family != "hash" else []
    if target.platform not in (ARM64, ARMV7):
        return []
    # The libraries that have it take turns.
    able = [each for each in TARGETS if each.platform == target.platform and supported_cells(each, name)]
    turn = list(algorithms()).index(name) + (target.platform == ARMV7)
    return cells if target == able[turn % len(able)] else []


@functools.cache
def supported_cells(target, name):
    cells = few_cells(name) if target.platform == JVM else some_cells(name)
    return [cell for cell in cells if is_supported(target, cell)]


CASES = [
    pytest.param(target, name, id=f"{target}-{name}")
    for target in TARGETS
    for name in algorithms()
    if cells_for(target, name)
]


@pytest.mark.parametrize(("payload", "name"), CASES, indirect=["payload"])
def test_algorithm(payload, name):
    faults = []
    for cell in cells_for(payload.target, name):
        is_slow = name == "RSA" and cell.operation == "keygen"
        verdict = payload.verdict(cell, payload.run(payload.job(cell, ONCE if is_slow else EVERY_SLOT)))
        if verdict.status != ("ok" if is_supported(payload.target, cell) else "unsupported"):
            faults.append(f"{label(cell)} is {verdict.status}: {verdict.reason}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", algorithms())
def test_some_library_must_pass_each_operation(name):
    """So that the table cannot be weakened until nothing tests an algorithm."""
    required = [cell for target in TARGETS for cell in cells_for(target, name) if is_supported(target, cell)]
    assert {cell.operation for cell in required} == set(algorithm(name).operations)


def test_some_library_must_pass_each_mode_and_padding():
    required = [cell for target in TARGETS for cell in cells_for(target, "AES") if is_supported(target, cell)]
    assert {cell.mode for cell in required} == set(algorithm("AES").modes)
    assert {cell.padding for cell in required} == set(BLOCK_PADDINGS)
