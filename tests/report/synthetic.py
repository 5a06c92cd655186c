"""Stores of INVENTED figures, for tests and for timing the report. Nothing here was measured."""

import dataclasses
import json
import math
import random
import zlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from cryptobench.analysis.summary import summarise
from cryptobench.devices.device import DeviceInfo
from cryptobench.payload.artifact import Artifact
from cryptobench.payload.protocol import Hello, Sample
from cryptobench.store.records import Energy, Process, Run, RunMode, RunState, Summary
from cryptobench.store.store import Store
from cryptobench.store.writer import Writer
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import library_names
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell, Study

PHONE = DeviceInfo(
    serial="SYN1", device_id="SYN1", kind="phone", model="Synthetic One", manufacturer="Nobody", sdk=34,
    release="14", fingerprint="nobody/one/one:14/AP2A.240805.005/12025142:user/release-keys",
)  # fmt: skip
OLD_PHONE = dataclasses.replace(
    PHONE, serial="SYN2", device_id="SYN2", model="Synthetic Two", sdk=28, release="9"
)
WORKSTATION = DeviceInfo(
    serial="host", device_id="host", kind="workstation", model="Desk", fingerprint="Linux"
)
START = datetime(2001, 1, 1, 8, tzinfo=UTC)

Outcome = float | Summary
"""Nanoseconds an operation, or a result that has no figure."""
Model = Callable[[Cell, DeviceInfo], Outcome]


def _factor(*names: object, spread: float) -> float:
    """The same for the same names, between 1 and `spread`."""
    return math.pow(spread, zlib.crc32(repr(names).encode()) / 2**32)


def invented_time(cell: Cell, device: DeviceInfo) -> Outcome:
    library = _factor(cell.library, spread=2) * (6 if cell.library == "bouncycastle" else 1)
    kind = _factor(cell.library, cell.algorithm, cell.mode, spread=3) * (1 + (cell.key_bits or 0) / 2000)
    algorithm = 0.5 if cell.algorithm == "AES" else 2 * _factor(cell.algorithm, spread=6)
    fixed = 300 if cell.operation in ("encrypt", "decrypt", "hash", "jni_copy") else 40_000
    per_byte = algorithm * (8 if cell.accel != "on" else 1)
    work = fixed + 500 * (cell.iterations or 0) + per_byte * (cell.size_bytes or 0)
    return work * library * kind * (3 if device is OLD_PHONE else 1)


def with_mishaps(cell: Cell, device: DeviceInfo) -> Outcome:
    if cell.library == "boringssl" and cell.algorithm == "DH":
        return Summary(status="unsupported", reason="BoringSSL has no RFC 5114 group")
    if device is OLD_PHONE and cell.library == "wolfcrypt" and cell.mode == "OFB":
        return Summary(status="failed", reason="the ciphertext of slot 0 differs from pycryptodome's")
    if device is OLD_PHONE and cell.size_bytes == 2**30:
        return Summary(status="pending", reason="the phone was lost")
    return invented_time(cell, device)


def study_of(
    *cells: Cell, name: str = "test", benchmark: str = "bench", method: Method | None = None
) -> Study:
    return Study(name=name, cells=tuple(PlannedCell(name, benchmark, c, method or Method()) for c in cells))


def gcm(library: str = "boringssl", size_bytes: int = 16384, **axes: object) -> Cell:
    cell = Cell(
        library=library, algorithm="AES", mode="GCM", padding="NoPadding", key_bits=128, aad_bytes=0,
        size_bytes=size_bytes, operation="encrypt",
    )  # fmt: skip
    return dataclasses.replace(cell, **axes)  # type: ignore[arg-type]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Invention:
    """How to invent a run."""

    devices: Sequence[DeviceInfo] = (PHONE,)
    model: Model = invented_time
    mode: RunMode = "default"
    state: RunState = "complete"
    hours: float = 0
    """After START."""
    noise: float = 0.01
    runtime: str = "ART 2.1.0, JIT"
    provider: str | None = None
    path: str | None = None
    run_id: str | None = None

    def add(self, results_dir: Path, study: Study) -> str:
        started = START + timedelta(hours=self.hours)
        run = Run(
            id=self.run_id or f"{started:%Y%m%d-%H%M%S}", name=study.name, started_at=started.isoformat(),
            state=self.state, mode=self.mode, seed=7, command=f"cryptobench run --config {study.name}.yaml",
            config_digest="0", config_sources=json.dumps(dict(study.sources)),
            presentation=study.presentation, tool_version="0",
        )  # fmt: skip
        chance = random.Random(self.hours)
        clock = mock.patch("cryptobench.store.writer.now", started.isoformat)
        with clock, Store.open(results_dir, create=True) as store, store.write.together():
            run_id = store.write.run(run).id
            for device in self.devices:
                self._add_device(store.write, run_id, device, study)
                ids = store.write.pending(run_id, device.device_id, study.cells)
                for result_id, planned in zip(ids, study.cells, strict=True):
                    outcome = self.model(planned.cell, device)
                    if not isinstance(outcome, Summary):
                        outcome = self._measure(store.write, result_id, planned, outcome, chance)
                    store.write.result(result_id, outcome)
        return run_id

    def _add_device(self, write: Writer, run_id: str, device: DeviceInfo, study: Study) -> None:
        write.device(run_id, device, device.model)
        write.hardware(run_id, device.device_id, abi="arm64-v8a", cpu="4 x Cortex-A55, 4 x Cortex-A78")
        for library in sorted({planned.cell.library for planned in study.cells}):
            java = library in library_names("java")
            flags = "--min-api 21" if java else "-O2 -fno-plt -DNDEBUG -target aarch64-linux-musl"
            artifact = Artifact(
                name=library, target="", files=(Path(__file__),), version="1.0", build_flags=flags
            )
            write.library(run_id, device.device_id, library, artifact)
            hello = Hello(1, None, None, self.runtime if java else "static musl")
            write.library_as_run(run_id, device.device_id, library, hello)

    def _measure(
        self, write: Writer, result_id: int, planned: PlannedCell, ns: float, chance: random.Random
    ) -> Summary:
        cell, method, quick = planned.cell, planned.method, self.mode == "quick"
        native = cell.algorithm == "AES" and cell.mode in ("CBC", "ECB", "GCM")
        served = {"platform": "AndroidOpenSSL" if native else "BC", "bouncycastle": "BC"}
        padded_cts = cell.mode == "CTS" and cell.padding != "NoPadding"
        processes = []
        for _ in range(1 if quick or method.windows else 5):
            process = Process(
                state="verified", provider=self.provider or served.get(cell.library, cell.library),
                reference="pycryptodome", ns_per_op=(value := ns * math.exp(chance.gauss(0, self.noise))),
                cpu_ns_per_op=value, cpu_percent=99.5, first_op_ns=3 * value, peak_rss_bytes=40 << 20,
                cpu_start_c=31, cpu_end_c=36, temperature_source="thermalservice", path=self.path,
                flags=frozenset({Flag.RUNS_AS_CBC} if padded_cts else ()),
            )  # fmt: skip
            process_id = write.process_started(result_id, "sustained" if method.windows else "timing")
            write.process_ended(process_id, process)
            _add_windows(write, process_id, method, ns)
            processes.append(process)
        for _ in range(3 if method.energy and not quick else 0):
            _add_energy(write, result_id, ns, chance)
        return summarise(processes, [Flag.QUICK] if quick else [])


def _add_windows(write: Writer, process_id: int, method: Method, ns: float) -> None:
    window_ns = int(method.window_s * 1e9)
    for window in range(method.windows or 0):
        ops = int(window_ns / ns * (1 if window < 6 else 0.7))
        write.sample(process_id, window, Sample("measure", window * window_ns, ops, window_ns, window_ns, 0))
        at_ns = (window + 1) * window_ns - 1
        readings = {"cpu_c": 35 + 5 * min(window, 6) + ns % 3, "clock_khz": 2.8e6 if window < 6 else 2e6}
        write.readings(process_id, [(at_ns, sensor, value) for sensor, value in readings.items()])


def _add_energy(write: Writer, result_id: int, ns: float, chance: random.Random) -> None:
    process_id = write.process_started(result_id, "energy")
    write.process_ended(process_id, Process(state="verified"))
    ops = max(1, int(20e9 / ns))
    for source, watts, flags in (("batterystats", 0.9, {Flag.ENERGY_MODEL}), ("gauge", 2.1, set())):
        joules = 20 * watts * math.exp(chance.gauss(0, 0.02))
        figures = Energy(source=source, ops=ops, window_s=20, energy_j=joules, charge_mah=joules / 14.4)
        write.energy(process_id, dataclasses.replace(figures, flags=frozenset(flags)))
    write.energy(
        process_id, Energy(source="rails", ops=ops, window_s=20, reason="the phone has no power rails")
    )
