"""Runs build tools, one at a time or on every core."""

import os
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.artifact import BuildProgress

_PROGRESS_PERIOD_S = 5
_SHOWN_LINES = 40


def require(tool: str, purpose: str) -> None:
    if not shutil.which(tool):
        raise MissingToolError(f"{purpose} needs {tool}. Install it, such as by: apt-get install {tool}")


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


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
    pool = ThreadPoolExecutor(core_count())
    shown_s = time.monotonic()
    try:
        running = [pool.submit(run_tool, command, folder, env) for command in commands]
        for count, finished in enumerate(as_completed(running), 1):
            finished.result()
            if time.monotonic() - shown_s >= _PROGRESS_PERIOD_S:
                shown_s = time.monotonic()
                progress(f"{what}: {count} of {len(commands)} files")
    finally:
        pool.shutdown(cancel_futures=True)
