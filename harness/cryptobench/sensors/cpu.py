"""A device's cores, and which of them `big` and `little` mean."""

import os
import platform
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cryptobench.devices.device import Device
from cryptobench.sensors import dump
from cryptobench.sensors.cpuinfo import parse_core_list, parse_cpuinfo, parse_khz
from cryptobench.sensors.gather import read_files
from cryptobench.sensors.unavailable import SaveDump, Unavailable, discard_dump, value_or_none

FOLDER = "/sys/devices/system/cpu"
_CPUINFO, _STATUS = "/proc/cpuinfo", "/proc/self/status"
_ONLINE, _PRESENT = f"{FOLDER}/online", f"{FOLDER}/present"
_PER_CORE = (f"{FOLDER}/cpu[0-9]*/cpufreq/cpuinfo_max_freq", f"{FOLDER}/cpu[0-9]*/cpu_capacity")


@dataclass(frozen=True, kw_only=True)
class Cpu:
    name: str | None
    usable: frozenset[int]
    """The cores that a payload can be pinned to. Empty where the system cannot pin."""
    out_of_reach: frozenset[int]
    """Cores that are there, but were offline or closed to us."""
    max_khz: Mapping[int, int]
    capacity: Mapping[int, int]
    """The scheduler's own rating, which settles a tie in clock rate."""
    mixed: bool
    """Whether /proc/cpuinfo shows cores of more than one design."""

    @property
    def description(self) -> str | None:
        clusters = sorted(Counter(self.max_khz.values()).items())
        count = len(self.usable | self.out_of_reach)
        cores = " + ".join(f"{size} x {khz / 1e6:.2f} GHz" for khz, size in clusters)
        if count > len(self.max_khz):
            cores = f"{count} core{'s' if count > 1 else ''}" + (f" ({cores})" if cores else "")
        return ", ".join(part for part in (self.name, cores) if part) or None

    def pick(self, core: str) -> int | Unavailable | None:
        """The core to pin to. None leaves it to the scheduler, which gives a busy thread a big core."""
        if core == "any":
            return None
        if core == "big":
            return self._big()
        if not self.usable:
            return Unavailable(f"core {core} was asked for, and this system cannot pin a thread to a core")
        if core == "little":
            if self._unranked():
                return Unavailable("the cores differ, and cpufreq does not say which are the little ones")
            return min(self._ranked(), key=lambda number: (self._speed(number), number))
        number = dump.integer(core)
        if number is not None and number in self.usable:
            return number
        choices = ", ".join(map(str, sorted(self.usable)))
        return Unavailable(f"core {core} is absent, offline or not allowed; the usable cores are {choices}")

    def _big(self) -> int | None:
        if not self.usable or self._unranked():
            return None
        # Of equal cores take the last: the first serves most interrupts.
        best = max(self._ranked(), key=lambda number: (self._speed(number), number))
        one_cluster = len({self._speed(number) for number in self.usable}) == 1
        for number in self.out_of_reach:
            # Older phones switch big cores off while idle. A pin would hold the thread on a lesser one.
            hidden = number not in self.max_khz and number > best and one_cluster
            if hidden or self._speed(number) > self._speed(best):
                return None
        return best

    def _speed(self, number: int) -> tuple[int, int]:
        return self.max_khz.get(number, 0), self.capacity.get(number, 0)

    def _ranked(self) -> frozenset[int]:
        return self.usable.intersection(self.max_khz) or self.usable

    def _unranked(self) -> bool:
        return self.mixed and not self.max_khz and not self.capacity


def read_cpu(device: Device, save_dump: SaveDump = discard_dump) -> Cpu:
    files = read_files(device, [_CPUINFO, _STATUS, _ONLINE, _PRESENT, *_PER_CORE])
    if cpuinfo := files.get(_CPUINFO):
        save_dump("cpuinfo", cpuinfo)
    if cores := {path: text for path, text in files.items() if path.startswith(FOLDER)}:
        save_dump("cpufreq", "".join(f"{path}: {(text or '').strip()}\n" for path, text in cores.items()))
    cpu = parse_cpu(files)
    if device.info.kind != "workstation":
        return cpu
    # Only Linux can pin. A workstation's big core is the best one that this process is allowed.
    allowed = frozenset(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ())
    return replace(cpu, name=cpu.name or platform.machine() or None, usable=allowed, out_of_reach=frozenset())


def parse_cpu(files: Mapping[str, str | None]) -> Cpu:
    info = value_or_none(parse_cpuinfo(files.get(_CPUINFO) or ""))
    max_khz: dict[int, int] = {}
    capacity: dict[int, int] = {}
    for path, text in files.items():
        if match := re.search(r"/cpu([0-9]{1,4})/(cpufreq/cpuinfo_max_freq|cpu_capacity)$", path):
            rated = match[2] == "cpu_capacity"
            if value := dump.integer(text) if rated else value_or_none(parse_khz(text)):
                (capacity if rated else max_khz)[int(match[1])] = value

    online = value_or_none(parse_core_list(files.get(_ONLINE))) or frozenset(info.cores if info else max_khz)
    present = value_or_none(parse_core_list(files.get(_PRESENT))) or online.union(max_khz)
    mask = re.search(r"^Cpus_allowed_list:(.*)", files.get(_STATUS) or "", re.MULTILINE)
    usable = online & (value_or_none(parse_core_list(mask[1] if mask else None)) or online)
    return Cpu(
        name=(info.hardware or info.model_name) if info else None,
        usable=usable,
        out_of_reach=present - usable,
        max_khz=max_khz,
        capacity=capacity,
        mixed=info is not None and len(set(info.parts)) > 1,
    )


def cpufreq_file(core: int, name: str) -> str:
    return f"{FOLDER}/cpu{core}/cpufreq/{name}"
