"""Runs one cell in a given executable, and has the host judge it."""

from dataclasses import asdict

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.native import build_native
from cryptobench.payload.session import run_job
from cryptobench.proof.verify import Verifier

DEADLINE_S = 300
ONCE = Timing(long_ns=1)
SEED = 3
VERIFIER = Verifier(seed=SEED)


def quietly(_line):
    """A build's progress."""


def executable(library, abi):
    try:
        return str(build_native(library, abi, quietly).files[0])
    except MissingToolError as error:
        pytest.skip(str(error))


def require_x86_64():
    if "x86_64" not in Workstation().info.abis:
        pytest.skip("this needs an x86_64 Linux workstation")


def run(command, fields, env=None):
    return run_job(Workstation().start(command, env or {}), fields, DEADLINE_S)


def job(cell, timing=ONCE, **extra):
    return {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(timing), **extra}


def no_witness(fields):
    pytest.fail(f"{fields['algorithm']} should need no witness")
