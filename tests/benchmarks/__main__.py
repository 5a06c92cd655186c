"""`make bench`: every benchmark, or those named. It fails if one misses a target or does not finish."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tests.benchmarks.table import MISSED


def passes(command: Sequence[str]) -> bool:
    has_missed = False
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            has_missed |= line.rstrip().endswith(f"| {MISSED} |")
    return process.returncode == 0 and not has_missed


def main() -> None:
    programs = Path(__file__).parent.glob("[a-z]*.py")
    names = sys.argv[1:] or sorted(path.stem for path in programs if "__main__" in path.read_text("utf-8"))
    failed = [name for name in names if not passes([sys.executable, "-m", f"tests.benchmarks.{name}"])]
    if failed:
        sys.exit(f"Missed a target, or did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
