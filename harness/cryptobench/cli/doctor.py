"""`cryptobench doctor`"""

import signal
import sys
from pathlib import Path

import click

from cryptobench.cli import options
from cryptobench.errors import ExitCode, NoDeviceError, UsageError
from cryptobench.text import printable, printable_lines

_FULL = (
    "This runs every library on each phone, and briefly switches its screen, "
    "airplane mode, stay-awake and fixed performance mode."
)


@click.command()
@options.device
@options.adb_server
@click.option("--full", is_flag=True, help=f"{_FULL} It takes some minutes.")
@options.only
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the findings and raw dumps, without personal details, for a bug report.",
)
def doctor(
    serials: tuple[str, ...],
    adb_servers: tuple[str, ...],
    full: bool,
    only: tuple[str, ...],
    save: Path | None,
) -> None:
    """Check adb, the payload and each phone, and say how to mend what is wrong.

    \b
    Examples:
      cryptobench doctor
      cryptobench doctor --full --save phone-check.txt
      cryptobench doctor --full --only benchmark=jni
    """
    if only and not full:
        raise UsageError("--only narrows what --full measures. Add --full.")
    if save:
        # Fail now if it cannot be written, and not after minutes of checks.
        save.open("a", encoding="utf-8").close()

    from cryptobench.cli import progress
    from cryptobench.doctor.examination import Examination
    from cryptobench.doctor.trial import load_trial

    study = load_trial(only) if full else None
    if full and sys.stdin and sys.stdin.isatty():
        click.confirm(f"{_FULL} Go on?", default=True, abort=True, err=True)
    examination = Examination(_show, lambda: progress.shown(quiet=False))
    # As Ctrl-C does, SIGTERM must unwind, so that the phone's settings are put back.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        examination.run(serials, adb_servers, study)
    finally:
        signal.signal(signal.SIGTERM, before)
        if save:
            save.write_text(examination.record(), encoding="utf-8")
    if save:
        click.echo(printable(f"Saved {save}. Read it before you share it."), err=True)
    if full and not examination.usable_phones:
        raise NoDeviceError("--full needs a usable phone.")
    count = examination.problems
    click.echo(f"{count} problem{'s' * (count > 1)}." if count else "No problems.")
    sys.exit(ExitCode.FAILED if count else ExitCode.DONE)


def _show(text: str) -> None:
    click.echo(printable_lines(text))
