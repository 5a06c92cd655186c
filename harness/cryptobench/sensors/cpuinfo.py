"""`/proc/cpuinfo`, and the kernel's lists of cores and clock rates."""

import re
from dataclasses import dataclass

from cryptobench.sensors import dump
from cryptobench.sensors.unavailable import Unavailable

_MOST_CORES = 8192


@dataclass(frozen=True, kw_only=True)
class CpuInfo:
    cores: tuple[int, ...]
    """Only those that were online."""
    parts: tuple[str, ...]
    """`implementer:part` for each block. Old kernels print one block for all cores."""
    hardware: str | None
    model_name: str | None
    features: frozenset[str] | Unavailable
    """The architecture is no guide: some ARMv7 phones have AES instructions, some ARMv8 ones do not."""


def parse_cpuinfo(text: str) -> CpuInfo | Unavailable:
    values: dict[str, list[str]] = {}
    for line in dump.lines(text):
        key, _, value = line.partition(":")
        if value.strip():
            values.setdefault(key.strip(), []).append(value.strip())
    # The capital `Processor` is a heading, not a core.
    cores = {
        core for core in map(dump.integer, values.get("processor", ())) if core is not None and core >= 0
    }
    lists = [frozenset(line.split()) for line in values.get("Features", values.get("flags", []))]
    if not cores and not lists:
        return dump.unrecognised("/proc/cpuinfo", text)
    parts = zip(values.get("CPU implementer", ()), values.get("CPU part", ()), strict=False)
    return CpuInfo(
        cores=tuple(sorted(cores)),
        parts=tuple(f"{implementer}:{part}" for implementer, part in parts),
        hardware=next(iter(values.get("Hardware", ())), None),
        model_name=next(iter(values.get("model name", ())), None),
        features=lists[0] if lists else Unavailable("/proc/cpuinfo lists no features"),
    )


def parse_core_list(text: str | None) -> frozenset[int] | Unavailable:
    """Such as `0-3,6`."""
    cores: set[int] = set()
    for part in (text or "").strip().split(","):
        match = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not match or not int(match[1]) <= int(match[2] or match[1]) < _MOST_CORES:
            return Unavailable("the kernel gives no list of cores")
        cores.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return frozenset(cores)


def parse_khz(text: str | None) -> int | Unavailable:
    """A cpufreq file. One whose core is offline or asleep holds `<unknown>` or 0."""
    khz = dump.integer(text)
    return khz if khz is not None and 10_000 <= khz <= 10_000_000 else Unavailable("cpufreq gives no clock")
