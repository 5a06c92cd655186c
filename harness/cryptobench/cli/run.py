"""`cryptobench run`."""

import contextlib
import shlex
import shutil
import sys
from pathlib import Path

import click

from cryptobench.cli import delivery, options
from cryptobench.cli.signals import on_signals
from cryptobench.errors import ExitCode
from cryptobench.text import printable


@click.command()
@options.config
@options.device
@options.only
@options.quick
@options.as_published
@click.option(
    "--budget", type=options.DURATION, help="End within this time, and spend it where it is needed."
)
@click.option("--resume", is_flag=True, help="Finish this config's latest unfinished run.")
@click.option("--check", is_flag=True, help="Judge against history; exit 4 on a regression, 1 on a gap.")
@options.adb_server
@click.option("--shard", is_flag=True, help="Spread the cells over phones of one model and build.")
@click.option(
    "--allow-charger-commands",
    is_flag=True,
    help="Run the config's charger_off and charger_on on this workstation, and measure on battery.",
)
@click.option(
    "--reset-battery-history",
    is_flag=True,
    help="Let the energy pass erase each phone's battery history, for batterystats before Android 9.",
)
@options.results
@options.seed
@options.allowance
@options.reconnect
@options.quiet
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
    allow_charger_commands: bool,
    reset_battery_history: bool,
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
    from cryptobench.devices import chargers
    from cryptobench.devices.discovery import named_or_inherited, select_devices
    from cryptobench.report.terminal import earlier_alerts, run_summary
    from cryptobench.report.write import recent_history, write_lab_page, write_report
    from cryptobench.runner import starting
    from cryptobench.runner.clock import Clock
    from cryptobench.runner.options import RunOptions
    from cryptobench.runner.run import run_study
    from cryptobench.store.store import Store

    run_options = RunOptions(
        run_mode=mode,
        budget_s=budget,
        check=check,
        devices_named=bool(named_or_inherited(serials or study.devices)),
        shard=shard,
        allow_charger_commands=allow_charger_commands,
        reset_battery_history=reset_battery_history,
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
            if (resumed := starting.to_resume(store, study, run_options)) is None:
                click.echo("Nothing to resume: every run of this config is complete.", err=True)
                if alerts := delivery.standing_alerts(store, study.name) if check else []:
                    delivery.deliver(store, earlier_alerts(alerts), alerts)
                    write_lab_page(store, results_dir)
                sys.exit(delivery.exit_code(ExitCode.DONE, alerts))
        serials = serials or study.devices or (starting.serials_to_resume(resumed) if resumed else ())
        with progress.shown(quiet=quiet) as listener:
            if allow_charger_commands:
                chargers.restore_all(listener.notice)
            devices = select_devices(
                serials, adb_servers or study.adb_servers, listener.notice, on_missing=missing.append
            )
            if resume:
                resumed = starting.to_resume(store, study, run_options, [it.info.device_id for it in devices])
            else:
                store = stack.enter_context(Store.open(results_dir, create=True))
            clock = Clock()
            with on_signals(clock.request_stop):
                outcome = run_study(study, devices, store, run_options, listener, clock, resumed)

        alerts = delivery.standing_alerts(store, study.name) if check else []
        columns = shutil.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else None
        findings = outcome.checks if check else None
        history = recent_history(store, outcome.data)
        lines = [
            run_summary(
                outcome.data, findings, alerts, history=history, results_dir=results_dir, columns=columns
            )
        ]
        lines += [f"Not measured, because it could not be used: {printable(serial)}" for serial in missing]
        lines += [f"Still absent: {printable(name)}" for name in outcome.still_away]
        # The report comes first, since printing can end the program. A report that fails hides no alert.
        try:
            lines.append(f"Report: {write_report(store, outcome.data.run.id, results_dir)}")
        finally:
            delivery.deliver(store, "\n".join(lines), alerts)
        if alerts:
            write_lab_page(store, results_dir)
    of_the_run = outcome.exit_code or (ExitCode.FAILED if missing else ExitCode.DONE)
    sys.exit(delivery.exit_code(of_the_run, alerts))
