"""A small Java program beside the payloads, which holds the wake lock or reads the gauge."""

import contextlib
import time

from cryptobench.devices.device import Channel, Device
from cryptobench.errors import BuildError
from cryptobench.payload.launch import Launcher
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.study.libraries import libraries
from cryptobench.text import printable

_LIBRARY = "platform"
"""Its payload holds the program."""
_PAYLOAD_CLASS, _MAIN_CLASS = "cryptobench.Main", "cryptobench.power.Main"
_ANSWER_S = 60.0


def start_helper(device: Device, launcher: Launcher, service: str) -> Channel | Unavailable:
    """`service` is `wake-lock` or `gauge`. It ends with the channel, and with the run's ADB connection."""
    try:
        launcher.prepare(_LIBRARY)
        runtime = launcher.runtime(_LIBRARY)
        paths = launcher.deploy(runtime.files(libraries()[_LIBRARY], launcher.artifact(_LIBRARY)))
    except BuildError as error:
        return Unavailable(f"it needs the Java payload: {str(error).splitlines()[0].rstrip('.')}")
    command = runtime.command(paths, {})
    start = command.argv[: command.argv.index(_PAYLOAD_CLASS)]
    with contextlib.ExitStack() as failing:
        channel = device.start([*start, _MAIN_CLASS, service], command.env)
        failing.callback(channel.close)
        if isinstance(said := lines_until(channel, "ready"), Unavailable):
            return said
        failing.pop_all()
    return channel


def lines_until(channel: Channel, last: str) -> list[str] | Unavailable:
    """What the helper says before the line `last`. A runtime's warnings may be among it."""
    lines: list[str] = []
    deadline_s = time.monotonic() + _ANSWER_S
    try:
        while (line := channel.read_line(deadline_s - time.monotonic())) not in (last, None):
            if line.startswith("refused "):
                return Unavailable(printable(line.removeprefix("refused ")[:200]))
            lines.append(line)
    except TimeoutError:
        return Unavailable("its process on the phone did not answer")
    if line is None:
        words = f": {printable(lines[-1][:200])}" if lines else ""
        return Unavailable(f"its process on the phone ended with exit code {channel.exit_code}{words}")
    return lines


def is_running(channel: Channel) -> bool:
    try:
        while channel.read_line(0) is not None:
            pass
    except TimeoutError:
        return True
    return False
