"""A run's claim on a phone, kept by a shell on the phone that ends with the run's ADB connection.

Each contender first leaves a file that names its shell, and then looks for the live shell of another.
So two can never both win, and a dead run's file means nothing.
"""

import contextlib
import random
import threading
import time
from collections.abc import Iterator

from cryptobench.devices.device import Device, InUseError
from cryptobench.devices.link import ROOT, quote
from cryptobench.devices.phone import Phone
from cryptobench.devices.phone_process import END_STARTED, PhoneChannel
from cryptobench.errors import CryptobenchError, DeviceLostError

HEARTBEAT_S = 30
EXPIRY_S = 180
"""A workstation that loses power or its network never hangs up, so its silence ends the claim."""

_CLAIMS = f"{ROOT}/claims"
_SCRIPT = f"""
mine={_CLAIMS}/$pid.$born.$owner
{{ mkdir -p {_CLAIMS}; print -r -- "$holder" >$mine; }} 2>/dev/null
for claim in {_CLAIMS}/*.*.*; do
  [ -e "$claim" -a "$claim" != $mine ] || continue
  IFS=.; set -- ${{claim##*/}}; unset IFS
  if lives $1 $2; then
    if [ $3 != $owner ]; then read -r holder <"$claim"; rm -f $mine; print -r -- "taken $holder"; exit; fi
    kill -9 $1
  fi
  rm -f "$claim"
done{END_STARTED}
echo held; while read -t {EXPIRY_S} -r beat; do :; done
"""


@contextlib.contextmanager
def claimed(device: Device, owner: str, holder: str) -> Iterator[None]:
    if not isinstance(device, Phone):
        yield
        return
    claim = _Claim(device, f"owner={owner}; holder={quote(holder)}{_SCRIPT}")
    try:
        claim.take()
        device.after_reconnect["claim"] = claim.take
        # What a killed run left there would take the room of this run's files.
        device.clean_up()
        yield
    finally:
        device.after_reconnect.pop("claim", None)
        claim.release()


class _Claim:
    def __init__(self, phone: Phone, script: str) -> None:
        self._phone, self._script = phone, script
        self._shell: PhoneChannel | None = None

    def take(self) -> None:
        self.release()
        try:
            self._shell = self._contend()
        except InUseError:
            # Two that come at the same moment both give way, and a dead run takes a moment to go.
            time.sleep(random.uniform(0.1, 0.5))
            self._shell = self._contend()
        threading.Thread(target=_beat, args=(self._shell,), daemon=True).start()

    def release(self) -> None:
        if self._shell:
            self._shell.close()
            self._shell = None

    def _contend(self) -> PhoneChannel:
        label = self._phone.info.label
        with contextlib.ExitStack() as failing:
            shell = PhoneChannel(self._phone.link, self._script, "being claimed")
            failing.callback(shell.close)
            with contextlib.suppress(TimeoutError):
                while (line := shell.read_line(30)) is not None:
                    if line == "held":
                        failing.pop_all()
                        return shell
                    if line.startswith("taken "):
                        raise InUseError(label, line.removeprefix("taken "))
        raise DeviceLostError(f"{label}: lost while being claimed: no answer.")


def _beat(shell: PhoneChannel) -> None:
    with contextlib.suppress(CryptobenchError):
        while True:
            try:
                if shell.read_line(HEARTBEAT_S) is None:
                    return
            except TimeoutError:
                shell.write("\n")
