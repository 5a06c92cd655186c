"""Perfetto's command with the data source `android.power`, on Perfetto's own schema.

After src/perfetto_cmd/perfetto_cmd.cc and src/traced/probes/power/android_power_data_source.cc. Each line of
/data/phone/rails is a rail: its name, its subsystem, its watts at rest, and its watts for each busy core.
"""

import argparse
import contextlib
import os
import signal
import sys
import threading
import time
from pathlib import Path

from google.protobuf import text_format
from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace, TraceConfig

FOLDER = "/data/misc/perfetto-traces"
RAILS = Path("/data/phone/rails")
SLEPT_NS = 3 * 3600 * 10**9
"""The boot clock runs on while a phone sleeps, so on any real one it is far ahead of the monotonic clock."""
MONOTONIC, BOOTTIME = 3, 6


class BusyTime:
    """The CPU time of the phone's processes, from the kernel's own count."""

    def __init__(self):
        self._by_thread_ns = {}

    def seconds(self):
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError, IndexError):
                if (process / "comm").read_text().strip() not in ("scheduler", "python3"):
                    for thread in (process / "task").iterdir():
                        self._by_thread_ns[thread.name] = int((thread / "schedstat").read_text().split()[0])
        return sum(self._by_thread_ns.values()) / 1e9


def record(config, stopping):
    trace = Trace()
    now_ns = time.monotonic_ns()
    snapshot = trace.packet.add().clock_snapshot
    snapshot.clocks.add(clock_id=BOOTTIME, timestamp=now_ns + SLEPT_NS)
    snapshot.clocks.add(clock_id=MONOTONIC, timestamp=now_ns)

    sources = [
        it.config.android_power_config for it in config.data_sources if it.config.name == "android.power"
    ]
    rails = [line.split() for line in RAILS.read_text().splitlines()] if RAILS.exists() else []
    if not (sources and sources[0].collect_power_rails):
        rails = []
    poll_s = max(sources[0].battery_poll_ms or 1000, 100) / 1000 if sources else 1
    end_s = time.monotonic() + (config.duration_ms / 1000 or float("inf"))
    busy = BusyTime()
    while time.monotonic() < end_s:
        busy_s, now_ns = busy.seconds(), time.monotonic_ns() + SLEPT_NS
        is_first = len(trace.packet) == 1
        packet = trace.packet.add(timestamp=now_ns).power_rails
        for index, (name, subsystem, rest_w, busy_w) in enumerate(rails):
            if is_first:
                packet.rail_descriptor.add(index=index, rail_name=name, subsys_name=subsystem)
            energy_j = float(rest_w) * now_ns / 1e9 + float(busy_w) * busy_s
            packet.energy_data.add(index=index, timestamp_ms=now_ns // 10**6, energy=round(energy_j * 1e6))
        if stopping.wait(poll_s):
            break
    return trace


def main():
    parser = argparse.ArgumentParser(prog="perfetto")
    parser.add_argument("-d", "--background", action="store_true")
    parser.add_argument("--txt", action="store_true")
    parser.add_argument("-c", "--config", required=True)
    parser.add_argument("-o", "--out", required=True)
    options = parser.parse_args()

    text = sys.stdin.buffer.read() if options.config == "-" else Path(options.config).read_bytes()
    try:
        config = text_format.Parse(text, TraceConfig()) if options.txt else TraceConfig.FromString(text)
    except Exception as error:
        sys.exit(f"{error}\nperfetto_cmd.cc: The trace config is invalid, bailing out.")
    if not config.buffers:
        sys.exit("perfetto_cmd.cc: Service error: the config has no buffers")
    # sepolicy's perfetto.te lets it write nowhere else.
    if str(Path(options.out).parent) != FOLDER:
        sys.exit(f"perfetto_cmd.cc: Failed to open {options.out} (errno: 13, Permission denied)")

    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    with Path(options.out).open("wb") as output:
        if options.background:
            if pid := os.fork():
                print(pid, flush=True)
                os._exit(0)
            os.setsid()
            for descriptor in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        output.write(record(config, stopping).SerializeToString())


main()
