import os
import subprocess
import sys
from pathlib import Path

from tests.phone.lab import wait_for


def start_stubborn(phone, device):
    """A payload that outlives a hang-up, and its pid on the workstation."""
    [program] = device.deploy([phone.root / "system/bin/toybox"])
    channel = device.start(["sh", "-c", f"trap '' HUP; exec {program} sleep 600"], {})
    [pid] = wait_for(phone.payload_pids)
    return channel, pid


def has_ended(pid):
    return not Path(f"/proc/{pid}/exe").exists()


def run_python(code, **env):
    """Another cryptobench process, with the first phone as `device`."""
    start = "from cryptobench.devices import controls, discovery, lock\n"
    start += "device = discovery.select_devices([], [], print)[0]\n"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, "-u", "-c", start + code], env=os.environ | env, text=True, **pipes
    )
