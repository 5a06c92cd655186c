"""`cryptobench restore`"""

import sys
from typing import TYPE_CHECKING

import click

from cryptobench.cli import options
from cryptobench.errors import CryptobenchError, DeviceError, ExitCode, NoDeviceError
from cryptobench.text import printable

if TYPE_CHECKING:
    from cryptobench.devices.device import Device


@click.command()
@options.device
@options.adb_server
def restore(serials: tuple[str, ...], adb_servers: tuple[str, ...]) -> None:
    """Undo what a killed run left on phones: chargers, settings, battery state, processes, files and keys.

    A phone that a live run holds is left alone.

    \b
    Examples:
      cryptobench restore
      cryptobench restore --device 127.0.0.1:5555
    """
    from cryptobench.devices import chargers, journal
    from cryptobench.devices.discovery import select_devices

    # First of all, since a phone on a dead port cannot be found.
    switched = chargers.restore_all(lambda line: click.echo(printable(line)))
    exit_code = ExitCode.DONE if all(switched) else ExitCode.FAILED
    try:
        devices = select_devices(serials, adb_servers, _warn)
    except NoDeviceError as error:
        if serials or journal.unrestored():
            raise NoDeviceError("\n".join([str(error), *_waiting(set())])) from error
        if not switched:
            click.echo("Nothing to undo.")
        sys.exit(exit_code)
    for device in devices:
        try:
            _restore(device)
        except CryptobenchError as error:
            _warn(str(error))
            exit_code = max(exit_code, error.exit_code)
    if not serials:
        for line in _waiting({device.info.device_id for device in devices}):
            _warn(line)
            exit_code = max(exit_code, ExitCode.NO_DEVICE)
    sys.exit(exit_code)


def _restore(device: "Device") -> None:
    from cryptobench.devices import chargers, journal, lock, vendors, wifi
    from cryptobench.payload import left_keys

    info = device.info
    with lock.hold(device, "`cryptobench restore`"):
        undone = journal.restore(device)
        no_charger = chargers.confirm(device)
        device.clean_up()
        keys_left = None
        try:
            if left_keys.delete(device):
                undone.append(left_keys.DELETED)
        except left_keys.KeysLeftError as error:
            keys_left = error
        if wifi.close_port(device):
            undone.append("ADB over Wi-Fi is off again")
        left = journal.pending(info.device_id)
    for line in undone or ([] if left or keys_left or no_charger else ["nothing to undo"]):
        click.echo(printable(f"{info.label}: {line}."))
    if wifi.is_left_open(info.device_id):
        _warn(
            f"{info.label}: a run turned ADB over Wi-Fi on. To end that, attach it by USB and run this again."
        )
    if left:
        wanted = ", ".join(f"{name} to {before}" for name, before in left.items())
        advice = vendors.switch_advice(info) or "Do that on the phone."
        raise DeviceError(f"{info.label}: it refused to put back {wanted}. {advice} Then run this again.")
    if keys_left:
        raise keys_left
    if no_charger:
        raise DeviceError(f"{info.label}: {no_charger}.")


def _waiting(attached: set[str]) -> list[str]:
    from cryptobench.devices import journal

    return [
        f"{label} still has a run's changes. Attach it and run this again, or forget them by deleting {path}"
        for path, label in journal.unrestored(except_for=attached).items()
    ]


def _warn(text: str) -> None:
    click.echo(printable(text), err=True)
