"""What a thermal sensor measures, by its name. The hottest of all is often a power chip, not the CPU."""

import re
from typing import Literal

Kind = Literal["cpu", "board", "battery", "skin", "other"]

# Volts, amps, percentages and alarm levels that vendors list among the temperatures.
_NOT_TEMPERATURE = re.compile(
    r"^socd?$|vbat|ibat|bcl|ocp|vph|oilo|droop|smpl|cycle|lvl|lmh|dcvs|trip|minus"
    # The mock thermal HAL, which emulators and unfinished boards ship, always gives 30.8 °C.
    r"|^test temperature"
)
_PERIPHERAL = re.compile(r"modem|mdm|usb|wifi|wlan|camera|flash|charg|amplifier|disp")

_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("other", _PERIPHERAL),
    ("other", re.compile(r"gpu|g3d|npu|tpu|nsp")),
    # Oppo and Huawei call the skin the shell.
    ("skin", re.compile(r"skin|^shell[-_](front|frame|back)|^case[-_]therm")),
    ("battery", re.compile(r"^(type_)?(battery|batt?|bms)([-_](therm|temp|thmzone)\w*)?$|^mtktsbattery$")),
    # Thermistors beside the chip, which stay near the skin: Samsung's, MediaTek's and Unisoc's.
    ("board", re.compile(r"^ap([-_](therm|ntc)\w*)?$|^mtktsap$|^board[-_](therm|thmzone|temp)")),
    # Qualcomm's and MediaTek's, Exynos and Tensor clusters, Kirin's, and a PC's.
    ("cpu", re.compile(r"cpu|^apc\d|^(big|mid|little)(core)?\d?([-_]\w+)?$|^cluster\d|^x86_pkg_temp$")),
    # Unisoc goes by Arm's code names for the Cortex-A75 and A55.
    ("cpu", re.compile(r"^(prometheus|ank)\d")),
)
# These lie somewhere on the chip, and serve where no zone is named for the CPU.
_ON_THE_CHIP = re.compile(r"^tsens_tz_sensor\d+$|^exynos[-_]therm|^soc[-_](thermal|max|thmzone)")


def not_a_temperature(name: str) -> bool:
    return bool(_NOT_TEMPERATURE.search(name.lower()))


def kind_by_name(name: str) -> Kind | None:
    """None where the name says nothing."""
    if not_a_temperature(name):
        return "other"
    return next((kind for kind, pattern in _KINDS if pattern.search(name.lower())), None)


def is_peripheral(name: str) -> bool:
    """Whether its heat says nothing about the processor's."""
    return bool(_PERIPHERAL.search(name.lower()))


def on_the_chip(name: str) -> bool:
    return bool(_ON_THE_CHIP.match(name.lower()))
