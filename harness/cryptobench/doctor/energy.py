"""Which source would give a phone's energy, and the one step that would give a better one."""

import time
from collections.abc import Iterator

from cryptobench.devices.device import Device
from cryptobench.doctor.finding import Finding, note, ok
from cryptobench.payload.launch import Launcher
from cryptobench.runner.energy.batterystats import BatteryStats
from cryptobench.runner.energy.gauge import ON_A_CHARGER, Gauge
from cryptobench.runner.energy.ledger import RESET_FLAG
from cryptobench.runner.energy.power_helper import start_helper
from cryptobench.runner.energy.rails import TRACED_ON, Rails
from cryptobench.sensors.cells import two_cells_note, two_cells_sign
from cryptobench.sensors.rails import described
from cryptobench.sensors.status import FROZEN
from cryptobench.sensors.unavailable import SaveDump, Unavailable

_UNPLUG = (
    "For measured joules from the fuel gauge, unplug it and use ADB over Wi-Fi: "
    "`adb tcpip 5555`, then --device ADDRESS:5555."
)
_USE_A_METER = "Only an external power meter would measure more: see `cryptobench meter --help`."


def check_energy(device: Device, save_dump: SaveDump) -> Iterator[Finding]:
    gauge = Gauge(device, save_dump, lambda: start_helper(device, Launcher(device), "gauge"))
    statistics = BatteryStats(device, save_dump, time.sleep)
    try:
        no_gauge = gauge.check()
        if no_gauge == ON_A_CHARGER:
            no_gauge = gauge.check_readable() or no_gauge
    finally:
        gauge.finish()
    rails = Rails(device, save_dump, time.sleep)
    no_rails, no_statistics = rails.check(), statistics.check()

    origin = "shared out from measured rails" if statistics.is_shared_out else "a model"
    for source, refusal, readable in (
        ("rails", no_rails, f"readable. {described(rails.names)}"),
        ("gauge", no_gauge, "readable"),
        ("batterystats", no_statistics, f"readable; its charge is {origin}"),
    ):
        topic = f"energy from {source}"
        yield note(topic, refusal.reason) if refusal else ok(topic, readable)

    if not (no_statistics or statistics.is_exact):
        mend = f"Once the shell's total is too large to show a window, a figure takes `run {RESET_FLAG}`."
        yield note("energy from batterystats", "it rounds its totals to three digits", mend)
    if sign := two_cells_sign(device):
        text, _, mend = two_cells_note(device, sign).partition(". ")
        yield note("battery cells", text[0].lower() + text[1:], mend)

    if no_rails is None:
        yield ok("energy", "a run would use the power rails, which is the best that a phone has")
    elif no_gauge is None:
        yield Finding("ok", "energy", "a run would use the fuel gauge", _next_step(no_rails, no_gauge))
    else:
        used = "no source" if no_statistics else f"batterystats, whose charge is {origin}"
        yield note("energy", f"a run would use {used}", _next_step(no_rails, no_gauge))


def _next_step(no_rails: Unavailable, no_gauge: Unavailable | None) -> str:
    if TRACED_ON in no_rails.reason:
        return f"For the power rails, if it has them, run `{TRACED_ON}`."
    if no_gauge == FROZEN:
        return "For the fuel gauge, run `adb shell dumpsys battery reset`."
    return _UNPLUG if no_gauge == ON_A_CHARGER else _USE_A_METER
