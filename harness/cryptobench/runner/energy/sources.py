"""The three sources of energy figures, and which of them a device has."""

import time
from collections.abc import Callable

from cryptobench.devices.device import Device
from cryptobench.runner.energy.batterystats import BatteryStats
from cryptobench.runner.energy.gauge import Gauge
from cryptobench.runner.energy.rails import Rails
from cryptobench.runner.energy.window import EnergyReader
from cryptobench.sensors.unavailable import SaveDump, Unavailable, discard_dump


def all_sources(device: Device, save_dump: SaveDump, sleep: Callable[[float], object]) -> list[EnergyReader]:
    """In the order in which they begin. The gauge's polling must start after batterystats' waits."""
    return [BatteryStats(device, save_dump, sleep), Gauge(device, save_dump, sleep), Rails(device, save_dump)]


def survey(device: Device) -> dict[str, Unavailable | None]:
    """For each source, why it cannot be used now, or None. Changes nothing on the device."""
    return {source.name: source.check() for source in all_sources(device, discard_dump, time.sleep)}
