"""`cryptobench devices`"""

import json
from typing import TYPE_CHECKING

import click

from cryptobench.cli import options
from cryptobench.cli.columns import aligned
from cryptobench.errors import DeviceError, NoDeviceError
from cryptobench.text import printable

if TYPE_CHECKING:
    from cryptobench.devices.survey import Attachment

_Row = dict[str, object]
_READINGS = ("plugged", "battery_level", "battery_c", "cpu_c", "skin_c")


@click.command()
@options.adb_server
@options.as_json
def devices(adb_servers: tuple[str, ...], as_json: bool) -> None:
    """List the attached phones, with their battery and temperatures.

    \b
    Examples:
      cryptobench devices
      cryptobench devices --json --adb-server 127.0.0.1:5037 --adb-server 127.0.0.1:5038
    """
    from concurrent.futures import ThreadPoolExecutor

    from cryptobench.devices.survey import NO_PHONE, survey

    found = survey(adb_servers)
    if not found.answering:
        raise NoDeviceError("\n".join(found.down.values()))
    with ThreadPoolExecutor(max_workers=64) as pool:
        rows = list(pool.map(_row, found.attachments))
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    elif rows:
        click.echo(_table(rows, with_server=len(found.answering) > 1))
    problems = [each.problem for each in found.attachments if not each.phone]
    for hint in (*found.down.values(), *problems, *([] if rows else [NO_PHONE])):
        click.echo(printable(hint), err=True)


def _row(attachment: "Attachment") -> _Row:
    from cryptobench.sensors.status import read_status
    from cryptobench.sensors.unavailable import value_or_none

    info = attachment.phone.info if attachment.phone else None
    try:
        status = read_status(attachment.phone) if attachment.phone else None
    except DeviceError:
        status = None
    readings = {name: status and value_or_none(getattr(status, name)) for name in _READINGS}
    if status and readings["cpu_c"] is None:
        # Samsung's `AP` is all that some phones tell of their processor.
        readings["cpu_c"] = value_or_none(status.board_c)
    return {
        "serial": attachment.serial,
        "state": attachment.state,
        "model": info and info.model,
        "sdk": info and info.sdk,
        "abis": info and list(info.abis),
        **readings,
        "device_id": info and info.device_id,
        "kind": info and info.kind,
        "adb_server": str(attachment.server),
    }


def _table(rows: list[_Row], *, with_server: bool) -> str:
    def cells(row: _Row) -> list[str]:
        def shown(name: str, form: str = "{}") -> str:
            return "-" if row[name] in (None, []) else form.format(row[name])

        power = "" if row["plugged"] is None else " plugged in" if row["plugged"] else " on battery"
        return [
            *map(shown, ("serial", "state", "model", "sdk")),
            shown("abis", "{[0]}"),
            shown("battery_level", "{}%") + power,
            *(shown(name, "{:.1f}") for name in ("battery_c", "cpu_c", "skin_c")),
            shown("adb_server") if with_server else "",
        ]

    heads = ["serial", "state", "model", "sdk", "abi", "battery", "battery_c", "cpu_c", "skin_c"]
    return aligned([*heads, "adb_server" if with_server else ""], map(cells, rows))
