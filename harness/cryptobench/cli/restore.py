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
    """Undo what a killed run left on phones: settings, battery state, processes and files.

    A phone that a live run holds is left alone.

    \b
    Examples:
      cryptobench restore
      cryptobench restore --device 127.0.0.1:5555
    """
    from cryptobench.devices import journal
    from cryptobench.devices.discovery import select_devices

    try:
        devices = select_devices(serials, adb_servers, _warn)
    except NoDeviceError as error:
        if serials or journal.unrestored():
            raise NoDeviceError("\n".join([str(error), *_waiting(set())])) from error
        click.echo("Nothing to undo.")
        return
    exit_code = ExitCode.DONE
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
    from cryptobench.devices import journal, lock, vendors

    info = device.info
    with lock.hold(device, "`cryptobench restore`"):
        undone = journal.restore(device)
        device.clean_up()
        left = journal.pending(info.device_id)
    for line in undone or ([] if left else ["nothing to undo"]):
        click.echo(printable(f"{info.label}: {line}."))
    if left:
        wanted = ", ".join(f"{name} to {before}" for name, before in left.items())
        advice = vendors.switch_advice(info) or "Do that on the phone."
        raise DeviceError(f"{info.label}: it refused to put back {wanted}. {advice} Then run this again.")


def _waiting(attached: set[str]) -> list[str]:
    from cryptobench.devices import journal

    return [
        f"{label} still has a run's changes. Attach it and run this again, or forget them by deleting {path}"
        for path, label in journal.unrestored(except_for=attached).items()
    ]


def _warn(text: str) -> None:
    click.echo(printable(text), err=True)
