"""Whether a run that the store calls `running` still runs. The system drops a dead process's file lock."""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from cryptobench.errors import NoDeviceError

# Another command may hold the lock for a moment, to see whether it is free.
_PATIENCE_S = 2


@contextlib.contextmanager
def running(results_dir: Path, run_id: str) -> Iterator[None]:
    path = _lock_file(results_dir, run_id)
    path.parent.mkdir(exist_ok=True)
    try:
        held = FileLock(path, thread_local=False).acquire(timeout=_PATIENCE_S)
    except Timeout:
        raise NoDeviceError(f"Run {run_id} is still running. Wait for it to end, or stop it.") from None
    with held:
        yield


def is_running(results_dir: Path, run_id: str) -> bool:
    path = _lock_file(results_dir, run_id)
    if not path.exists():
        return False
    try:
        with FileLock(path).acquire(blocking=False):
            return False
    except OSError:
        # It is held, or the folder is read-only and the store's word must do.
        return True


def _lock_file(results_dir: Path, run_id: str) -> Path:
    return results_dir / ".running" / hashlib.sha256(run_id.encode()).hexdigest()[:16]
