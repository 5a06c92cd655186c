"""Sixteen test phones against one, over real ADB. Their payloads sleep, so that two cores can host them."""

import sys
import tempfile
from pathlib import Path
from unittest import mock

from cryptobench import cli
from cryptobench.payload.job import Timing
from cryptobench.payload.provide import provide
from tests.benchmarks.product import cost_of, inside_phones
from tests.benchmarks.table import report

PHONES = 16
SLEEPING = Timing(idle_ns=2_000_000_000, samples=20, batch_ops=1)
"""As long as a Java process on a phone, and with as many samples."""
STUDY = """
name: sleeping
method: {max_time: 1s, until: precise}
benchmarks:
  - name: aead
    library: boringssl
    algorithm: [AES-128-GCM, AES-256-GCM, ChaCha20-Poly1305]
    size: [64, 256, 1 KiB, 4 KiB, 16 KiB]
"""


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "sleeping.yaml")
        config.write_text(STUDY, encoding="utf-8")
        run = [
            sys.executable,
            "-m",
            "tests.benchmarks.many_phones",
            "run",
            "--config",
            str(config),
            "--quiet",
        ]
        one = cost_of([*run, "--results", Path(folder, "one"), "--device", "127.0.0.1:6001"])
        many = cost_of([*run, "--results", Path(folder, "many")])
    ratio = many.wall_s / one.wall_s
    figure = f"{ratio:.2f} ({many.wall_s:.0f} s over {one.wall_s:.0f} s)"
    report(f"wall time of {PHONES} phones over one", figure, "1.15 or less", ratio <= 1.15)
    report(f"host memory with {PHONES} phones", f"{many.peak_mb:.0f} MB", "under 300 MB", many.peak_mb < 300)


if __name__ == "__main__":
    if sys.argv[1:2] == ["run"]:
        with mock.patch("cryptobench.runner.timings.timing_for", return_value=SLEEPING):
            cli.main()
    elif sys.argv[1:]:
        measure()
    else:
        provide("boringssl", "x86_64", print)
        inside_phones(PHONES, "tests.benchmarks.many_phones", "measure")
