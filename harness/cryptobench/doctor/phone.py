"""Checks of a phone that change none of its settings."""

from collections.abc import Iterator

from cryptobench.devices.device import Device
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.errors import BuildError
from cryptobench.payload.artifact import ABIS, BuildProgress
from cryptobench.payload.job import Job, Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.protocol import Transcript
from cryptobench.proof.verify import Verifier
from cryptobench.runner.energy.sources import survey
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.status import Status, read_status
from cryptobench.sensors.unavailable import SaveDump, Unavailable, value_or_none
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method

REPORT_IT = "Please report this, with the file from `cryptobench doctor --save FILE`."

_PAYLOAD_BYTES = 50e6
_LARGEST_FILE_CELL_BYTES = 3.3e9
"""Three files of 1 GiB."""
_DEADLINE_S = 120


def check_readings(device: Device, save_dump: SaveDump) -> Iterator[Finding]:
    info = device.info
    for name, text in info.dumps.items():
        save_dump(name, text)
    yield ok("system", f"Android {info.release} (API {info.sdk}), {info.fingerprint}")
    if info.kind == "emulator":
        yield note("system", "this is an emulator", "Its figures say nothing about a phone.")
    if not set(info.abis) & set(ABIS):
        yield note("ABI", f"no native payload for {', '.join(info.abis)}", "Only Java libraries will run.")
    yield _space(device)
    cpu = read_cpu(device, save_dump)
    yield ok("CPU", cpu.description) if cpu.description else note("CPU", "it does not describe itself")
    if cpu.pick("big") is None:
        yield note("CPU", "its big core cannot be told or held", "Name a core in the config, as `core: 7`.")
    status = read_status(device, save_dump)
    yield _battery(status)
    yield _temperature(status)
    for source, refusal in survey(device).items():
        topic = f"energy from {source}"
        yield note(topic, refusal.reason) if refusal else ok(topic, "readable")


def check_runtimes(device: Device, progress: BuildProgress) -> Iterator[Finding]:
    """One verified operation in Java, and one in native code."""
    launcher, verifier = Launcher(device, progress), Verifier(seed=0)

    def run(job: Job) -> Transcript:
        return launcher.run(str(job["library"]), job, _DEADLINE_S)

    for topic, library in (("Java runtime", "platform"), ("native code", "boringssl")):
        if library == "boringssl" and launcher.abi is None:
            continue
        cell = Cell(library=library, algorithm="SHA-256", size_bytes=1024, operation="hash")
        try:
            launcher.artifact(library)
        except BuildError as error:
            yield problem(topic, "its payload cannot be built", str(error))
            continue
        transcript = run(cell_fields(cell) | verifier.inputs(cell).fields | Timing().fields)
        verdict = verifier.verify(cell, transcript, run)
        runtime = (transcript.hello and transcript.hello.runtime) or "unknown runtime"
        if verdict.status != "ok":
            yield problem(topic, verdict.reason or verdict.status, REPORT_IT)
        elif "interpreter only" in runtime:
            yield note(topic, runtime, "Java code runs far slower here than in an installed app.")
        else:
            yield ok(topic, f"{runtime}; a digest was verified")


def _space(device: Device) -> Finding:
    free_bytes = parse_free_bytes(device.run(["df", "/data/local/tmp"]).output)
    if free_bytes is None:
        return note("space", "`df` does not tell")
    text = f"{free_bytes / 1e9:.2f} GB free"
    if free_bytes < _PAYLOAD_BYTES:
        return problem("space", text, "Free some storage: the payloads take up to 50 MB.")
    if free_bytes < _LARGEST_FILE_CELL_BYTES:
        return note("space", text, "A `file_roundtrip` cell needs three times its size.")
    return ok("space", text)


def parse_free_bytes(text: str) -> float | None:
    """Both toybox's `df`, in KiB, and that of Android 5 and 6, with units, give it in the fourth column."""
    _, _, rows = text.strip().partition("\n")
    try:
        free = rows.split()[3]
        if free[-1] in "KMGT":
            return float(free[:-1]) * 1024.0 ** ("KMGT".index(free[-1]) + 1)
        return int(free) * 1024
    except (IndexError, ValueError):
        return None


def _battery(status: Status) -> Finding:
    level, degrees, limits = status.battery_level, value_or_none(status.battery_c), Method()
    if isinstance(level, Unavailable):
        return note("battery", level.reason, "A run cannot stop for a low battery.")
    power = {True: "plugged in", False: "on battery", None: None}[value_or_none(status.plugged)]
    text = ", ".join(filter(None, (f"{level}%", power, None if degrees is None else f"{degrees:.1f} °C")))
    if level < limits.min_battery_level:
        return problem("battery", text, f"Charge it to {limits.min_battery_level}% or more.")
    if degrees is not None and degrees > limits.max_battery_c:
        return problem("battery", text, f"Let it cool below {limits.max_battery_c:.0f} °C, out of its case.")
    return ok("battery", text)


def _temperature(status: Status) -> Finding:
    if isinstance(status.cpu_c, Unavailable):
        instead = (
            "Cooling goes by the battery's, which lags." if status.source else "A run cannot wait to cool."
        )
        return note("temperature", f"none for the CPU: {status.cpu_c.reason}", instead)
    skin = "" if isinstance(status.skin_c, Unavailable) else f", skin {status.skin_c:.1f} °C"
    return ok("temperature", f"CPU {status.cpu_c:.1f} °C from {status.source}{skin}")
