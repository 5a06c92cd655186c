"""Dropping the builds that nothing uses."""

import contextlib
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir
from cryptobench.payload import cache
from cryptobench.payload.provide import PAYLOADS, provide, targets_of


def unused_builds(unused_s: float) -> list[Path]:
    """Those that this version's payloads do not need, and that nothing has asked for in that time."""
    folders = sorted(path for path in (cache_dir() / "builds").glob("*") if path.is_dir())
    wanted = [*_todays_builds(), *(it.name for it in folders if _used_since(it, time.time() - unused_s))]
    kept: set[str] = set()
    while wanted:
        if (name := wanted.pop()) not in kept:
            kept.add(name)
            with contextlib.suppress(OSError):
                wanted += cache.use_file(name).read_text(encoding="utf-8").splitlines()
    return [folder for folder in folders if folder.name not in kept]


def drop(folder: Path) -> bool:
    """False if a process is building it."""
    name = folder.name.partition(".partial-")[0]
    try:
        with FileLock(folder.with_name(f"{name}.lock")).acquire(blocking=False):
            # Under its own name, a half-deleted folder would pass for a whole build.
            if folder.name == name:
                folder = folder.rename(folder.with_name(f"{name}.partial-dropped-{time.time_ns()}"))
                cache.use_file(name).unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        return False
    return True


def size_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _todays_builds() -> Iterator[str]:
    for name in PAYLOADS:
        for target in (*targets_of(name), *(["host"] if name == "jni" else [])):
            with cache.noting(build=False) as names, contextlib.suppress(BuildError):
                provide(name, target)
            yield from names


def _used_since(folder: Path, moment_s: float) -> bool:
    use_file = cache.use_file(folder.name)
    return use_file.exists() and use_file.stat().st_mtime > moment_s
