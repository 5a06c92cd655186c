"""`cryptobench run`."""

import contextlib
import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.errors import ExitCode
from cryptobench.text import printable


@click.command()
@options.config
@options.device
@options.only
@options.quick
@options.as_published
@click.option(
    "--budget", type=options.DURATION, help="Cover every cell, then narrow the widest intervals until then."
)
@click.option("--resume", is_flag=True, help="Finish this config's latest unfinished run.")
@click.option("--check", is_flag=True, help="Judge against history; exit 4 on a confirmed regression.")
@options.adb_server
@click.option("--shard", is_flag=True, help="Spread the cells over phones of one model and build.")
@options.results
@click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), help="Of the inputs and the order. Default: a new one."
)
@click.option(
    "--allowance",
    type=options.DURATION,
    default="60s",
    show_default=True,
    help="What a process may take beyond its work before it counts as hung.",
)
@click.option(
    "--reconnect",
    type=options.DURATION,
    default="2min",
    show_default=True,
    help="How long to wait for a lost phone.",
)
@click.option("--quiet", is_flag=True, help="Print warnings and the summary, and no progress.")
def run(
    config: str,
    serials: tuple[str, ...],
    only: tuple[str, ...],
    quick: bool,
    as_published: bool,
    budget: float | None,
    resume: bool,
    check: bool,
    adb_servers: tuple[str, ...],
    shard: bool,
    results_dir: Path,
    seed: int | None,
    allowance: float,
    reconnect: float,
    quiet: bool,
) -> None:
    """Measure a study, store it, and write its report.

    \b
    Examples:
      cryptobench run --config quick.yaml --device host
      cryptobench run --config paper.yaml --quick --only "size=0.01 MB"
      cryptobench run --config nightly.yaml --check --quiet
    """
    from cryptobench.config.load import load_study

    mode = options.run_mode(quick=quick, as_published=as_published)
    study = load_study(config, only=only, as_published=as_published)

    from cryptobench.cli import progress
    from cryptobench.devices.discovery import select_devices
    from cryptobench.report.terminal import run_summary
    from cryptobench.runner import registry
    from cryptobench.runner.options import RunOptions
    from cryptobench.runner.run import run_study
    from cryptobench.runner.stop import Stop
    from cryptobench.store.store import Store

    run_options = RunOptions(
        mode=mode,
        budget_s=budget,
        check=check,
        shard=shard,
        seed=seed,
        allowance_s=allowance,
        reconnect_s=reconnect,
        command=shlex.join(["cryptobench", *sys.argv[1:]]),
    )
    missing: list[str] = []
    with contextlib.ExitStack() as stack:
        resumed = None
        if resume:
            store = stack.enter_context(Store.open(results_dir))
            if (resumed := registry.to_resume(store, study, run_options)) is None:
                click.echo("Nothing to resume: every run of this config is complete.", err=True)
                return
        serials = serials or study.devices or (registry.serials_to_resume(resumed) if resumed else ())
        with progress.shown(quiet=quiet) as listener:
            devices = select_devices(
                serials, adb_servers or study.adb_servers, listener.notice, on_missing=missing.append
            )
            if not resume:
                store = stack.enter_context(Store.open(results_dir, create=True))
            stop = Stop()
            with _on_signals(stop.request):
                outcome = run_study(study, devices, store, run_options, listener, stop, resumed)

        from cryptobench.report.write import write_report

        click.echo(run_summary(outcome.data, outcome.findings if check else None))
        for serial in missing:
            click.echo(f"Not measured, because it could not be used: {printable(serial)}")
        click.echo(f"Report: {write_report(store, outcome.data.run.id, results_dir)}")
    sys.exit(outcome.exit_code or (ExitCode.FAILED if missing else ExitCode.DONE))


@contextlib.contextmanager
def _on_signals(request_stop: Callable[[], None]) -> Iterator[None]:
    """The first Ctrl-C or SIGTERM stops the run cleanly. A second Ctrl-C ends it at once."""
    asked = False

    def handle(number: int, _: object) -> None:
        nonlocal asked
        if asked and number == signal.SIGINT:
            os.write(2, b"\nStopped at once. `cryptobench restore` undoes what is left changed on a phone.\n")
            os._exit(ExitCode.INTERRUPTED)
        asked = True
        request_stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a hang-up is to be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
