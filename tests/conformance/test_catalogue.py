"""Every payload on every algorithm: verified where the table says so, and `unsupported` elsewhere."""

import pytest

from cryptobench.study.catalogue import algorithms
from tests.conformance.cells import every_cell, some_cells
from tests.conformance.payloads import EVERY_SLOT, ONCE
from tests.conformance.supported import is_supported, label
from tests.conformance.targets import TARGETS, X86_64


def cells_for(target, name):
    if target.platform == X86_64:
        return every_cell(name)
    cells = some_cells(name)
    return [cell for cell in cells if is_supported(target, cell) is not False]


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
        allowed = {True: ["ok"], False: ["unsupported"], None: ["ok", "unsupported"]}
        if verdict.status not in allowed[is_supported(payload.target, cell)]:
            faults.append(f"{label(cell)} is {verdict.status}: {verdict.reason}")
    assert not faults, "\n".join(faults)
