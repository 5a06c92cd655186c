"""Checks of a phone that change none of its settings."""

from collections.abc import Iterator

from cryptobench.devices import storage
from cryptobench.devices.device import Device
from cryptobench.doctor.energy import check_energy
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.payload.artifact import ABIS
from cryptobench.runner.thermal.limits import LIMITS
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.modules import read_modules
from cryptobench.sensors.status import Status, read_status
from cryptobench.sensors.unavailable import SaveDump, Unavailable, value_or_none
from cryptobench.study.method import Method

REPORT_IT = "Please report this, with the file from `cryptobench doctor --save FILE`."

_PAYLOAD_BYTES = 50e6
_LARGEST_FILE_CELL_BYTES = 3.3e9
"""Three files of 1 GiB."""
_NOT_PHONES = {
    "emulator": "an emulator or a container",
    "tv": "a television or a TV box",
    "board": "a development board",
    "other": "a watch or a car",
}
# Each line gets a prefix, so that the filter of warnings leaves it alone.
_NOISE_PROBE = 'settings get global airplane_mode_on 2>&1 | while read -r line; do echo "said $line"; done'


def check_readings(device: Device, save_dump: SaveDump) -> Iterator[Finding]:
    info = device.info
    for name, text in info.dumps.items():
        save_dump(name, text)
    yield ok("system", f"Android {info.release} (API {info.sdk}), {info.fingerprint}")
    if modules := read_modules(device):
        save_dump("modules", "".join(f"{name} {version}\n" for name, version in modules.items()))
        yield ok("modules", ", ".join(f"{name} {version}" for name, version in modules.items()))
    if what := _NOT_PHONES.get(info.kind):
        yield note("system", f"this is {what}", "Its figures say nothing about a phone.")
    if info.shares_serial:
        yield note("serial", "another phone has the same one", "Choose this one by its id, with `--device`.")
    if "linker" in device.run(["sh", "-c", _NOISE_PROBE]).output:
        yield note("shell", "its commands print the linker's warnings", "Runs skip those lines.")
    if not set(info.abis) & set(ABIS):
        yield note("ABI", f"no native payload for {', '.join(info.abis)}", "Only Java libraries will run.")
    yield _space(device)
    cpu = read_cpu(device, save_dump)
    yield ok("CPU", cpu.description) if cpu.description else note("CPU", "it does not describe itself")
    if cpu.pick("big") is None:
        yield note("CPU", "its big core cannot be told or held", "Name a core in the config, as `core: 7`.")
    status = read_status(device, save_dump)
    yield _battery(status)
    yield from _temperatures(status)
    yield from check_energy(device, save_dump)


def _space(device: Device) -> Finding:
    free_bytes = storage.free_bytes(device)
    if free_bytes is None:
        return note("space", "`df` does not tell")
    text = f"{free_bytes / 1e9:.2f} GB free"
    if free_bytes < _PAYLOAD_BYTES:
        return problem("space", text, "Free some storage: the payloads take up to 50 MB.")
    if free_bytes < _LARGEST_FILE_CELL_BYTES:
        return note("space", text, "A `file_roundtrip` cell needs three times its size.")
    return ok("space", text)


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


def _temperatures(status: Status) -> Iterator[Finding]:
    if isinstance(status.cpu_c, Unavailable):
        yield note("temperature", f"none for the CPU: {status.cpu_c.reason}", _cooling(status))
    else:
        yield ok("temperature", f"CPU {status.cpu_c:.1f} °C from {status.source}")
    if isinstance(status.skin_c, Unavailable):
        yield note("skin", f"no temperature: {status.skin_c.reason}", _cooling(status))
    else:
        yield ok("skin", f"{status.skin_c:.1f} °C; cooling goes by it")


def _cooling(status: Status) -> str:
    if status.gate is None:
        return "A run cannot wait to cool."
    sensor, degrees = status.gate
    return f"Cooling goes by {LIMITS[sensor].name}, now at {degrees:.1f} °C."
