"""The sources of energy figures on one device."""

from collections.abc import Callable

from cryptobench.devices.device import Device
from cryptobench.payload.launch import Launcher
from cryptobench.runner.energy.batterystats import BatteryStats
from cryptobench.runner.energy.gauge import Gauge
from cryptobench.runner.energy.meter import Meter
from cryptobench.runner.energy.power_helper import start_helper
from cryptobench.runner.energy.rails import Rails
from cryptobench.runner.energy.window import EnergyReader
from cryptobench.sensors.unavailable import SaveDump


def all_sources(
    device: Device,
    launcher: Launcher,
    save_dump: SaveDump,
    sleep: Callable[[float], object],
    battery_cells: int | None,
    *,
    resets_history: bool,
) -> list[EnergyReader]:
    """In the order of their steps. batterystats ends first, or it would count the others' work."""
    return [
        BatteryStats(device, save_dump, sleep, battery_cells, resets=resets_history),
        Gauge(device, save_dump, lambda: start_helper(device, launcher, "gauge"), battery_cells),
        Rails(device, save_dump, sleep),
        Meter(),
    ]
