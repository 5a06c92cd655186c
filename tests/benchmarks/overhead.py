"""The share of a run on the test phone that is spent outside the payload."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from cryptobench.devices.device import Device
from cryptobench.devices.discovery import select_devices
from cryptobench.payload.provide import provide
from cryptobench.store.store import Store
from tests.benchmarks.product import COMMAND, cost_of, inside_phones
from tests.benchmarks.table import report

STUDY = """
name: overhead
benchmarks:
  - name: aead
    library: [platform, bouncycastle, boringssl]
    algorithm: [AES-128-GCM, ChaCha20-Poly1305]
    size: [1 KiB, 16 KiB]
"""


def round_trip_s(device: Device) -> float:
    """What ADB adds to a process: starting a program that does nothing, and hearing that it ended."""
    started = time.monotonic()
    channel = device.start(["true"], {})
    while channel.read_line(30) is not None:
        pass
    channel.close()
    return time.monotonic() - started


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "overhead.yaml")
        config.write_text(STUDY, encoding="utf-8")
        wall_s = cost_of([*COMMAND, "run", "--config", config, "--results", folder, "--quiet"]).wall_s
        with Store.open(Path(folder)) as store:
            processes = store.load().processes
    (device,) = select_devices((), (), print)
    adb_s = len(processes) * statistics.median(round_trip_s(device) for _ in range(21))
    outside_s = wall_s - processes["duration_s"].sum() + adb_s
    figure = f"{outside_s / wall_s:.1%} ({outside_s:.1f} of {wall_s:.0f} s, {len(processes)} processes)"
    report(
        "time outside the payload, with start-up and report", figure, "5% or less", outside_s <= 0.05 * wall_s
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure()
    else:
        provide("java", "art", print)
        provide("boringssl", "x86_64", print)
        inside_phones(1, "tests.benchmarks.overhead", "measure")
