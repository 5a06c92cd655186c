"""What a thermal sensor measures, by its name. The hottest of all is often a power chip, not the CPU."""

import re
from typing import Literal

Kind = Literal["cpu", "battery", "skin", "other"]

# Volts, amps, percentages and alarm levels that vendors list among the temperatures.
_NOT_TEMPERATURE = re.compile(r"^socd?$|vbat|ibat|bcl|ocp|vph|oilo|droop|smpl|cycle|lvl|lmh|dcvs|trip|minus")

_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("other", re.compile(r"gpu|g3d|npu|tpu|nsp|modem|mdm|usb|wifi|wlan|camera|flash|charg|amplifier|disp")),
    ("skin", re.compile(r"skin")),
    ("battery", re.compile(r"^(type_)?(battery|batt?|bms)([-_](therm|temp)\w*)?$|^mtktsbattery$")),
    # Qualcomm's and MediaTek's, Exynos and Tensor clusters, Kirin's, Samsung's, and a PC's.
    ("cpu", re.compile(r"cpu|^apc\d|^(big|mid|little)(core)?\d?([-_]\w+)?$|^cluster\d|^ap$|^x86_pkg_temp$")),
)
# These lie somewhere on the chip, and serve where no zone is named for the CPU.
_ON_THE_CHIP = re.compile(r"^tsens_tz_sensor\d+$|^exynos[-_]therm|^soc[-_](thermal|max)")


def not_a_temperature(name: str) -> bool:
    return bool(_NOT_TEMPERATURE.search(name.lower()))


def kind_by_name(name: str) -> Kind | None:
    """None where the name says nothing."""
    if not_a_temperature(name):
        return "other"
    return next((kind for kind, pattern in _KINDS if pattern.search(name.lower())), None)


def on_the_chip(name: str) -> bool:
    return bool(_ON_THE_CHIP.match(name.lower()))
