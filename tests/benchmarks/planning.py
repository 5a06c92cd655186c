"""How long `plan` takes on the largest study, and how fast and small its refusals are."""

import tempfile
from dataclasses import astuple
from pathlib import Path

from tests.benchmarks.product import COMMAND, Cost, cost_of
from tests.benchmarks.table import report

_REPEATS = 3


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


def _median_run(text: str, exit_code: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "config.yaml"
        config.write_text(text, encoding="utf-8")
        plan = [*COMMAND, "plan", "--config", str(config), "--results", folder]
        costs = [cost_of(plan, exit_code) for _ in range(_REPEATS)]
    return sorted(costs, key=lambda cost: cost.wall_s)[_REPEATS // 2]


def main() -> None:
    for what, text in _PLANNED.items():
        seconds = _median_run(text, 0).wall_s
        report(f"Planning {what}", f"{seconds:.2f} s", "under 5 s", seconds < 5)
    for what, text in _REFUSED.items():
        seconds, megabytes = astuple(_median_run(text, 2))
        figure = f"{seconds:.2f} s, {megabytes:.0f} MB"
        report(f"Refusing {what}", figure, "2 s, 200 MB", seconds < 2 and megabytes < 200)


if __name__ == "__main__":
    main()
