"""Running the `cryptobench` command for a benchmark."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

COMMAND = (sys.executable, "-m", "cryptobench")
WITH_PHONES = Path(__file__).resolve().parents[1] / "phone/with-phones"
_RSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    wall_s: float
    peak_mb: float


def cost_of(command: Sequence[str | Path], exit_code: int = 0) -> Cost:
    """Start-up included. A command that is expected to refuse does so unheard."""
    started = time.monotonic()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if exit_code else None
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_code:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.monotonic() - started, usage.ru_maxrss * _RSS_UNIT_BYTES / 1e6)


@contextlib.contextmanager
def released(commit: str) -> Iterator[list[str]]:
    """The command of an earlier release, from this checkout's history."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "--output", f"{folder}/release.tar", commit], check=True)
        subprocess.run(["tar", "-xf", f"{folder}/release.tar", "-C", folder], check=True)
        yield ["env", f"PYTHONPATH={folder}/harness", *COMMAND]


def inside_phones(count: int, module: str, argument: str) -> None:
    """Run a benchmark's module again, with test phones attached."""
    subprocess.run([WITH_PHONES, str(count), sys.executable, "-m", module, argument], check=True)
