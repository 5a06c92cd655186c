"""A cold `make demo` against the last release: a new clone each, with no cache of any tool."""

import os
import resource
import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.product import cost_of
from tests.benchmarks.table import report

RELEASE = "63b9334"


def cold_demo(commit: str) -> tuple[float, float]:
    """Its wall time and its CPU time."""
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(["git", "archive", "--prefix=clone/", "--output", f"{home}/c.tar", commit], check=True)
        subprocess.run(["tar", "-xf", f"{home}/c.tar", "-C", home], check=True)
        settings = (
            f"XDG_CACHE_HOME={home}/cache",
            f"CRYPTOBENCH_CACHE={home}/cache/cryptobench",
            f"CARGO_HOME={home}/cargo",
            f"MAVEN_OPTS={os.environ.get('MAVEN_OPTS', '')} -Dmaven.repo.local={home}/maven",
        )
        before_s = _children_cpu_s()
        cost = cost_of(["env", *settings, "make", "-C", Path(home, "clone"), "demo"])
        return cost.wall_s, _children_cpu_s() - before_s


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    (old_s, old_cpu_s), (new_s, new_cpu_s) = cold_demo(RELEASE), cold_demo("HEAD")
    figure = f"{new_s:.0f} s against {old_s:.0f} s; CPU time {new_cpu_s:.0f} s against {old_cpu_s:.0f} s"
    report("A cold `make demo`", figure, "Half the time", new_s <= old_s / 2)


if __name__ == "__main__":
    main()
