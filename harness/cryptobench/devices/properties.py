"""What `getprop` prints, and what it says about a phone."""

import hashlib
import re
from collections.abc import Mapping

from cryptobench.devices.adb_server import Transport, is_wireless
from cryptobench.devices.device import DeviceInfo
from cryptobench.devices.kinds import kind_of

Properties = Mapping[str, str]

_START = re.compile(r"\[([^\[\]\s]+)\]: \[(.*)")
# Cheap phones and emulators share these.
_GENERIC_SERIAL = re.compile(
    r"|unknown|null|(.)\1*|0?123456(7(8(90?(abcdefg?)?)?)?)?|emulator.*", re.IGNORECASE
)
TWO_CELLS = re.compile(r".*(dual|double)[._]?(cell|batt)[\w.]*")
"""A vendor's property that may tell of a battery with two cells."""
# The rest holds radio identities, addresses and names.
_IMPERSONAL = re.compile(
    r"ro\.build\.(fingerprint|id|type|tags|characteristics|version\.(release|sdk|security_patch))"
    r"|ro\.product\.(model|manufacturer|brand|device|name|board|first_api_level|cpu\..*)"
    r"|ro\.(soc\..*|board\.platform|hardware|zygote|debuggable|kernel\.qemu|boot\.qemu|config\.low_ram)"
    r"|(ro\.|persist\.sys\.)?dalvik\.vm\..*|sys\.boot_completed"
    f"|{TWO_CELLS.pattern}"
)


def parse_properties(text: str) -> dict[str, str]:
    """A value can span lines. One that is cut off is left out."""
    properties: dict[str, str] = {}
    name, value = "", ""
    for line in (line.rstrip() for line in re.split(r"\r*\n", text)):
        if start := _START.fullmatch(line):
            name, value = start.groups()
        else:
            value += f"\n{line}"
        if name and value.endswith("]"):
            properties[name] = value[:-1]
            name = ""
    return properties


def has_booted(properties: Properties) -> bool:
    return "1" in (properties.get("sys.boot_completed"), properties.get("dev.bootcomplete"))


def own_serial(properties: Properties) -> str | None:
    serials = (properties.get(name, "").strip() for name in ("ro.serialno", "ro.boot.serialno"))
    return next((serial for serial in serials if not _GENERIC_SERIAL.fullmatch(serial)), None)


def stand_in_ids(settings_output: str, properties: Properties, transport: Transport) -> list[str]:
    """For a phone with no serial number of its own, best first. Android's id lasts until a factory reset."""
    android_ids = re.findall(r"^\s*([0-9a-fA-F]{8,})\s*$", settings_output, re.MULTILINE)
    place = f"{properties.get('ro.product.model')} {transport.serial}"
    if transport.transport_id is not None:
        place += f" {transport.usb_port or transport.transport_id}"
    return [f"id-{hashlib.sha256(known.encode()).hexdigest()[:12]}" for known in (*android_ids[-1:], place)]


def impersonal(properties: Properties) -> str:
    """The properties that describe the build and the runtime, in getprop's form."""
    return "".join(
        f"[{name}]: [{text}]\n" for name, text in properties.items() if _IMPERSONAL.fullmatch(name)
    )


def describe(properties: Properties, serial: str, device_id: str) -> DeviceInfo:
    def get(name: str) -> str | None:
        return properties.get(name, "").strip() or None

    sdk = get("ro.build.version.sdk") or ""
    abis = (
        get("ro.product.cpu.abilist")
        or f"{get('ro.product.cpu.abi') or ''},{get('ro.product.cpu.abi2') or ''}"
    )
    return DeviceInfo(
        serial=serial,
        device_id=device_id,
        kind=kind_of(properties, serial),
        model=get("ro.product.model") or get("ro.product.device") or "Android device",
        manufacturer=get("ro.product.manufacturer"),
        sdk=int(sdk) if re.fullmatch(r"[0-9]{1,4}", sdk) else None,
        release=get("ro.build.version.release"),
        fingerprint=get("ro.build.fingerprint") or get("ro.build.display.id") or "unknown",
        abis=tuple(abi.strip() for abi in abis.split(",") if abi.strip()),
        wireless=is_wireless(serial),
        dumps={"getprop": impersonal(properties)},
    )
