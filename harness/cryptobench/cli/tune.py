"""`cryptobench tune`."""

import contextlib
import functools
import json
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from cryptobench.cli import options
from cryptobench.cli.signals import on_signals
from cryptobench.errors import ExitCode, UsageError
from cryptobench.study import passwords
from cryptobench.study.units import format_size
from cryptobench.text import printable

T = TypeVar("T")

_LONGEST_S = 60.0
_USUAL_LIBRARIES = {
    "Argon2id": ("libsodium", "bouncycastle"),
    "scrypt": ("libsodium", "bouncycastle"),
    "bcrypt": ("bouncycastle",),
}


@click.command()
@click.option(
    "--time", "limit_s", type=options.DURATION, required=True, help="The longest that a user may wait."
)
@click.option("--algorithm", default="Argon2id", show_default=True, help=", ".join(passwords.PASSWORD_HASHES))
@click.option(
    "--library",
    "libraries",
    multiple=True,
    metavar="NAME",
    help="Repeatable. Default: libsodium and bouncycastle; platform for PBKDF2.",
)
@click.option("--memory", default="64 MiB", show_default=True, metavar="SIZE", help="The most to use.")
@click.option(
    "--lanes",
    type=click.IntRange(1, passwords.MOST_LANES),
    metavar="COUNT",
    help="Argon2id's parallelism. Default: 1, which is all that libsodium has.",
)
@options.device
@options.adb_server
@click.option(
    "--results",
    "results_dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep each trial there, as a run. Default: keep none.",
)
@options.allowance
@options.reconnect
@options.quiet
@options.as_json
def tune(
    limit_s: float,
    algorithm: str,
    libraries: tuple[str, ...],
    memory: str,
    lanes: int | None,
    serials: tuple[str, ...],
    adb_servers: tuple[str, ...],
    results_dir: Path | None,
    allowance: float,
    reconnect: float,
    quiet: bool,
    as_json: bool,
) -> None:
    """Find the strongest password parameters that fit a time and a memory limit.

    It answers for each device and library, and for all devices together.
    It exits with 1 if no library fits OWASP's floor on all of them.

    \b
    Examples:
      cryptobench tune --time 500ms
      cryptobench tune --time 1s --memory "128 MiB" --library libsodium --json
      cryptobench tune --time 300ms --algorithm PBKDF2 --device host
    """
    if not 0.001 <= limit_s <= _LONGEST_S:
        raise UsageError(f"--time must be from 1 ms to {_LONGEST_S:.0f} s.")
    algorithm, libraries, most_memory_bytes = _settled(algorithm, libraries, memory, lanes)

    from cryptobench.cli import progress
    from cryptobench.devices import lock
    from cryptobench.devices.discovery import select_devices
    from cryptobench.report import tuned as shown
    from cryptobench.runner.clock import Clock
    from cryptobench.runner.options import RunOptions
    from cryptobench.store.store import Store
    from cryptobench.tuning.fleet import tune_library
    from cryptobench.tuning.search import Goal
    from cryptobench.tuning.trials import Trials

    goal = Goal(
        algorithm=algorithm, limit_ns=limit_s * 1e9, most_memory_bytes=most_memory_bytes, lanes=lanes or 1
    )
    command = shlex.join(["cryptobench", *sys.argv[1:]])
    run_options = RunOptions(allowance_s=allowance, reconnect_s=reconnect, command=command)
    missing: list[str] = []
    answers = []
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(progress.shown(quiet=quiet))
        devices = select_devices(serials, adb_servers, listener.notice, missing.append)
        for device in devices:
            # Each trial takes the lock anew. This refuses a busy device before any work.
            with lock.hold(device, "tune"):
                pass
        folder = results_dir or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cryptobench-")))
        store, clock = stack.enter_context(Store.open(folder, create=True)), Clock()
        stack.enter_context(on_signals(clock.request_stop))
        trials = [(device.info, Trials(device, store, run_options, listener, clock)) for device in devices]
        for library in libraries:
            measures = [(info, functools.partial(each.measure, library, algorithm)) for info, each in trials]
            answers += tune_library(goal, library, measures)

    click.echo(
        json.dumps(shown.as_json(answers, goal), indent=2) if as_json else shown.as_text(answers, goal)
    )
    for serial in missing:
        click.echo(f"Not measured, because it could not be used: {printable(serial)}", err=True)
    is_answered = any(it.device is None and it.tuned and it.tuned.meets_floor(algorithm) for it in answers)
    has_failed = missing or any(it.failed for it in answers) or not is_answered
    sys.exit(ExitCode.FAILED if has_failed else ExitCode.DONE)


def _settled(
    algorithm: str, libraries: tuple[str, ...], memory: str, lanes: int | None
) -> tuple[str, tuple[str, ...], int]:
    """The options in the catalogue's spelling, and the memory in bytes."""
    from cryptobench.config import fields, spelling
    from cryptobench.config.transformation import parse_transformation

    def read(option: str, parse: Callable[[str], T], text: str) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise UsageError(f"{option}: {spelling.explain(error)}") from None

    name = read("--algorithm", parse_transformation, algorithm).algorithm
    if name not in passwords.PASSWORD_HASHES:
        choices = spelling.either(passwords.PASSWORD_HASHES)
        raise UsageError(f"--algorithm: {name} is no password hash; use {choices}")
    if lanes and name != "Argon2id":
        raise UsageError(f"--lanes is for Argon2id, not for {name}")
    memory_bytes = read("--memory", fields.memory_bytes, memory)
    if memory_bytes < passwords.MIB:
        raise UsageError(f"--memory: {format_size(memory_bytes)} is too little; give at least 1 MiB")
    named = tuple(dict.fromkeys(read("--library", spelling.library, library) for library in libraries))
    usual = ("bouncycastle",) if (lanes or 1) > 1 else _USUAL_LIBRARIES.get(name, ("platform",))
    return name, named or usual, memory_bytes
