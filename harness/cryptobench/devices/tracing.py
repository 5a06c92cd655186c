"""A Perfetto tracing session on a phone, which cannot outlive its run.

A shell on the phone ends the session and deletes the trace as soon as its ADB connection closes. The next
holder of the phone does the same, and the config's own duration is the last resort.
"""

import base64
import binascii
import contextlib
import re

from cryptobench.devices.device import Device
from cryptobench.devices.phone_process import END_TRACING, SHELL_FUNCTIONS, STOP_TRACING, TRACE, TRACING
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.text import printable

_ANSWER_S = 30
_GUARD = f"""{SHELL_FUNCTIONS}trap '' HUP PIPE{END_TRACING}
said=$(print -r -- "$1" | perfetto --background --txt -c - -o {TRACE} 2>&1)
pid=$(print -r -- "$said" | grep -x '[0-9][0-9]*')
if [ -n "$pid" ]; then
  read -r s 2>/dev/null </proc/$pid/stat && set -- ${{s##*\\)}} && echo "$pid ${{20}}" >{TRACING}
  echo @tracing; read -r s
else
  print -r -- "$said"
fi{END_TRACING}"""


class TracingError(DeviceError):
    """Perfetto is absent, or refused. The message is only the cause."""


class TracingSession:
    def __init__(self, device: Device, config: str) -> None:
        """`config` is a TraceConfig as text."""
        self._device = device
        self._guard = device.start(["sh", "-c", _GUARD, "sh", config], {})
        try:
            self._await_start()
        except BaseException:
            self._guard.close()
            raise

    def finish(self) -> bytes:
        """End the session, and give its trace."""
        # Perfetto writes the file as it ends.
        done = self._device.run(["sh", "-c", f"{SHELL_FUNCTIONS}{STOP_TRACING}base64 {TRACE}"], 120)
        try:
            content = (
                b"" if done.exit_code else base64.b64decode(re.sub(r"\s", "", done.output), validate=True)
            )
        except binascii.Error as error:
            raise TracingError("the trace did not arrive whole") from error
        if not content:
            raise TracingError("Perfetto wrote no trace")
        return content

    def close(self) -> None:
        self._guard.write("\n")
        with contextlib.suppress(TimeoutError, DeviceLostError):
            while self._guard.read_line(_ANSWER_S) is not None:
                pass
        self._guard.close()

    def _await_start(self) -> None:
        said = "it printed nothing"
        try:
            while (line := self._guard.read_line(_ANSWER_S)) is not None:
                if line == "@tracing":
                    return
                said = line.strip() or said
        except TimeoutError:
            said = "it did not answer"
        if re.search(r"perfetto: .*not found", said):
            raise TracingError("the device has no Perfetto")
        raise TracingError(f"Perfetto did not start: {printable(said[:200])}")
