"""`doctor --full`: whether processes and settings on a phone behave as runs expect."""

import time
from collections.abc import Iterator
from contextlib import closing

from cryptobench.devices import controls, journal
from cryptobench.devices.device import Device
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.doctor.phone import REPORT_IT
from cryptobench.study.method import Controls

_LINE_BYTES = 30_000
_ANSWER_S = 20
_CONTROLS = {
    "stay awake": (Controls(stay_awake=True), Controls(stay_awake=False)),
    "fixed performance mode": (Controls(fixed_performance=True),),
    "airplane mode": (Controls(airplane_mode=True), Controls(airplane_mode=False)),
    # Last, because locking the screen restarts adbd on some phones.
    "screen": (Controls(screen="on"), Controls(screen="off")),
}


def check_processes(device: Device) -> Iterator[Finding]:
    """Send a line as long as a job's longest, then end a process that is stopped and ignores a hang-up."""
    script = 'trap "" HUP; echo $$; read -r line; echo ${#line}; kill -STOP $$'
    with closing(device.start(["sh", "-c", script], {})) as channel:
        channel.write("x" * _LINE_BYTES + "\n")
        try:
            pid, length = channel.read_line(_ANSWER_S), channel.read_line(_ANSWER_S)
        except TimeoutError:
            pid = length = None
    if length != str(_LINE_BYTES):
        yield problem("long lines", f"a line of {_LINE_BYTES} bytes did not arrive whole", REPORT_IT)
        return
    yield ok("long lines", f"{_LINE_BYTES} bytes arrived whole")
    deadline = time.monotonic() + 5
    while device.read_files([f"/proc/{pid}/cmdline"]).get(f"/proc/{pid}/cmdline"):
        if time.monotonic() > deadline:
            yield problem("hung processes", f"process {pid} could not be ended", REPORT_IT)
            return
        time.sleep(0.2)
    yield ok("hung processes", "a stopped one was ended")


def check_controls(device: Device) -> Iterator[Finding]:
    """Set each control both ways, so that one of them is a change."""
    for name, settings in _CONTROLS.items():
        warnings: list[str] = []
        for each in settings:
            with controls.applied(device, each, warnings.append):
                pass
        if name in journal.pending(device.info.device_id):
            yield problem(name, "it was changed, and could not be put back", "Run `cryptobench restore`.")
        elif warnings:
            yield note(name, warnings[0].removeprefix(f"{device.info.label}: "))
        elif name == "fixed performance mode":
            yield ok(name, "accepted and turned off again; Android cannot be asked whether it acts")
        else:
            yield ok(name, "set, read back and put back")
