"""Runs build tools, one at a time or on every core."""

import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.artifact import BuildProgress, Tally

_SHOWN_LINES = 40


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_cores = threading.Semaphore(core_count())
"""Shared by all the builds that run side by side."""


def run_tool(command: Sequence[str], folder: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """The tool's standard output."""
    tool = Path(command[0]).name
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise MissingToolError(f"cannot run {tool} ({error}). Install it") from error
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).splitlines()[:_SHOWN_LINES])
        raise BuildError(f"{tool} ended with code {done.returncode} on {command[-1]}:\n{said}")
    return done.stdout


def run_all(
    commands: Sequence[Sequence[str]],
    folder: Path,
    what: str,
    progress: BuildProgress,
    env: Mapping[str, str] | None = None,
) -> None:
    """After a failure or Ctrl-C, starts no more and waits for those that are running."""

    def run_on_a_core(command: Sequence[str]) -> None:
        with _cores:
            run_tool(command, folder, env)

    pool = ThreadPoolExecutor(core_count())
    try:
        running = [pool.submit(run_on_a_core, command) for command in commands]
        for count, finished in enumerate(as_completed(running), 1):
            finished.result()
            progress(Tally(what, count, len(commands), what))
    finally:
        pool.shutdown(cancel_futures=True)
