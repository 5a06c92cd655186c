"""Reading files while a phone is under load. Older phones switch idle cores off, and hide their files."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing

from cryptobench.devices.device import Device
from cryptobench.sensors.gather import read_files

LONGEST_LOAD_S = 1.5
_PAUSE_S = 0.05
_MOST_LOOPS = 10
# A loop ends with its parent, and by itself in case the workstation is gone.
_LOOP = "while [ -d /proc/$$ ] && ((SECONDS < 5)); do :; done &\n"


def read_under_load(
    device: Device, patterns: Sequence[str], cores: int
) -> Generator[dict[str, str | None], None, None]:
    """Reads again and again, with a busy loop for each core, until it is closed or the time is up."""
    loops = _LOOP * min(cores, _MOST_LOOPS)
    with closing(device.start(["sh", "-c", f"{loops}wait"], {})):
        deadline_s = time.monotonic() + LONGEST_LOAD_S
        while time.monotonic() < deadline_s:
            time.sleep(_PAUSE_S)
            yield read_files(device, patterns)
