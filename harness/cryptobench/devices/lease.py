"""A run's lease on a phone, kept by a shell on the phone that ends with the run's ADB connection.

Each contender first leaves a file that names its shell, and then looks for the live shell of another.
So two can never both win, and a dead run's file means nothing.
"""

import contextlib
import random
import threading
import time

from cryptobench.devices.deployment import WORK_DIR
from cryptobench.devices.device import InUseError
from cryptobench.devices.link import ROOT, Link, quote
from cryptobench.devices.phone_process import END_STARTED, PhoneChannel
from cryptobench.errors import DeviceLostError

HEARTBEAT_S = 30.0
EXPIRY_S = 180
"""A workstation that loses power or its network never hangs up, so its silence ends the lease, and with it
the run's wake lock and other processes."""

_ANSWER_TIMEOUT_S = 25
_LEASES = f"{ROOT}/claims"
_SCRIPT = f"""
mine={_LEASES}/$pid.$born.$owner
{{ mkdir -p {_LEASES}; print -r -- "$holder" >$mine; }} 2>/dev/null
for lease in {_LEASES}/*.*.*; do
  [ -e "$lease" -a "$lease" != $mine ] || continue
  name=${{lease##*/}}; IFS=.; set -- $name; IFS=' '
  if lives $1 $2; then
    if [ $3 != $owner ]; then read -r holder <"$lease"; rm -f $mine; print -r -- "taken $holder"; exit; fi
    kill -9 $1
  fi
  rm -f "$lease"
done{END_STARTED}rm -rf {WORK_DIR}
echo held; while read -t $expiry -r beat; do :; done{END_STARTED}"""


class Lease:
    def __init__(self, link: Link, owner: str, holder: str) -> None:
        """An earlier lease with the same `owner` is known to be dead, even if its shell lives."""
        self._link = link
        self._script = f"owner={quote(owner)}; holder={quote(holder)}; expiry={EXPIRY_S}{_SCRIPT}"
        self._shell: PhoneChannel | None = None
        self._heart: threading.Thread | None = None

    def take(self) -> None:
        """Also ends the processes, and removes the files, that an earlier holder left."""
        self.release()
        try:
            self._shell = self._contend()
        except InUseError:
            # Two that come together both give way, and adbd keeps a dead run's shell for a second.
            time.sleep(random.uniform(1.3, 1.7))
            self._shell = self._contend()
        self._heart = threading.Thread(target=_beat, args=(self._shell,), daemon=True)
        self._heart.start()

    def check(self) -> None:
        """A phone can drop, reboot and return between two calls. Its lease does not."""
        if not (self._heart and self._heart.is_alive()):
            raise DeviceLostError(f"{self._link.label}: lost: its connection was broken.")

    def release(self) -> None:
        if self._shell:
            self._shell.close()
        self._shell = self._heart = None

    def _contend(self) -> PhoneChannel:
        with contextlib.ExitStack() as failing:
            shell = PhoneChannel(self._link, self._script, "being leased", _ANSWER_TIMEOUT_S)
            failing.callback(shell.close)
            with contextlib.suppress(TimeoutError):
                while (line := shell.read_line(_ANSWER_TIMEOUT_S)) is not None:
                    if line == "held":
                        failing.pop_all()
                        return shell
                    if line.startswith("taken "):
                        raise InUseError(self._link.label, line.removeprefix("taken "))
        raise DeviceLostError(f"{self._link.label}: lost while being leased: no answer in time.")


def _beat(shell: PhoneChannel) -> None:
    with contextlib.suppress(DeviceLostError):
        while True:
            try:
                if shell.read_line(HEARTBEAT_S) is None:
                    return
            except TimeoutError:
                shell.write("\n")
