"""What the rest of cryptobench may ask of a device.

Every call has a deadline. A phone that drops or misses one raises DeviceLostError.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from cryptobench.errors import NoDeviceError

HOST = "host"

Kind = Literal["phone", "emulator", "tv", "board", "other", "workstation"]
"""An `emulator` can also be a container. `other` is a watch or a car."""


class InUseError(NoDeviceError):
    def __init__(self, label: str, holder: str) -> None:
        super().__init__(f"{label} is in use by {holder or 'another run'}. Wait for it to end, or stop it.")


@dataclass(frozen=True, kw_only=True)
class DeviceInfo:
    serial: str
    device_id: str
    """The device's own identity, the same under every serial."""
    kind: Kind
    model: str
    manufacturer: str | None = None
    sdk: int | None = None
    release: str | None = None
    fingerprint: str
    """Changes when the system is updated."""
    abis: tuple[str, ...] = ()
    wireless: bool = False
    shares_serial: bool = False
    """Whether its serial alone does not single it out."""
    dumps: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """What the device printed while it was identified, by name."""

    @property
    def label(self) -> str:
        """How messages name the device."""
        if self.shares_serial:
            return f"{self.model} {self.device_id} ({self.serial})"
        return f"{self.model} ({self.serial})"


@dataclass(frozen=True)
class ShellResult:
    exit_code: int
    output: str
    """Standard output and standard error together, with plain newlines and no linker's warnings."""


class Channel(Protocol):
    """A running program, with its standard error joined to its standard output."""

    def write(self, text: str) -> None:
        """Does nothing if the program has ended."""

    def read_line(self, timeout_s: float) -> str | None:
        """The next whole line, without its end; None once the program has ended.

        Raises TimeoutError if none comes in time. Nothing is lost, and the call can be repeated.
        """

    @property
    def pid(self) -> int | None:
        """The program's process id on the device. Known once `read_line` has returned, if it started."""

    @property
    def exit_code(self) -> int | None:
        """Known once `read_line` has returned None. 128 + N stands for signal N."""

    def close(self) -> None:
        """End the program if it still runs, even if it is stopped. Never raises.

        Another thread may call it, to make `read_line` return None.
        """


class Device(Protocol):
    @property
    def info(self) -> DeviceInfo: ...

    @property
    def work_dir(self) -> str:
        """A folder for the payload's temporary files. `deploy` makes it, and `clean_up` removes it."""

    def run(self, argv: Sequence[str], timeout_s: float = 30) -> ShellResult:
        """Run a short command. Each argument arrives as data. A missing command gives exit code 127."""

    def read_files(self, patterns: Sequence[str]) -> dict[str, str | None]:
        """The text of each small file that matches, by path, in one round trip. None where unreadable."""

    def deploy(self, files: Sequence[Path]) -> list[str]:
        """Put files on the device, executable and whole, sending only what differs. Gives their paths."""

    def deploy_input(self, file: Path) -> str:
        """As `deploy`, for a user's file of any name. `clean_up` removes the copy."""

    def start(self, argv: Sequence[str], env: Mapping[str, str]) -> Channel: ...

    def reconnect(self, timeout_s: float) -> bool:
        """Wait for a lost device to come back and finish booting, and refresh `info`."""

    def clean_up(self) -> None:
        """Remove `work_dir` and the user's input files. Payloads stay, for the next run."""
