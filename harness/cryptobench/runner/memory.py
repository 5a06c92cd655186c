"""How many rivals a device can hold at once."""

import re
from collections.abc import Callable, Sequence

from cryptobench.devices.device import Device
from cryptobench.runner.pace import Pace
from cryptobench.runner.schedule import FitTogether
from cryptobench.runner.task import Task
from cryptobench.sensors.gather import read_files

_MEMINFO = "/proc/meminfo"
_UNKNOWN_BYTES = 1 << 30
_COPIES_OF_A_MESSAGE = 6
"""A pool of two, each with its input and output, and what the library or the page cache holds."""


def memory_rule(device: Device, pace: Callable[[Task], Pace]) -> FitTogether:
    # Past half of what is free, Android starts ending processes.
    spare_bytes = _free_bytes(read_files(device, [_MEMINFO]).get(_MEMINFO) or "") // 2

    def needed_bytes(task: Task) -> int:
        guess = pace(task).idle_bytes + _COPIES_OF_A_MESSAGE * (task.cell.size_bytes or 0)
        guess += task.cell.memory_bytes or 0
        return max([guess, *(process.peak_rss_bytes or 0 for process in task.verified)])

    def fit_together(tasks: Sequence[Task]) -> bool:
        return sum(map(needed_bytes, tasks)) <= spare_bytes

    return fit_together


def _free_bytes(meminfo: str) -> int:
    kib = {name: int(value) for name, value in re.findall(r"^(\w+): +(\d+) kB", meminfo, re.MULTILINE)}
    # Linux before 3.14 has no MemAvailable.
    free_kib = kib.get("MemAvailable") or kib.get("MemFree", 0) + kib.get("Cached", 0)
    return free_kib * 1024 or _UNKNOWN_BYTES
