"""Battery Saver, which caps the clocks. A sticky one comes on at each unplugging, even a faked one."""

from cryptobench.devices.device import Device
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.unavailable import value_or_none

SAVER_ON = (
    "Battery Saver is on and may slow it down, so its figures are flagged `throttled`. "
    "Switch it off, with its schedule, in Settings > Battery."
)


def is_saving_battery(device: Device) -> bool:
    return "1" in (value_or_none(run_one(device, "settings get global low_power")) or "").split()
