"""The jobs of one device: a cell's inputs, with what the device and its runtimes add."""

from collections.abc import Sequence
from pathlib import Path

from cryptobench.devices.device import Device
from cryptobench.payload.jit import NEVER
from cryptobench.payload.job import Job, Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.session import MISSED_BEATS
from cryptobench.proof.certificate import self_signed
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import is_key_store

_MS = 1_000_000
PIN_NS = 1000 * _MS
"""How long a payload keeps a phone busy for a parked core to come up."""
RAMP_NS = 250 * _MS
"""Under the kernel's usual scheduler a busy thread gets the top clock after about 200 ms."""
_SHORTEST_BEAT_NS = 1000 * _MS


class JobMaker:
    def __init__(self, device: Device, launcher: Launcher, verifier: Verifier, allowance_s: float) -> None:
        self._device = device
        self._launcher = launcher
        self._verifier = verifier
        self._beat_ns = max(_SHORTEST_BEAT_NS, round(allowance_s * 1e9 / MISSED_BEATS))
        self._input_paths: dict[str, str] = {}

    def forget_inputs(self) -> None:
        """Have the user's files sent again."""
        self._input_paths.clear()

    def to_measure(self, cell: Cell, timing: Timing, cores: Sequence[int]) -> Job:
        inputs = self._verifier.inputs(cell)
        job = cell_fields(cell) | inputs.fields | self._own_data(cell) | timing.fields
        if inputs.pair and is_key_store(cell.library) and (certificate := self_signed(cell, inputs.pair)):
            job["certificate"] = certificate
        job |= Job(cpu=cores, counters="hardware", beat_ns=self._beat_ns)
        if cell.core not in ("big", "any"):
            job["threads_stay"] = True
        if self._device.info.kind != "workstation":
            job |= Job(pin_ns=PIN_NS, ramp_ns=RAMP_NS, read_clock=True)
        # A study that counts cold repeats is about the JIT as the phone has it.
        counts_cold_repeats = timing.batch_ops is not None and not timing.warmup_max_ns
        threshold = self._launcher.runtime(cell.library).jit_threshold
        if not counts_cold_repeats or threshold == NEVER:
            job["jit_threshold"] = threshold
        return job

    def to_witness(self, cell: Cell, asked: Job) -> Job:
        """`asked` has the work, and names the library that is to vouch for `cell`."""
        own_data = {} if asked.get("pattern") else self._own_data(cell)
        jit_threshold = self._launcher.runtime(asked["library"]).jit_threshold
        return asked | own_data | Job(beat_ns=self._beat_ns, jit_threshold=jit_threshold)

    def _own_data(self, cell: Cell) -> Job:
        if cell.input is None:
            return {}
        if cell.input not in self._input_paths:
            self._input_paths[cell.input] = self._device.deploy_input(Path(cell.input))
        return Job(pattern_path=self._input_paths[cell.input])
