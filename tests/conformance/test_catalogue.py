"""Every payload on every algorithm: verified where the table says so, and `unsupported` elsewhere."""

import pytest

from cryptobench.study.catalogue import algorithm, algorithms
from tests.conformance.cells import every_cell, few_cells, some_cells
from tests.conformance.payloads import EVERY_SLOT, ONCE
from tests.conformance.supported import is_supported, label
from tests.conformance.targets import JVM, NATIVE_TARGETS, X86_64, Target

JAVA_LIBRARIES = ("bouncycastle", "conscrypt", "sunjce", "tink")
TARGETS = [Target(library, JVM) for library in JAVA_LIBRARIES] + NATIVE_TARGETS


def cells_for(target, name):
    """A process costs 3 ms on x86_64, 50 ms under qemu, and up to a second on a JVM."""
    if target.platform == X86_64:
        return every_cell(name)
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
    assert {cell.padding for cell in required} == set(algorithm("AES").paddings)
