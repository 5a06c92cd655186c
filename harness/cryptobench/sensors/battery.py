"""`dumpsys battery`, and the kernel's `power_supply` files that it is made from."""

from collections.abc import Mapping
from dataclasses import dataclass

from cryptobench.sensors import dump, units
from cryptobench.sensors.unavailable import Unavailable

_HEADER = "Current Battery Service state:"
_CHARGERS = {"AC powered": "ac", "USB powered": "usb", "Wireless powered": "wireless", "Dock powered": "dock"}
_STATUSES = {2: "Charging", 3: "Discharging", 4: "Not charging", 5: "Full"}
_FAKE_TENTHS = 424
"""What healthd reports where it finds no battery: FAKE_BATTERY_TEMPERATURE in BatteryMonitor.cpp."""
NO_BATTERY = Unavailable("the device has no battery")


@dataclass(frozen=True, kw_only=True)
class Battery:
    chargers: tuple[str, ...] | Unavailable
    status: str | Unavailable
    """In the kernel's words: Charging, Discharging, Not charging or Full."""
    level: int | Unavailable
    voltage_v: float | Unavailable
    temperature_c: float | Unavailable
    updates_stopped: bool
    """After `dumpsys battery unplug` or `set`, the values are frozen or made up."""
    charge_mah: float | None = None
    """What the gauge counts as left."""


@dataclass(frozen=True, kw_only=True)
class Supply:
    status: str | Unavailable
    level: int | Unavailable
    voltage_v: float | Unavailable
    temperature_c: float | Unavailable
    current_raw: int | Unavailable
    """In mA or µA, and of either sign."""


def parse_battery(text: str) -> Battery | Unavailable:
    what = "dumpsys battery"
    every = dump.whole_lines(text)
    start = next((at for at, line in enumerate(every) if line.strip() == _HEADER), None)
    if start is None:
        return dump.unrecognised(what, text)
    # Vendors' blocks come before and after, with keys that look alike: ours are the first after the header.
    values: dict[str, str] = {}
    for line in every[start + 1 :]:
        key, colon, value = line.strip().partition(":")
        if colon:
            values.setdefault(key, value.strip())

    chargers: tuple[str, ...] | Unavailable = tuple(
        name for key, name in _CHARGERS.items() if values.get(key) == "true"
    )
    if not chargers and any(values.get(key) != "false" for key in list(_CHARGERS)[:3]):
        chargers = Unavailable(f"{what} does not list the chargers")
    tenths = dump.integer(values.get("temperature"))
    # Boards and TV boxes have no battery, and print constants. Some even say that one is present.
    made_up = values.get("voltage") == "0" and (tenths == _FAKE_TENTHS or values.get("technology") == "")
    absent = NO_BATTERY if made_up or values.get("present") == "false" else None
    # Some vendors give 0, or another unit than µAh.
    counter_uah = dump.integer(values.get("Charge counter")) or 0
    return Battery(
        chargers=chargers,
        status=_STATUSES.get(dump.integer(values.get("status")) or 0, Unavailable(f"{what} gives no status")),
        level=absent or _percent(dump.integer(values.get("level")), dump.integer(values.get("scale")), what),
        voltage_v=absent or units.volts(dump.integer(values.get("voltage")), what),
        temperature_c=absent or units.celsius(None if tenths is None else tenths / 10, what),
        updates_stopped=any("UPDATES STOPPED" in line for line in every),
        charge_mah=counter_uah / 1000 if 100_000 <= counter_uah <= 20_000_000 else None,
    )


def parse_supply(files: Mapping[str, str | None]) -> Supply:
    """One supply's files, by name."""
    what = "power_supply"
    status = (files.get("status") or "").strip()
    current, temperature = dump.integer(files.get("current_now")), dump.integer(files.get("temp"))
    # The kernel asks for tenths, and a few drivers give thousandths.
    degrees = None if temperature is None else temperature / (10 if abs(temperature) < 5000 else 1000)
    return Supply(
        status=status if status in _STATUSES.values() else Unavailable(f"{what} gives no status"),
        level=_percent(dump.integer(files.get("capacity")), 100, what),
        voltage_v=units.volts(dump.integer(files.get("voltage_now")), what),
        temperature_c=units.celsius(degrees, what),
        current_raw=Unavailable(f"{what} gives no current") if current is None else current,
    )


def _percent(level: int | None, scale: int | None, what: str) -> int | Unavailable:
    # Android shuts down at 0%, so a device that answers with 0 has no gauge.
    if level is None or scale is None or not 0 < level <= scale:
        return Unavailable(f"{what} gives no battery level")
    return round(100 * level / scale)
