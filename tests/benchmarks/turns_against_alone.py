"""A cell's absolute time in turns with three rivals, over its time alone, on the workstation.

Other guests of a virtual machine slow a process by up to half, and never speed it up. So an undisturbed
time is the lower quartile of the processes' values. The median of neighbouring pairs stands beside it.
"""

import functools
import statistics

from cryptobench.devices.host import Workstation
from cryptobench.study.cell import Cell
from tests.benchmarks.pairs import interleave, median_ratio
from tests.benchmarks.processes import Bench, gcm, value_ns
from tests.benchmarks.table import report

TOLERANCE = 0.02
PAIRS = 24
CELLS = (gcm("boringssl", 64), gcm("boringssl", 16 << 10), gcm("boringssl", 1 << 20), gcm("sunjce", 16 << 10))
RIVALS = ("openssl", "mbedtls", "cryptopp")


def alone_ns(bench: Bench, cell: Cell) -> float:
    return value_ns(bench.alone(cell))


def in_turns_ns(bench: Bench, cell: Cell) -> float:
    cells = [*(gcm(rival, cell.size_bytes) for rival in RIVALS), cell]
    return value_ns(bench.in_turns([(each, bench.job(each, in_turns=True)) for each in cells])[-1])


def main() -> None:
    bench = Bench(Workstation())
    for cell in CELLS:
        in_turns, alone = (functools.partial(way, bench, cell) for way in (in_turns_ns, alone_ns))
        pairs = interleave(in_turns, alone, PAIRS)
        turns_ns, own_ns = (statistics.quantiles(values, n=4)[0] for values in zip(*pairs, strict=True))
        report(
            f"time in turns over alone: {cell}",
            f"{turns_ns / own_ns:.3f} undisturbed; median {median_ratio(pairs)[1]}",
            f"within {TOLERANCE:.0%}",
            abs(turns_ns / own_ns - 1) <= TOLERANCE,
        )
    bench.device.clean_up()


if __name__ == "__main__":
    main()
