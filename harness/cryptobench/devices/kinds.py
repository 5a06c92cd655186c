"""Whether an Android device is a phone, by its system properties. A tablet counts as one."""

import re
from collections.abc import Mapping

from cryptobench.devices.device import Kind

_NAMING_PROPERTIES = ("ro.hardware", "ro.product.device", "ro.product.manufacturer")
# Google's emulators, Cuttlefish, Genymotion, game players, containers, and Android on Windows or ChromeOS.
_EMULATOR_NAME = re.compile(
    r"goldfish|ranchu|cutf_cvm|vsoc_.*|vbox86.*|genymo(bile|tion)|nox|ttvm.*|bluestacks|microvirt|android_x86.*"
    r"|redroid.*|waydroid.*|anbox.*|windows_(x86_64|arm64)|.*cheets.*|bertha.*"
)
# The game players borrow a real phone's names, and keep properties of their own.
_EMULATOR_PROPERTY = re.compile(
    r"(ro\.|persist\.|init\.svc\.)?(genymotion|genyd|bst|nox|nemu|nemud|microvirt|ldinit|waydroid|anbox)(\..*)?"
)
_BOARD_NAME = re.compile(
    r"rpi\d*|raspberry.*|hikey\d*|db845c|rb5|yukawa|odroid.*|hardkernel|khadas|radxa|beagle.*|(evk|mek)_\d.*"
)
_BY_CHARACTERISTIC: dict[str, Kind] = {
    "emulator": "emulator",
    "embedded": "board",
    "tv": "tv",
    "box": "tv",
    "mbx": "tv",
    "stb": "tv",
    "watch": "other",
    "automotive": "other",
}


def kind_of(properties: Mapping[str, str], serial: str) -> Kind:
    names = [properties.get(name, "").strip().lower() for name in _NAMING_PROPERTIES]
    if (
        serial.startswith("emulator-")
        or "1" in (properties.get("ro.kernel.qemu"), properties.get("ro.boot.qemu"))
        or any(map(_EMULATOR_NAME.fullmatch, names))
        or any(map(_EMULATOR_PROPERTY.fullmatch, properties))
    ):
        return "emulator"
    if any(map(_BOARD_NAME.fullmatch, names)):
        return "board"
    characteristics = {
        *properties.get("ro.build.characteristics", "").split(","),
        properties.get("ro.hardware.type", ""),
    }
    return next((kind for word, kind in _BY_CHARACTERISTIC.items() if word in characteristics), "phone")
