"""`cold: true`: only the first call of each fresh process, as an app meets it."""

from dataclasses import replace

from cryptobench.payload.jit import NEVER
from cryptobench.payload.job import Job
from cryptobench.store.records import Process
from cryptobench.study import catalogue
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method

IDLE_S = 0.3
"""The kernel's measure of load halves every 32 ms, so by then the clocks have fallen."""
LEAST_PROCESSES = 5

_ONE_SIDED = ("handshake_client", "handshake_server")


def obstacle(cell: Cell) -> str | None:
    """Why the timed call of this cell is never its library's first."""
    is_decryption = cell.operation in ("decrypt", "stream_decrypt")
    if is_decryption and catalogue.algorithm(cell.algorithm).family != "rsa":
        return "cold cannot time a decryption, since the process must first encrypt; time the encryption"
    if cell.operation in _ONE_SIDED:
        return "cold cannot time one side of a handshake, since the other side warms it; time `handshake`"
    return None


def as_an_app_runs(job: Job) -> Job:
    """With no spinning to raise the clock, and the phone's own JIT thresholds."""
    return job | Job(
        ramp_ns=0, counters=None, jit_threshold=NEVER if job.get("jit_threshold") == NEVER else None
    )


def with_loading(process: Process, load_ns: int | None, method: Method) -> Process:
    """The CPU time is of the call alone, and so does not belong beside this figure."""
    wait_ns = (process.ns_per_op or 0) + (load_ns or 0)
    by_design = {Flag.UNPINNED, *((Flag.SINGLE_OPERATION,) if wait_ns < method.max_time_s * 1e9 else ())}
    return replace(
        process,
        ns_per_op=wait_ns,
        first_op_ns=wait_ns,
        cpu_ns_per_op=None,
        counters_reason="a cold call is not held on one core",
        flags=process.flags - by_design,
    )
