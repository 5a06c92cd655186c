"""One test phone, as a test sees it: its files, its sensors and its faults."""

import contextlib
import os
import re
import signal
import threading
import time
from pathlib import Path

SHELL_UID = 2000
_BATTERY = "sys/class/power_supply/battery"
_DIE_LIMIT_C = 60
"""Where msm_thermal starts to cap the clock: `qcom,limit-temp` in the device tree."""


class LabPhone:
    def __init__(self, lab, number):
        self._lab = lab
        self.serial = f"127.0.0.1:{6000 + number}"
        self.device_id = f"TEST000{number}"
        self.server = lab.server
        self.root = lab.folder / str(number)
        # A small disk is mounted only in the lab's own view of the files.
        self.tmp = Path(f"/proc/{lab.pid}/root{self.root}/data/local/tmp")
        self._state = self.root / "data/phone"

    def device(self):
        from cryptobench.devices.adb_server import Transport, parse_server
        from cryptobench.devices.phone import Phone

        return Phone(parse_server(self.server), Transport(self.serial))

    def shell(self, script):
        return self._lab.adb("-P", self.server.rpartition(":")[2], "-s", self.serial, "shell", script)

    def write(self, path, value):
        """Replace a file of the phone in one step, so that no reader sees half of it."""
        file = self.root / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{file.name}.{threading.get_ident()}")
        draft.write_text(str(value).removesuffix("\n") + "\n", encoding="utf-8")
        if file.exists():
            draft.chmod(file.stat().st_mode)
        os.chown(draft, SHELL_UID, SHELL_UID)
        draft.replace(file)

    # Sensors and services

    def set_temperature(self, cpu_c=None, skin_c=None, status=None):
        for zone, degrees in enumerate((cpu_c, skin_c)):
            if degrees is not None:
                self.write(f"sys/class/thermal/thermal_zone{zone}/temp", round(degrees * 1000))
        if status is not None:
            self.write("data/phone/thermal-status", status)
        if cpu_c is not None and self._lab.profile == "old":
            self.set_clock(1_200_000 if cpu_c >= _DIE_LIMIT_C else 10_000_000)

    def set_battery(self, level=None, temp_c=None, plugged=None, current_now=None, voltage_mv=None):
        values = {
            "capacity": level,
            "temp": None if temp_c is None else round(temp_c * 10),
            "status": {None: None, True: "Charging", False: "Discharging"}[plugged],
            "../usb/online": None if plugged is None else int(plugged),
            "current_now": current_now,
            "voltage_now": None if voltage_mv is None else round(voltage_mv * 1000),
        }
        for name, value in values.items():
            if value is not None:
                self.write(f"{_BATTERY}/{name}", value)

    def set_earlier_charge(self, mah):
        """What batterystats has charged the shell since the battery was last full."""
        self.write("data/phone/earlier-charge", round(mah * 10_000))

    def set_clock(self, max_khz):
        """Cap every core, as a phone does when it throttles."""
        for folder in self.root.glob("sys/devices/system/cpu/cpufreq/policy*"):
            khz = min(max_khz, int((folder / "cpuinfo_max_freq").read_text(encoding="utf-8")))
            for name in ("scaling_max_freq", "scaling_cur_freq"):
                self.write(str((folder / name).relative_to(self.root)), khz)

    def start_rails(self, power_w):
        """A power monitor whose CPU rail draws `power_w`: a number, or a function that gives one."""

        def meter():
            energy_uws, last = 0.0, time.monotonic()
            while not self._lab.closing.is_set():
                now = time.monotonic()
                energy_uws += (power_w() if callable(power_w) else power_w) * (now - last) * 1e6
                last, ms = now, round(now * 1000)
                text = f"t={ms}\nCH0(T={ms})[S2M_VDD_CPUCL2], {round(energy_uws)}"
                self.write("sys/bus/iio/devices/iio:device0/energy_value", text)
                self._lab.closing.wait(0.02)

        self._lab.in_background(meter)

    def properties(self):
        text = (self._state / "getprop").read_text(encoding="utf-8")
        return dict(re.findall(r"\[(.*?)\]: \[(.*)\]", text))

    def set_properties(self, properties):
        """None removes a property."""
        merged = self.properties() | properties
        lines = [f"[{name}]: [{value}]" for name, value in merged.items() if value is not None]
        self.write("data/phone/getprop", "\n".join(lines))

    def replay(self, service, text):
        self.write(f"data/phone/dumpsys.{service}", text)

    def remove_service(self, service):
        self.write(f"data/phone/absent.{service}", "")

    def remove_tools(self, *names):
        for name in names:
            (self.root / "system/bin" / name).unlink()

    def deny_sensors(self):
        """Keep the shell out of /sys/class, as many vendors do. The services still read it."""
        (self.root / "sys/class").chmod(0o700)

    def refuse(self, call):
        """Deny each call of the framework that holds this text."""
        self.write("data/phone/refuse", call)

    def refuse_pins(self):
        """Make every sched_setaffinity fail with EINVAL, under load too."""
        self.write("data/phone/refuse-pins", "")

    def refuse_wake_locks(self):
        self.write("data/phone/refuse-wake-locks", "")

    def set_rails(self, **rails):
        """What Perfetto shows: for each rail, its watts at rest, and for each busy core."""
        lines = [f"{name} Subsystem {rest_w} {busy_w}" for name, (rest_w, busy_w) in rails.items()]
        self.write("data/phone/rails", "\n".join(lines))

    def set_keystore(self, *quirks):
        """Any of denied, no-strongbox, software, sha1-masks, one-key, wrong-output and stalls."""
        for file in self._state.glob("keystore.*"):
            file.unlink()
        for quirk in quirks:
            self.write(f"data/phone/keystore.{quirk}", "")

    def key_aliases(self):
        return sorted(file.name for file in self._state.glob("keys/*"))

    def make_noisy(self):
        """Make every tool of the framework print a linker's warning first."""
        self.write("data/phone/noisy", "")

    def allow_security_settings(self):
        """Turn on Xiaomi's "USB debugging (Security settings)"."""
        self.set_properties({"persist.security.adbinput": 1})

    def break_runtime(self, reason):
        """Make app_process abort at start-up, with the reason in the log alone."""
        self.write("data/phone/runtime-fault", reason)

    def set_jit(self, fault):
        """One of android-11, android-12, android-13, android-14 and off."""
        self.write("data/phone/jit", fault)

    def set_modules(self, **versions):
        self.write("data/phone/modules", "\n".join(f"{name} {version}" for name, version in versions.items()))

    def set_compile_time(self, seconds):
        """How long Android 5 and 6 take over a jar that is not in their cache."""
        self.write("data/phone/dex2oat-seconds", seconds)

    def vm_options(self):
        """What the last app_process gave its VM, in order. Of two alike, the later wins."""
        return (self._state / "vm-options").read_text(encoding="utf-8").split()

    def pause_after(self, call):
        """Make the next call that holds this text hang once it has acted. Gives a test of whether it has."""
        (self._state / "paused").unlink(missing_ok=True)
        self.write("data/phone/pause-after", call)
        return (self._state / "paused").exists

    def state(self):
        """All that a run may change, and must put back."""
        patterns = ("setting.*", "screen", "radios", "fixed-performance", "battery-overridden")
        patterns += ("battery-history", "no-auto-reset")
        files = (file for pattern in patterns for file in self._state.glob(pattern))
        state = {file.name: file.read_text(encoding="utf-8").strip() for file in files}
        return state | {"perf_harden": self.properties().get("security.perf_harden")}

    def calls(self):
        file = self._state / "calls"
        return file.read_text(encoding="utf-8").splitlines() if file.exists() else []

    # Processes and faults

    def payload_pids(self):
        """The running payloads, by the pids that they have on the workstation."""
        programs = {pid: _program(pid) for pid in self._pids()}
        ours = [
            pid for pid, path in programs.items() if re.search(r"/data/local/tmp/|/(java|launcher)$", path)
        ]
        return [pid for pid in ours if not re.search(r"cryptobench\.power|JitProbe", _command_line(pid))]

    def power_leftovers(self):
        """The wake lock's and the gauge's processes, tracing sessions, and traces."""
        lines = [_command_line(pid) for pid in self._pids()]
        running = [line for line in lines if re.search(r"\0cryptobench\.power|/traced\.py", line)]
        return running + [file.name for file in (self.root / "data/misc/perfetto-traces").iterdir()]

    def holds_wake_lock(self):
        return "PARTIAL_WAKE_LOCK" in self.shell("dumpsys power")

    def kill_adbd(self, children=True):
        """adbd comes back by itself. As on most phones, the shell's processes end with it."""
        marker = self._state / "keep-children"
        marker.unlink(missing_ok=True) if children else marker.touch()
        self._signal_adbd(signal.SIGKILL)

    def unplug(self):
        (self._state / "unplugged").touch()
        self.kill_adbd()

    def plug(self):
        (self._state / "unplugged").unlink()

    def reboot(self):
        self.unplug()
        (self._state / "battery-overridden").unlink(missing_ok=True)
        (self._state / "no-auto-reset").unlink(missing_ok=True)
        self.write("data/phone/fixed-performance", "false")
        self.write("data/phone/screen", "Awake")
        self.plug()

    def freeze(self):
        """The phone stays attached, and answers nothing."""
        self._signal_adbd(signal.SIGSTOP)

    def thaw(self):
        self._signal_adbd(signal.SIGCONT)

    def fill_disk(self, leave_bytes=0):
        free = os.statvfs(self.tmp)
        assert free.f_blocks * free.f_frsize <= 1 << 30, 'ask for a small disk: phones(disk="16m")'
        with (self.tmp / "ballast").open("ab") as ballast:
            ballast.write(bytes(max(free.f_bavail * free.f_frsize - leave_bytes, 0)))

    def free_disk(self):
        (self.tmp / "ballast").unlink()

    def _signal_adbd(self, number):
        for pid in self._pids():
            if _program(pid).endswith("/adbd"):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, number)

    def _pids(self):
        for pid in self._lab.pids():
            with contextlib.suppress(OSError):
                if self._state.samefile(f"/proc/{pid}/root/data/phone"):
                    yield pid


def _command_line(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _program(pid):
    try:
        return str(Path(f"/proc/{pid}/exe").readlink())
    except OSError:
        return ""
