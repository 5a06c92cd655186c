"""`versus` on SHA-256 of 16 KiB, on the workstation: 3% of planted work, and two copies of one build."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cryptobench.payload.commands import run_tool
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.native.recipes import mbedtls
from cryptobench.payload.native.sources import fetch
from tests.benchmarks.product import COMMAND
from tests.benchmarks.table import report

PLANTED = Path(__file__).with_name("planted")
BUDGETS_S = {"native": 30, "java": 60}
CONFIG = """
name: gate
libraries:
  native-base: {base: mbedtls, source: mbedtls, cflags: -DPLANTED_BYTES=0}
  native-copy: {base: mbedtls, source: mbedtls, cflags: -DPLANTED_BYTES=0}
  native-slower: {base: mbedtls, source: mbedtls, cflags: -DPLANTED_BYTES=512}
  java-base: {jar: planted.jar, provider: Planted}
  java-copy: {jar: planted.jar, provider: Planted}
  java-slower: {jar: planted.jar, provider: Planted$Slower}
benchmarks:
  - {name: hash, algorithm: SHA-256, size: 16 KiB}
"""


@dataclass(frozen=True)
class Trial:
    verdict: str
    ratio: float
    wall_s: float


def lay_out(folder: Path) -> None:
    (folder / "gate.yaml").write_text(CONFIG, encoding="utf-8")
    shutil.copytree(fetch(mbedtls.SOURCE, print), folder / "mbedtls")
    file = folder / "mbedtls/library/sha256.c"
    renamed = file.read_text("utf-8").replace("\nint mbedtls_sha256_update(", "\nstatic int original_update(")
    file.write_text(renamed + (PLANTED / "sha256.c").read_text("utf-8"), encoding="utf-8")

    tools, classes = jdk_home() / "bin", str(folder / "classes")
    run_tool([str(tools / "javac"), "-d", classes, str(PLANTED / "Planted.java")])
    jar = ["--create", "--file", str(folder / "planted.jar"), "-C", classes, "."]
    run_tool([str(tools / "jar"), *jar])


def trial(folder: Path, runtime: str, new: str, budget_s: float) -> Trial:
    options = ["--config=gate.yaml", "--device=host", "--threshold=1.5%", f"--budget={budget_s}s"]
    command = [*COMMAND, "versus", f"{runtime}-base", f"{runtime}-{new}", *options, "--json", "--quiet"]
    started_s = time.monotonic()
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    (duel,) = json.loads(done.stdout)
    return Trial(duel["verdict"], duel["ratio"], time.monotonic() - started_s)


def described(trials: list[Trial]) -> str:
    tally = ", ".join(f"{count} {name}" for name, count in Counter(it.verdict for it in trials).most_common())
    ratio, wall_s = (
        statistics.median(it.ratio for it in trials),
        statistics.median(it.wall_s for it in trials),
    )
    return f"{tally}; median ratio {ratio:.3f}, median {wall_s:.0f} s"


def measure(folder: Path, runtime: str) -> None:
    budget_s = BUDGETS_S[runtime]
    for new in ("slower", "copy"):
        trial(folder, runtime, new, 1)  # It builds.

    planted = [trial(folder, runtime, "slower", budget_s) for _ in range(10)]
    caught = sum(it.verdict == "slower" for it in planted)
    report(f"3% planted, {runtime}, in {budget_s} s", described(planted), "9 of 10 slower", caught >= 9)

    copies = [trial(folder, runtime, "copy", budget_s) for _ in range(20)]
    verdicts = Counter(it.verdict for it in copies)
    is_met = verdicts["same"] >= 18 and not verdicts["slower"]
    report(f"two copies, {runtime}", described(copies), "18 of 20 same, none slower", is_met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(Path(scratch))
        for each in sys.argv[1:] or BUDGETS_S:
            measure(Path(scratch), each)
