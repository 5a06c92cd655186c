"""A device's cores, and which of them `big` and `little` mean."""

import os
import platform
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from cryptobench.devices.device import Device
from cryptobench.sensors import dump
from cryptobench.sensors.cpuinfo import parse_core_list, parse_cpuinfo, parse_khz
from cryptobench.sensors.gather import read_files
from cryptobench.sensors.unavailable import SaveDump, Unavailable, discard_dump, value_or_none
from cryptobench.sensors.waking import read_under_load

FOLDER = "/sys/devices/system/cpu"
_CPUINFO, _STATUS = "/proc/cpuinfo", "/proc/self/status"
_ONLINE, _PRESENT = f"{FOLDER}/online", f"{FOLDER}/present"
_PER_CORE = (f"{FOLDER}/cpu[0-9]*/cpufreq/cpuinfo_max_freq", f"{FOLDER}/cpu[0-9]*/cpu_capacity")
# `online` is first: under load, a core that it lists is still there for the other files.
_FILES = (_ONLINE, _PRESENT, _CPUINFO, _STATUS, *_PER_CORE)

# The in-order designs, from the kernel's arch/arm64/include/asm/cputype.h and its 32-bit twin: Cortex-A5, A7,
# A32, A53, A35, A55, A510 and A520, and the silver cores of Kryo 2xx, 3xx and 4xx.
_LITTLE_PARTS = frozenset(
    {"0x41:0xc05", "0x41:0xc07", "0x41:0xd01", "0x41:0xd03", "0x41:0xd04", "0x41:0xd05", "0x41:0xd46"}
    | {"0x41:0xd80", "0x51:0x801", "0x51:0x803", "0x51:0x805"}
)


@dataclass(frozen=True, kw_only=True)
class Cpu:
    name: str | None
    usable: frozenset[int]
    """The cores that a payload can be pinned to, some only under load. Empty where the system cannot pin."""
    out_of_reach: frozenset[int]
    """Cores that are there, but stayed offline or are closed to us."""
    max_khz: Mapping[int, int]
    capacity: Mapping[int, int]
    """The scheduler's own rating of each core's speed."""
    parts: Mapping[int, str]
    """Each core's design, as `implementer:part`. Empty where the kernel prints one for all."""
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

    def candidates(self, core: str) -> tuple[int, ...] | Unavailable:
        """The equally fast cores to pin to, the preferred one first.

        None at all leaves it to the scheduler, which gives a busy thread a big core.
        """
        if core == "any":
            return ()
        if core == "big":
            return self._big()
        if not self.usable:
            return Unavailable(f"core {core} was asked for, and this system cannot pin a thread to a core")
        if core == "little":
            unknown = Unavailable("the cores differ, and cpufreq does not say which are the little ones")
            return self._as_fast_as(min(self._ranked(), key=self._speed)) or unknown
        number = dump.integer(core)
        if number is not None and number in self.usable:
            return (number,)
        choices = ", ".join(map(str, sorted(self.usable)))
        return Unavailable(f"core {core} is absent, offline or not allowed; the usable cores are {choices}")

    def pick(self, core: str) -> int | Unavailable | None:
        """The first of the candidates."""
        found = self.candidates(core)
        return found if isinstance(found, Unavailable) else next(iter(found), None)

    def _big(self) -> tuple[int, ...]:
        if not self.usable:
            return ()
        ranked = self._ranked()
        best = max(ranked, key=lambda number: (self._speed(number), number))
        one_cluster = len({self._speed(number) for number in ranked}) == 1
        for number in (self.usable | self.out_of_reach) - ranked:
            # A core that stayed off may be the big one. A pin would hold the thread on a lesser one.
            hidden = number not in self.max_khz and number > best and one_cluster
            if hidden or self._is_faster(number, best):
                return ()
        # Of equal cores take the last: the first serves most interrupts.
        return self._as_fast_as(best)[::-1]

    def _as_fast_as(self, core: int) -> tuple[int, ...]:
        """None if they differ in design, and nothing says which design is the faster."""
        cores = tuple(sorted(number for number in self._ranked() if self._speed(number) == self._speed(core)))
        one_design = len({self.parts.get(number) for number in cores}) == 1 and core in self.parts
        return cores if self.max_khz or self.capacity or one_design or not self.mixed else ()

    def _measures(self) -> list[Mapping[int, int]]:
        """The most telling first. A little core can have the higher clock, and still be the slower."""
        design = {number: 1 if part in _LITTLE_PARTS else 2 for number, part in self.parts.items()}
        return [self.capacity, design, self.max_khz]

    def _speed(self, core: int) -> tuple[int, ...]:
        """By the measures that are known for all the ranked cores."""
        return tuple(measure[core] for measure in self._measures() if self._ranked() <= measure.keys())

    def _is_faster(self, core: int, other: int) -> bool:
        shared = [measure for measure in self._measures() if core in measure and other in measure]
        return [measure[core] for measure in shared] > [measure[other] for measure in shared]

    def _ranked(self) -> frozenset[int]:
        return self.usable.intersection(self.max_khz) or self.usable


def read_cpu(device: Device, save_dump: SaveDump = discard_dump) -> Cpu:
    files = read_files(device, _FILES)
    if device.info.kind != "workstation" and _asleep(files):
        with closing(read_under_load(device, _FILES, len(_cores(files, _PRESENT)))) as readings:
            for reading in readings:
                files = min(reading, files, key=lambda each: len(_asleep(each))) if reading else files
                if not _asleep(files):
                    break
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


def read_cpufreq(device: Device, core: int, names: Sequence[str]) -> dict[str, str]:
    """The text of a core's readable cpufreq files, by path. An offline core is woken first."""
    paths = [cpufreq_file(core, name) for name in names]
    patterns = [_ONLINE, _PRESENT, *paths]
    files = read_files(device, patterns)
    present = _cores(files, _PRESENT)
    if device.info.kind != "workstation" and core in present and not all(map(files.get, paths)):
        with closing(read_under_load(device, patterns, len(present))) as readings:
            files = next((reading for reading in readings if core in _cores(reading, _ONLINE)), files)
    return {path: text for path in paths if (text := files.get(path))}


def _cores(files: Mapping[str, str | None], path: str) -> frozenset[int]:
    return value_or_none(parse_core_list(files.get(path))) or frozenset()


def _asleep(files: Mapping[str, str | None]) -> frozenset[int]:
    """The cores that are offline, or went so before their clock was read."""
    present = _cores(files, _PRESENT)
    online, with_clock = _cores(files, _ONLINE) or present, frozenset(parse_cpu(files).max_khz)
    return present - (online & with_clock if with_clock else online)


def parse_cpu(files: Mapping[str, str | None]) -> Cpu:
    info = value_or_none(parse_cpuinfo(files.get(_CPUINFO) or ""))
    max_khz: dict[int, int] = {}
    capacity: dict[int, int] = {}
    for path, text in files.items():
        if match := re.search(r"/cpu([0-9]{1,4})/(cpufreq/cpuinfo_max_freq|cpu_capacity)$", path):
            rated = match[2] == "cpu_capacity"
            if value := dump.integer(text) if rated else value_or_none(parse_khz(text)):
                (capacity if rated else max_khz)[int(match[1])] = value

    online = _cores(files, _ONLINE) or frozenset(info.cores if info else max_khz)
    present = _cores(files, _PRESENT) or online.union(max_khz)
    mask = re.search(r"^Cpus_allowed_list:(.*)", files.get(_STATUS) or "", re.MULTILINE)
    usable = online & (value_or_none(parse_core_list(mask[1] if mask else None)) or online)
    return Cpu(
        name=(info.hardware or info.model_name) if info else None,
        usable=usable,
        out_of_reach=present - usable,
        max_khz=max_khz,
        capacity=capacity,
        parts=dict(zip(info.cores, info.parts, strict=True))
        if info and len(info.cores) == len(info.parts)
        else {},
        mixed=info is not None and len(set(info.parts)) > 1,
    )


def cpufreq_file(core: int, name: str) -> str:
    return f"{FOLDER}/cpu{core}/cpufreq/{name}"
