"""How long `plan` takes on the largest study, and how fast and small its refusals are."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.table import report

_REPEATS = 3
_PLAN = [sys.executable, "-c", "from cryptobench.cli import main; main()", "plan", "--config", "config.yaml"]


def _numbers(count: int) -> str:
    return str(list(range(1, count + 1)))


def _matrix(axes: str) -> str:
    return f"benchmarks:\n- {{library: openssl, algorithm: AES-GCM, {axes}}}\n"


def _small_benchmarks(count: int) -> str:
    common = f"x-b: &b {{library: openssl, algorithm: MD5, size: {_numbers(10)}}}\nbenchmarks:\n"
    return common + "".join(f"- {{<<: *b, name: b{n}}}\n" for n in range(count))


_PLANNED = {
    "100,000 cells in one matrix": _matrix(f"size: {_numbers(1000)}, aad_bytes: {_numbers(100)}"),
    "100,000 sizes": _matrix(f"size: {_numbers(100_000)}"),
    "100,000 cells in 10,000 benchmarks": _small_benchmarks(10_000),
}
_REFUSED = {
    "a config of 2 MB": "# padding\n" * 200_000,
    "10^9 cells": _matrix(f"size: {_numbers(1000)}, aad_bytes: {_numbers(1000)}, core: {_numbers(1000)}"),
    "130,000 sizes in just under 1 MB": _matrix(f"size: {_numbers(130_000)}"),
    "100,010 cells in 10,001 benchmarks": _small_benchmarks(10_001),
    "1 MB of one-letter values": f"name: [{'a,' * 499_000}]",
    "100,000 mistyped names": _matrix(f"size: 1, mode: [{', '.join(f'm{n}' for n in range(100_000))}]"),
    "aliases that explode": "x-0: &a0 [a, a]\n"
    + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)),
    "an include cycle": "include: config.yaml",
    "a size of 17 GiB": _matrix("size: 17 GiB"),
}


def _plan(folder: Path, exit_code: int) -> tuple[float, float]:
    """The seconds and peak megabytes of the whole command, start-up included."""
    start = time.perf_counter()
    with subprocess.Popen(_PLAN, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != exit_code:
        raise RuntimeError(f"plan exited with {os.waitstatus_to_exitcode(status)}, not {exit_code}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _median_run(text: str, exit_code: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "config.yaml").write_text(text, encoding="utf-8")
        return sorted(_plan(Path(folder), exit_code) for _ in range(_REPEATS))[_REPEATS // 2]


def main() -> None:
    for what, text in _PLANNED.items():
        seconds, _ = _median_run(text, 0)
        report(f"Planning {what}", f"{seconds:.2f} s", "under 5 s", seconds < 5)
    for what, text in _REFUSED.items():
        seconds, megabytes = _median_run(text, 2)
        figure = f"{seconds:.2f} s, {megabytes:.0f} MB"
        report(f"Refusing {what}", figure, "2 s, 200 MB", seconds < 2 and megabytes < 200)


if __name__ == "__main__":
    main()
