"""Temporary folders that do not outlive a kill for long: the next one removes what a dead process left."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

_PREFIX = ".cryptobench-scratch-"


@contextlib.contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder, by default among the system's temporary files."""
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as outer,
        FileLock(Path(outer, "lock"), thread_local=False),
    ):
        # It is made under the lock, so a folder that has it and is not locked has lost its owner.
        Path(outer, "work").mkdir()
        yield Path(outer, "work")


def remove_abandoned(parent: Path | None = None) -> None:
    for outer in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
        # A lock that is held raises an OSError too, as does another user's folder.
        with contextlib.suppress(OSError):
            if not outer.is_symlink() and (outer / "work").is_dir():
                with FileLock(outer / "lock").acquire(blocking=False):
                    pass
                shutil.rmtree(outer)
