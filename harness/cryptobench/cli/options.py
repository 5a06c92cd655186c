"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import click
from click.decorators import FC

from cryptobench.errors import UsageError


class _Quantity(click.ParamType[float]):
    """A number with a unit, spelt as in a config."""

    def __init__(self, name: str) -> None:
        self.name = name

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        from cryptobench.config import units

        parse = {"duration": units.parse_duration, "size": units.parse_size, "percent": units.parse_percent}[
            self.name
        ]
        try:
            return parse(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


DURATION = _Quantity("duration")
SIZE = _Quantity("size")
PERCENT = _Quantity("percent")


def run_mode(*, quick: bool, as_published: bool) -> Literal["default", "quick", "as-published"]:
    if quick and as_published:
        raise UsageError("--quick and --as-published each set the method; give one of them.")
    return "quick" if quick else "as-published" if as_published else "default"


results = click.option(
    "--results",
    "results_dir",
    type=click.Path(file_okay=False, path_type=Path),
    default="reports",
    show_default=True,
    metavar="DIR",
    help="The folder of results.db and the reports.",
)
config = click.option(
    "--config", required=True, metavar="FILE", help="A path, or the name of a bundled config."
)
only = click.option(
    "--only",
    multiple=True,
    metavar="AXIS=V1,V2",
    help="Keep only these cells. Repeatable; also study= and benchmark=.",
)
quick = click.option(
    "--quick", is_flag=True, help="One short verified sample per cell; no cooling or energy pass."
)
as_published = click.option("--as-published", is_flag=True, help="Follow each study's own counts and pauses.")
device = click.option(
    "--device", "serials", multiple=True, metavar="SERIAL", help="Repeatable. `host` is this workstation."
)
adb_server = click.option(
    "--adb-server",
    "adb_servers",
    multiple=True,
    metavar="HOST:PORT",
    help="An adb server to ask. Repeatable.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), help="Of the inputs and the order. Default: a new one."
)
allowance = click.option(
    "--allowance",
    type=DURATION,
    default="60s",
    show_default=True,
    help="How long a process may show no sign of work before it counts as hung.",
)
reconnect = click.option(
    "--reconnect",
    type=DURATION,
    default="2min",
    show_default=True,
    help="How long to wait for a lost phone.",
)
quiet = click.option("--quiet", is_flag=True, help="Print warnings and the summary, and no progress.")


def threshold(default: str) -> Callable[[FC], FC]:
    return click.option(
        "--threshold",
        type=PERCENT,
        default=default,
        show_default=True,
        help="The least change in time that counts.",
    )
