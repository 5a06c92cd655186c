"""A file from `cryptobench doctor --save`, as a profile of the test phone.

`recording.py FILE` prints the folders of /sys that the phone denies. `recording.py FILE ROOT` makes the test
phone at ROOT answer as the file's first phone did. It needs only Python's own library.
"""

import re
import shutil
import sys
from pathlib import Path

_KEPT_PROPERTIES = ("ro.product.cpu.", "ro.zygote", "sys.boot_completed")
"""The test phone's CPU stays what it is."""
_CLASSES = ("class/thermal", "class/power_supply")
_STATUSES = {"2": "Charging", "3": "Discharging", "4": "Not charging", "5": "Full"}
# The file is a stranger's, and the test phone is laid out as root.
_SYSFS_FILE = re.compile(r"/sys/class/(thermal|power_supply)/\w[\w.:@-]*/\w+")


class Recording:
    def __init__(self, path):
        text = Path(path).read_text(encoding="utf-8-sig")
        self.findings, *parts = re.split(r"^===== phone (\d+): (.+) =====\n", text, flags=re.MULTILINE)
        dumps = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        self.dumps = {name: dump.rstrip("\n") + "\n" for number, name, dump in dumps if number == "1"}
        if "getprop" not in self.dumps:
            sys.exit(f"{path} has no phone: it must come from `cryptobench doctor --save`")

    def files(self, name):
        """A dump of `path: text` lines. A file that the shell could not read has no text."""
        return dict(re.findall(r"^(/\S+): ?(.*)$", self.dumps.get(name, ""), re.MULTILINE))

    def denied(self):
        readable = [path for path, text in self.files("sysfs").items() if text]
        return [name for name in _CLASSES if not any(path.startswith(f"/sys/{name}/") for path in readable)]

    def apply(self, root):
        state = root / "data/phone"
        self._properties(state / "getprop")
        self._battery(root / "sys/class/power_supply")
        self._sysfs(root)
        self._rails(state)
        for service in ("thermalservice", "powerstats"):
            if dump := self.dumps.get(f"dumpsys {service}"):
                _write(state / f"dumpsys.{service}", dump)
            else:
                _write(state / f"absent.{service}", "")
        if dump := self.dumps.get("dumpsys battery"):
            _write(state / "dumpsys.true-battery", dump)
        if capacity := re.search(r",pws,(\d+)", self.dumps.get("dumpsys batterystats -c", "")):
            _write(state / "capacity", capacity[1])
        _write(
            state / "modules",
            "\n".join(re.findall(r"^\w+ \d+$", self.dumps.get("modules", ""), re.MULTILINE)),
        )
        self._jit(state)

    def _properties(self, file):
        def listed(text):
            return dict(re.findall(r"^\[(\S+)\]: \[(.*)\]$", text, re.MULTILINE))

        theirs = {
            k: v for k, v in listed(self.dumps["getprop"]).items() if not k.startswith(_KEPT_PROPERTIES)
        }
        # The services do arithmetic on this one.
        theirs["ro.build.version.sdk"] = int(theirs["ro.build.version.sdk"])
        merged = listed(file.read_text(encoding="utf-8")) | theirs
        _write(file, "\n".join(f"[{name}]: [{value}]" for name, value in merged.items()))

    def _battery(self, supplies):
        """The hardware behind the dump, for a faked unplugging to start from."""
        own = self.dumps.get("dumpsys battery", "").rpartition("Current Battery Service state")[2]
        said = dict(reversed(re.findall(r"^ *([\w ]+): (-?\d+)$", own, re.MULTILINE)))
        values = {
            "battery/capacity": said.get("level"),
            "battery/temp": said.get("temperature"),
            "battery/charge_counter": said.get("Charge counter"),
            "battery/voltage_now": said.get("voltage") and 1000 * int(said["voltage"]),
            "battery/status": _STATUSES.get(said.get("status")),
            "usb/online": int("powered: true" in own),
        }
        for name, value in values.items():
            if value is not None:
                _write(supplies / name, value)

    def _sysfs(self, root):
        if "class/thermal" not in self.denied():
            for zone in root.glob("sys/class/thermal/*"):
                shutil.rmtree(zone)
        for path, text in self.files("sysfs").items():
            file = root / path.lstrip("/")
            # The services read these two themselves.
            if _SYSFS_FILE.fullmatch(path) and text and not path.endswith(("battery/status", "usb/online")):
                _write(file, re.sub(r"[^\w .:+-]", "", text))

    def _rails(self, state):
        """Only the names are recorded. The first rail of the CPU gets the test phone's usual draw."""
        monitors = "".join(dump for name, dump in self.dumps.items() if name.endswith("energy_value"))
        names = re.findall(r"^\S+$", self.dumps.get("rails", ""), re.MULTILINE) or re.findall(
            r"\[(\S+)\]", monitors
        )
        busy = next((name for name in names if "CPU" in name), None)
        if names:
            _write(
                state / "rails",
                "\n".join(f"{name} Subsystem 0.05 {1.386 * (name == busy)}" for name in names),
            )

    def _jit(self, state):
        """The imitated fault that gives what the probe saw."""
        tries = re.findall(
            r"^asked (\d+): own (-?\d+), system (-?\d+)$", self.dumps.get("jit", ""), re.MULTILINE
        )
        if tries:
            asked, own, system = map(int, tries[-1])
            if own < 0:
                _write(state / "jit", "off")
            elif len(tries) > 1:
                _write(state / "jit", "android-11")
            elif own > asked:
                _write(state / "jit", "android-12")
            elif not 0 <= system <= own:
                _write(state / "jit", "android-14" if 0 < system < 4_000_000 else "android-13")


def _write(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(str(value).removesuffix("\n") + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        print(*Recording(sys.argv[1]).denied())
    else:
        Recording(sys.argv[1]).apply(Path(sys.argv[2]))
