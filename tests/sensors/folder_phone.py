"""A phone made of a folder and a local `sh`, with a clock that only `sleep` moves."""

import os
import shutil
import subprocess

import pytest

from cryptobench.devices.device import DeviceInfo, ShellResult
from cryptobench.payload.protocol import Done, Reading, Sample, Transcript

SECOND = 1_000_000_000
_TOOLS = """
id() { cat "$ROOT/id" 2>/dev/null || echo "uid=2000(shell) gid=2000(shell)"; }
dumpsys() {
  [ "$1" = -t ] && shift 2
  f="$ROOT/dumpsys $*"
  if [ -f "$f" ]; then cat "$f"; else echo "Can't find service: $1" >&2; fi
}
cmd() { cat "$ROOT/cmd $*" 2>/dev/null || { echo "Unknown get option"; return 255; }; }
"""


class Said:
    """A program that prints some lines and ends."""

    exit_code = 0

    def __init__(self, *lines):
        self.lines, self.heard = list(lines), []

    def write(self, text):
        self.heard.append(text)

    def read_line(self, timeout_s):
        if not timeout_s and self.lines:
            raise TimeoutError
        return self.lines.pop(0) if self.lines else None

    def close(self):
        self.lines = []


class FolderPhone:
    def __init__(self, root, kind="phone", sdk=33):
        if not shutil.which("sh"):
            pytest.skip("needs a POSIX shell")
        self.root = root
        self.info = DeviceInfo(
            serial="S1", device_id="S1", kind=kind, model="Model", fingerprint="f", sdk=sdk
        )
        self.trips = []
        self.now_s = 0.0
        self.warnings = []
        self.kept = {}
        self.as_time_passes = lambda now_s: None

    def write(self, path, value):
        file = self.root / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(value if isinstance(value, str) else f"{value}\n", encoding="utf-8")

    def zone(self, number, name, value):
        self.write(f"sys/class/thermal/thermal_zone{number}/type", f"{name}\n")
        self.write(f"sys/class/thermal/thermal_zone{number}/temp", value)

    def clock_files(self, core, **khz):
        for name, value in khz.items():
            self.write(f"sys/devices/system/cpu/cpu{core}/cpufreq/{name}_freq", value)

    def supply(self, folder="battery", **files):
        for name, value in files.items():
            self.write(f"sys/class/power_supply/{folder}/{name}", f"{value}\n")

    def sleep(self, seconds):
        self.now_s += seconds
        self.as_time_passes(self.now_s)

    def run(self, argv, timeout_s=30):
        if argv[0] == "getprop":
            return ShellResult(0, "\n")
        if argv == ["dumpsys", "power"]:
            return ShellResult(0, "mWakefulness=Awake\n")
        assert argv[:2] == ["sh", "-c"]
        self.trips.append((self.now_s, argv[2]))
        script = _TOOLS + argv[2].replace("</sys/", '<"$ROOT"/sys/')
        done = subprocess.run(
            ["sh", "-c", script],
            env=os.environ | {"ROOT": str(self.root)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        return ShellResult(done.returncode, done.stdout)

    def start(self, argv, env):
        """Load wakes none of its cores, and it has no Perfetto."""
        return Said("sh: perfetto: not found")

    def read_files(self, patterns):
        self.trips.append((self.now_s, " ".join(patterns)))
        files = [file for pattern in patterns for file in sorted(self.root.glob(pattern.lstrip("/")))]
        # A folder in a file's place stands for one that the shell may not read.
        return {
            f"/{file.relative_to(self.root)}": file.read_text(encoding="utf-8") if file.is_file() else None
            for file in files
        }


def transcript(*, seconds=4, start_s=10, busy=1.0, slept_ns=0, rounds=(), every_s=1.0, first_s=None):
    """One measured sample. Each round is what the sampler read from each watched file."""
    wall_ns = round(seconds * SECOND)
    sample = Sample("measure", start_s * SECOND, 1000, wall_ns, round(busy * wall_ns), 0)
    first_s = start_s if first_s is None else first_s
    readings = [
        Reading(
            round((first_s + number * every_s) * SECOND) + index, index, None if text is None else str(text)
        )
        for number, texts in enumerate(rounds)
        for index, text in enumerate(texts)
    ]
    return Transcript(samples=[sample], readings=readings, end=Done(None, slept_ns))
