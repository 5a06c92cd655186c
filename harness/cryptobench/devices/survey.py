"""What is attached to some adb servers, usable or not."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from cryptobench.devices.adb_server import (
    ADB_FAULTS,
    AdbServer,
    Transport,
    default_server,
    is_address,
    parse_server,
    repeated_serials,
)
from cryptobench.devices.phone import BootingError, Phone
from cryptobench.errors import DeviceLostError, NoDeviceError

_Row = tuple[AdbServer, Transport]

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
    meant: dict[str, list[Attachment]] = field(default_factory=dict)
    """The attachments that each of the user's names stands for."""


def survey(adb_servers: Sequence[str], names: Sequence[str] = ()) -> Survey:
    """Identify the phones, all at once. With `names`, only those, and addresses are connected first.

    A name is whatever `adb -s` takes, or a phone's `device_id`.
    """
    servers = list(dict.fromkeys(map(parse_server, adb_servers))) or [default_server()]
    found = Survey()
    with ThreadPoolExecutor(max_workers=64) as pool:
        listed: dict[AdbServer, list[Transport]] = {}
        for server, answer in zip(servers, pool.map(_list, servers), strict=True):
            if isinstance(answer, str):
                found.down[server] = answer
            else:
                listed[server] = answer
        found.answering = list(listed)

        def reach(serial: str) -> list[_Row]:
            usable = [(server, each) for server, each in _rows(listed, serial) if each.state == "device"]
            if not usable and is_address(serial):
                for server in listed:
                    found.unreachable[serial], transports = _connect(server, serial, listed[server])
                    if transports:
                        return [(server, each) for each in transports]
                return []
            if not _rows(listed, serial):
                return [row for server in listed for row in _rows_meant(server, listed[server], serial)]
            # A twin that is not usable is still worth its warning.
            holding = {server for server, _ in usable} or set(listed)
            return [(server, each) for server, each in _rows(listed, serial) if server in holding]

        rows_of = dict(zip(names, pool.map(reach, names), strict=True))
        rows = [row for some in rows_of.values() for row in some]
        # A phone tells its id only when it is asked, so a name that adb does not know has them all asked.
        ids = [name for name, some in rows_of.items() if not some and not is_address(name)]
        rows = list(dict.fromkeys(rows + _rows(listed) if ids or not names else rows))
        attachments = dict(zip(rows, _identified(pool, rows, listed), strict=True))

    found.meant = {name: [attachments[row] for row in some] for name, some in rows_of.items()}
    for name in ids:
        found.meant[name] = [
            it for it in attachments.values() if it.phone and it.phone.info.device_id == name
        ]
    chosen = [each for some in found.meant.values() for each in some] if names else attachments.values()
    found.attachments = list(dict.fromkeys(chosen))
    serials = {each.serial for each in found.attachments}
    found.others = [each.serial for _, each in _rows(listed) if each.serial not in serials]
    return found


def _identified(
    pool: ThreadPoolExecutor, rows: Sequence[_Row], listed: Mapping[AdbServer, list[Transport]]
) -> list[Attachment]:
    shared_ids = frozenset().union(*map(repeated_serials, listed.values()))
    while True:
        attachments = list(pool.map(partial(_attach, shared_ids=shared_ids), rows))
        clashing = _ids_of_twins(attachments) - shared_ids
        if not clashing:
            return attachments
        shared_ids |= clashing


def _rows_meant(server: AdbServer, transports: Sequence[Transport], name: str) -> list[_Row]:
    serial = server.serial_of(name) if transports else None
    return [(server, each) for each in transports if each.serial == serial]


def _rows(listed: Mapping[AdbServer, list[Transport]], serial: str | None = None) -> list[_Row]:
    return [
        (server, each)
        for server, transports in listed.items()
        for each in sorted(transports, key=lambda each: (each.serial, each.transport_id or 0))
        if serial in (None, each.serial)
    ]


def _ids_of_twins(attachments: Sequence[Attachment]) -> frozenset[str]:
    """The ids that two phones give. Two rows of one server with one serial cannot be the same phone."""
    counts = Counter(
        (each.server, each.serial, each.phone.info.device_id) for each in attachments if each.phone
    )
    return frozenset(device_id for (_, _, device_id), count in counts.items() if count > 1)


def _list(server: AdbServer) -> list[Transport] | str:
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


def _connect(server: AdbServer, serial: str, listed: Sequence[Transport]) -> tuple[str, list[Transport]]:
    """adb's answer, and the serial's row afterwards if it has one."""
    try:
        if Transport(serial, "offline") in listed:
            server.disconnect(serial)
        answer = server.connect(serial)
        return answer.strip(), [each for each in server.attached() if each.serial == serial]
    except (*ADB_FAULTS, NoDeviceError) as error:
        return str(error), []


def _attach(row: _Row, shared_ids: frozenset[str]) -> Attachment:
    server, transport = row
    serial, state = transport.serial, transport.state
    if state != "device":
        return Attachment(server, serial, state)
    try:
        phone = Phone(server, transport, shared_ids)
    except BootingError:
        return Attachment(server, serial, "booting")
    except DeviceLostError:
        return Attachment(server, serial, "not answering")
    if (phone.info.sdk or MIN_SDK) < MIN_SDK:
        return Attachment(server, serial, "too old")
    return Attachment(server, serial, state, phone)
