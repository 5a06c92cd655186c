"""Several dumps and sysfs values from a device, in one round trip."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.sensors import dump
from cryptobench.sensors.unavailable import Unavailable

_END = "@@cryptobench-end"


@dataclass(frozen=True)
class Gathered:
    dumps: Mapping[str, str | Unavailable] = field(default_factory=dict)
    """By command."""
    files: Mapping[str, str | None] = field(default_factory=dict)


def read_files(device: Device, patterns: Sequence[str]) -> dict[str, str | None]:
    """`Device.read_files`, where a refusal means that nothing was readable."""
    try:
        return device.read_files(patterns) if patterns else {}
    except DeviceLostError:
        raise
    except DeviceError:
        return {}


def gather(
    device: Device, commands: Sequence[str], files: Sequence[str] = (), timeout_s: float = 30
) -> Gathered:
    """Run our own fixed commands, and read files of one line each."""
    if device.info.kind == "workstation" or not commands:
        absent = Unavailable("a workstation has no Android services")
        return Gathered(dict.fromkeys(commands, absent), read_files(device, files))
    try:
        output = device.run(["sh", "-c", _script(commands, files)], timeout_s).output
    except DeviceLostError:
        raise
    except DeviceError as error:
        return Gathered(dict.fromkeys(commands, Unavailable(str(error))))
    return _split(output, commands, files)


def run_one(device: Device, command: str, timeout_s: float = 30) -> str | Unavailable:
    return gather(device, [command], timeout_s=timeout_s).dumps[command]


def _script(commands: Sequence[str], files: Sequence[str]) -> str:
    # The newline before the mark is ours, so a dump that lacks its own last one still shows as cut off.
    steps = [f'{command} 2>&1; r=$?; echo; echo "{_END} $r"' for command in commands]
    if files:
        # `read` is built in, where each `cat` would be a process. Android 5 limits a command's length.
        stem = commonprefix(list(files))  # noqa: RUF071 - a stem of letters is wanted, not a folder
        rests = " ".join(shlex.quote(path.removeprefix(stem)) for path in files)
        read = f'read -r v <{shlex.quote(stem)}"$f"'
        steps.append(f'for f in {rests}; do v=; {{ {read}; }} 2>/dev/null; echo "=$v"; done')
    return "; ".join(steps)


def _split(output: str, commands: Sequence[str], files: Sequence[str]) -> Gathered:
    *parts, rest = re.split(rf"\n{_END} ([0-9]{{1,3}})(?:\n|$)", output.replace("\r", ""))
    dumps: dict[str, str | Unavailable] = {name: Unavailable(f"{name} was cut off") for name in commands}
    for command, text, code in zip(commands, parts[::2], parts[1::2], strict=False):
        said = text.strip()
        dumps[command] = text if code == "0" else _failed(command, said, code)
    values = [line[1:] for line in dump.lines(rest) if line.startswith("=")]
    if len(values) != len(files):
        return Gathered(dumps)
    return Gathered(dumps, {path: value or None for path, value in zip(files, values, strict=True)})


def _failed(command: str, said: str, code: str) -> Unavailable:
    reason = dump.unrecognised(command, said).reason
    return Unavailable(f"{reason} (exit code {code})")
