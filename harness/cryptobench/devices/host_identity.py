"""What the workstation is."""

import contextlib
import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from cryptobench.devices.device import HOST, DeviceInfo

NAME_VARIABLE = "CRYPTOBENCH_HOST"
"""Machines that set it to one name share one history."""
_NAMED = "named-"
_ABIS = {
    "x86_64": "x86_64",
    "amd64": "x86_64",
    "aarch64": "arm64-v8a",
    "arm64": "arm64-v8a",
    "armv7l": "armeabi-v7a",
    "armv8l": "armeabi-v7a",
}


def identify() -> DeviceInfo:
    system, machine = platform.system(), platform.machine()
    model = _cpu_name() or machine or "workstation"
    # systemd asks that its machine id never leave the machine, and reports do.
    name = os.environ.get(NAME_VARIABLE, "").strip()
    known_as = name or f"{_machine_id()} {model}"
    identity = hashlib.sha256(f"cryptobench {known_as}".encode(errors="replace")).hexdigest()
    return DeviceInfo(
        serial=HOST,
        device_id=f"{_NAMED if name else 'host-'}{identity[:12]}",
        kind="workstation",
        model=model,
        release=f"{system} {platform.release()}",
        fingerprint=f"{system}/{platform.release()}/{machine}",
        abis=native_abis(system, machine),
    )


def is_named(device_id: str) -> bool:
    return device_id.startswith(_NAMED)


def native_abis(system: str, machine: str) -> tuple[str, ...]:
    """The native payloads are static Linux executables, so they run on no other system."""
    abi = _ABIS.get(machine.lower())
    return (abi,) if abi and system == "Linux" else ()


def _cpu_name() -> str:
    if sys.platform == "win32":
        name = _registry(r"HARDWARE\DESCRIPTION\System\CentralProcessor\0", "ProcessorNameString")
    elif sys.platform == "darwin":
        name = _output("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string")
    else:
        found = re.search(r"^(?:model name|Model|Hardware)\s*:(.+)", _text("/proc/cpuinfo"), re.MULTILINE)
        name = found[1] if found else ""
    return " ".join(name.split())


def _machine_id() -> str:
    if sys.platform == "win32":
        known = _registry(r"SOFTWARE\Microsoft\Cryptography", "MachineGuid")
    elif sys.platform == "darwin":
        listing = _output("/usr/sbin/ioreg", "-rd1", "-c", "IOPlatformExpertDevice")
        known = "".join(re.findall(r'"IOPlatformUUID" = "([^"]+)"', listing))
    else:
        known = _text("/etc/machine-id") or _text("/var/lib/dbus/machine-id")
    return known or platform.node()


def _text(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


def _output(*argv: str) -> str:
    try:
        return os.fsdecode(subprocess.run(argv, capture_output=True, timeout=10, check=False).stdout)
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _registry(key: str, name: str) -> str:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import winreg

            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
                return str(winreg.QueryValueEx(opened, name)[0])
    return ""
