"""What is attached to some adb servers, usable or not."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from cryptobench.devices.adb_server import ADB_FAULTS, AdbServer, default_server, is_address, parse_server
from cryptobench.devices.phone import BootingError, Phone
from cryptobench.errors import DeviceLostError, NoDeviceError

MIN_SDK = 21
NO_PHONE = (
    "No phone is attached. Plug one in and turn on USB debugging in its developer options, "
    "or try cryptobench on this workstation with `--device host`."
)
_ADVICE = {
    "unauthorized": "Unlock the phone and accept its prompt to allow USB debugging.",
    "authorizing": "Unlock the phone and accept its prompt to allow USB debugging.",
    "offline": "Plug it in again, or run `adb reconnect offline`.",
    "connecting": "Wait a moment, and check that the phone is on the network.",
    "no permissions": "Install udev rules (`apt install android-sdk-platform-tools-common`), "
    "join the group plugdev, and plug it in again.",
    "booting": "Wait until Android has started.",
    "not answering": "Plug it in again, or restart it.",
    "too old": "cryptobench needs Android 5 or later.",
}


@dataclass(frozen=True)
class Attachment:
    server: AdbServer
    serial: str
    state: str
    """adb's own, or `booting`, `not answering` or `too old`."""
    phone: Phone | None = None
    """Present if the state is `device`."""

    @property
    def advice(self) -> str:
        return _ADVICE.get(self.state, "Restart the phone into Android.")

    @property
    def problem(self) -> str:
        return f"{self.serial}: {self.state}. {self.advice}"


@dataclass
class Survey:
    attachments: list[Attachment] = field(default_factory=list)
    down: dict[AdbServer, str] = field(default_factory=dict)
    """A message for each server that did not answer."""
    answering: list[AdbServer] = field(default_factory=list)
    unreachable: dict[str, str] = field(default_factory=dict)
    """adb's answer, for each address that it could not connect."""
    others: list[str] = field(default_factory=list)
    """The serials that were attached, but not asked for."""


def survey(adb_servers: Sequence[str], serials: Sequence[str] = ()) -> Survey:
    """Identify the phones, all at once. With `serials`, only those, and addresses are connected first."""
    servers = list(dict.fromkeys(map(parse_server, adb_servers))) or [default_server()]
    found = Survey()
    with ThreadPoolExecutor(max_workers=64) as pool:
        listed: dict[AdbServer, dict[str, str]] = {}
        for server, answer in zip(servers, pool.map(_list, servers), strict=True):
            if isinstance(answer, str):
                found.down[server] = answer
            else:
                listed[server] = answer
        found.answering = list(listed)

        def reach(serial: str) -> list[Attachment]:
            holding = [server for server in listed if listed[server].get(serial) == "device"]
            if not holding and is_address(serial):
                for server in listed:
                    found.unreachable[serial] = _connect(server, serial, listed[server])
                    if serial in listed[server]:
                        break
            holding = holding or [server for server in listed if serial in listed[server]]
            return [_attach(server, serial, listed[server][serial]) for server in holding]

        if serials:
            found.attachments = [each for some in pool.map(reach, serials) for each in some]
            found.others = [
                serial for states in listed.values() for serial in states if serial not in serials
            ]
        else:
            rows = [(server, *row) for server, states in listed.items() for row in sorted(states.items())]
            found.attachments = list(pool.map(lambda row: _attach(*row), rows))
    return found


def _list(server: AdbServer) -> dict[str, str] | str:
    try:
        return server.attached()
    except NoDeviceError as error:
        return str(error)
    except ADB_FAULTS as error:
        reason = getattr(error, "strerror", None) or error
        return (
            f"The adb server at {server} does not answer ({reason}). "
            "Start it on that workstation, and check the tunnel or the firewall."
        )


def _connect(server: AdbServer, serial: str, states: dict[str, str]) -> str:
    """Brings the serial's entry in `states` up to date."""
    try:
        if states.get(serial) == "offline":
            server.disconnect(serial)
            del states[serial]
        answer = server.connect(serial)
        if state := server.attached().get(serial):
            states[serial] = state
    except (*ADB_FAULTS, NoDeviceError) as error:
        return str(error)
    return answer.strip()


def _attach(server: AdbServer, serial: str, state: str) -> Attachment:
    if state != "device":
        return Attachment(server, serial, state)
    try:
        phone = Phone(server, serial)
    except BootingError:
        return Attachment(server, serial, "booting")
    except DeviceLostError:
        return Attachment(server, serial, "not answering")
    if (phone.info.sdk or MIN_SDK) < MIN_SDK:
        return Attachment(server, serial, "too old")
    return Attachment(server, serial, state, phone)
