"""Choosing the devices of a run."""

import difflib
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cryptobench.devices.device import HOST, Device
from cryptobench.devices.host import Workstation
from cryptobench.errors import NoDeviceError

if TYPE_CHECKING:
    from cryptobench.devices.survey import Survey

Warn = Callable[[str], None]


def named_or_inherited(serials: Sequence[str]) -> list[str]:
    """As with adb, ANDROID_SERIAL names the phone unless the command does."""
    return list(dict.fromkeys(serials or filter(None, [os.environ.get("ANDROID_SERIAL")])))


def select_devices(
    serials: Sequence[str],
    adb_servers: Sequence[str],
    warn: Warn,
    on_missing: Callable[[str], None] = lambda _: None,
) -> list[Device]:
    """The named devices, or else every usable phone. Each appears once, however often it is attached.

    An unusable phone is a warning as long as another device is usable, so that it holds up no other.
    If it was named, `on_missing` also gets its serial.
    """
    named = named_or_inherited(serials)
    workstation: list[Device] = [Workstation()] if HOST in named else []
    if named == [HOST]:
        return workstation

    # adbutils takes a fifth of a second to import, which a run on the workstation is spared.
    from cryptobench.devices.survey import NO_PHONE, survey

    wanted = [serial for serial in named if serial != HOST]
    found = survey(adb_servers, wanted)
    phones = [each.phone for each in found.attachments if each.phone]
    problems = [
        *found.down.values(),
        *(each.problem for each in found.attachments if not each.phone),
        *(_absent(serial, found) for serial in wanted if not found.meant[serial]),
    ]
    if problems and named and not serials:
        problems.append(f"ANDROID_SERIAL names {named[0]}. Unset it to use every phone.")
    if not phones and not workstation:
        raise NoDeviceError("\n".join(problems or [NO_PHONE]))
    for problem in problems:
        warn(problem)
    for serial in wanted:
        if not any(each.phone for each in found.meant[serial]):
            on_missing(serial)
    return workstation + _once_each(phones, warn)


def _absent(serial: str, found: "Survey") -> str:
    if serial in found.unreachable:
        return (
            f"{serial}: cannot connect ({found.unreachable[serial]}). "
            "Check that the phone is on the network, with wireless debugging on at that port."
        )
    nearest = difflib.get_close_matches(serial, [*found.others, HOST], n=1)
    guess = f" Did you mean {nearest[0]}?" if nearest else ""
    return f"{serial}: no such phone is attached.{guess} `cryptobench devices` lists those that are."


def _once_each(phones: Sequence[Device], warn: Warn) -> list[Device]:
    chosen: dict[str, Device] = {}
    for phone in sorted(phones, key=lambda phone: phone.info.wireless):
        first = chosen.setdefault(phone.info.device_id, phone)
        if first is not phone:
            warn(f"{first.info.label} is also attached as {phone.info.serial}. It is used once.")
    return [phone for phone in phones if chosen[phone.info.device_id] is phone]
