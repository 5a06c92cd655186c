"""`cryptobench versus`."""

import json
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cryptobench.cli import options
from cryptobench.cli.signals import on_signals
from cryptobench.errors import CryptobenchError, ExitCode
from cryptobench.text import printable

if TYPE_CHECKING:
    from cryptobench.analysis.comparison.change import Change

_BUDGET_PER_CELL_S = 60.0


@click.command()
@click.argument("base")
@click.argument("new")
@options.config
@options.device
@options.adb_server
@options.only
@click.option("--budget", type=options.DURATION, help="Stop measuring after this. Default: 1 min per cell.")
@options.threshold("2%")
@options.results
@options.seed
@options.allowance
@options.reconnect
@options.quiet
@options.as_json
def versus(
    base: str,
    new: str,
    config: str,
    serials: tuple[str, ...],
    adb_servers: tuple[str, ...],
    only: tuple[str, ...],
    budget: float | None,
    threshold: float,
    results_dir: Path,
    seed: int | None,
    allowance: float,
    reconnect: float,
    quiet: bool,
    as_json: bool,
) -> None:
    """Measure a config's cells in two libraries, in turns, and judge each.

    BASE and NEW replace the `library` axis. Exits with 4 if a cell is slower in NEW, and else with 5 if
    one is inconclusive.

    \b
    Examples:
      cryptobench versus boringssl openssl --config quick.yaml --device host
      cryptobench versus main patched --config gate.yaml --threshold 1.5% --budget 10min --json
    """
    from cryptobench.config.two_libraries import load_for_versus

    study = load_for_versus(config, base, new, only=only)
    base, new = dict.fromkeys(planned.cell.library for planned in study.cells)
    cells = len(study.cells) // 2

    from cryptobench.analysis.comparison.change import changes_between
    from cryptobench.analysis.comparison.interval import ALPHA
    from cryptobench.analysis.comparison.outcome import Margin
    from cryptobench.cli import progress
    from cryptobench.devices.discovery import select_devices
    from cryptobench.report import review
    from cryptobench.runner.clock import Clock
    from cryptobench.runner.options import RunOptions
    from cryptobench.runner.run import run_study
    from cryptobench.store.store import Store

    missing: list[str] = []
    with progress.shown(quiet=quiet) as listener:
        devices = select_devices(
            serials or study.devices, adb_servers or study.adb_servers, listener.notice, missing.append
        )
        run_options = RunOptions(
            run_mode="versus",
            margin=Margin(threshold, is_threshold=True),
            alpha=ALPHA / (cells * len(devices)),
            budget_s=cells * _BUDGET_PER_CELL_S if budget is None else budget,
            seed=seed,
            allowance_s=allowance,
            reconnect_s=reconnect,
            command=shlex.join(["cryptobench", *sys.argv[1:]]),
        )
        clock = Clock()
        with Store.open(results_dir, create=True) as store, on_signals(clock.request_stop):
            outcome = run_study(study, devices, store, run_options, listener, clock)

    changes = changes_between(outcome.data, base, new, run_options.margin, run_options.alpha)
    if not changes:
        raise CryptobenchError(f"Neither library has any of the cells: {outcome.data.results[0].reason}")
    if as_json:
        click.echo(json.dumps(review.as_json(changes, outcome.data), indent=2))
    else:
        click.echo(review.as_markdown(changes, threshold, outcome.data))
    if left_out := len(outcome.data.results) // 2 - len(changes):
        click.echo(f"Left out, because neither library has them: {left_out} of the cells.", err=True)
    for serial in missing:
        click.echo(f"Not measured, because it could not be used: {printable(serial)}", err=True)
    sys.exit(exit_code_of(changes, outcome.exit_code or (ExitCode.FAILED if missing else ExitCode.DONE)))


def exit_code_of(changes: Sequence["Change"], of_the_run: ExitCode) -> ExitCode:
    outcomes = {change.outcome for change in changes}
    if of_the_run == ExitCode.INTERRUPTED:
        return of_the_run
    if "slower" in outcomes:
        return ExitCode.REGRESSION
    return of_the_run or (ExitCode.INCONCLUSIVE if "undecided" in outcomes else ExitCode.DONE)
