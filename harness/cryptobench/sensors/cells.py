"""Signs that a battery has two cells in series, while the phone reports the voltage of one."""

import re

from cryptobench.devices.device import Device
from cryptobench.devices.properties import TWO_CELLS, Properties, parse_properties
from cryptobench.sensors import dump
from cryptobench.sensors.battery import Battery, parse_battery
from cryptobench.sensors.gather import gather, read_files
from cryptobench.sensors.status import BATTERY, parsed
from cryptobench.sensors.supplies import SUPPLY_PATTERNS, choose_supply
from cryptobench.sensors.unavailable import value_or_none
from cryptobench.sensors.units import MOST_CELL_VOLTS

_CAPACITY = "dumpsys batterystats -c com.android.shell | grep ,pws,"
_MOST_HALF = 0.62
"""Of the design capacity. A battery that has worn down as far is rare."""
_LEAST_LEVEL = 15
_LEAST_MODERN_MAH, _FIRST_MODERN_SDK = 2700, 30
# Their fast chargers work on two cells in many models, and their software can add up the two capacities.
_MAKERS, _FIRST_MAKERS_SDK = ("oneplus", "oppo", "realme", "iqoo"), 27


def two_cells_sign(device: Device) -> str | None:
    """Why two cells are likely, if they are."""
    if device.info.kind == "workstation":
        return None
    folder = choose_supply(read_files(device, SUPPLY_PATTERNS))
    gathered = gather(device, [BATTERY, _CAPACITY], [f"{folder}/charge_full_design"] if folder else [], 60)
    profile = re.search(r",pws,(\d+)", value_or_none(gathered.dumps[_CAPACITY]) or "")
    kernel_uah = dump.integer(next(iter(gathered.files.values()), None))
    designs_mah = [int(profile[1]) if profile else 0, (kernel_uah or 0) / 1000]
    return sign_in(
        value_or_none(parsed(gathered, BATTERY, parse_battery)),
        max((mah for mah in designs_mah if mah < 20_000), default=0),
        parse_properties(device.info.dumps.get("getprop", "")),
    )


def sign_in(battery: Battery | None, design_mah: float, properties: Properties) -> str | None:
    if battery and (value_or_none(battery.voltage_v) or 0) >= MOST_CELL_VOLTS:
        return None
    for name, value in properties.items():
        if TWO_CELLS.fullmatch(name) and value.lower() in ("1", "true"):
            return f"its property {name} says so"
    first_sdk = dump.integer(
        properties.get("ro.product.first_api_level") or properties.get("ro.build.version.sdk")
    )
    level = (battery and value_or_none(battery.level)) or 0
    if battery and battery.charge_mah and level >= _LEAST_LEVEL:
        full_mah = 100 * battery.charge_mah / level
        counted = f"its gauge counts {full_mah:,.0f} mAh when full"
        if full_mah <= _MOST_HALF * design_mah:
            return f"{counted}, and its design has {design_mah:,.0f}"
        if full_mah < _LEAST_MODERN_MAH and (first_sdk or 0) >= _FIRST_MODERN_SDK:
            return f"{counted}, which is half of a usual battery"
    for maker in map(properties.get, ("ro.product.brand", "ro.product.manufacturer")):
        if maker and maker.lower() in _MAKERS and (first_sdk or 0) >= _FIRST_MAKERS_SDK:
            return f"many phones by {maker} have them"
    return None


def two_cells_note(device: Device, sign: str) -> str:
    return (
        f"Its battery probably has two cells in series ({sign}), so its charge cannot be turned into joules. "
        "Ratios between cells hold. Look up the battery, and add "
        f'`power: {{"{device.info.device_id}": {{battery_cells: 2}}}}` to the config, or 1 for a single cell.'
    )
