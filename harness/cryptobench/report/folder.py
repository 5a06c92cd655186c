"""Putting a rendering in its run's folder, and pointing `latest` at the newest one."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from cryptobench.text import slug

LATEST = "latest"
_PARTS = ("tables", "figures", "report.tex", "index.html")


def run_folder(results_dir: Path, run_id: str) -> Path:
    """A store can come from anywhere, so an id that is no plain name is not trusted as a path."""
    plain = run_id[:1].isalnum() and all(char.isalnum() or char in "-_." for char in run_id)
    return results_dir / (run_id if plain and run_id != LATEST else f"run-{slug(run_id)}")


@contextmanager
def rendering(results_dir: Path, run_id: str, newest_first: Callable[[], Sequence[str]]) -> Iterator[Path]:
    """An empty rendering to fill. It replaces the older one only once it is whole."""
    results_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".report-", dir=results_dir) as scratch:
        draft = Path(scratch, "draft")
        for name in ("tables", "figures"):
            (draft / name).mkdir(parents=True)
        yield draft
        with FileLock(results_dir / ".report.lock"):
            _install(draft, run_folder(results_dir, run_id))
            folders = (run_folder(results_dir, run) for run in [*newest_first(), run_id])
            _point_latest(next(f for f in folders if (f / "index.html").is_file()), Path(scratch))


def _install(draft: Path, folder: Path) -> None:
    """Other files in the folder, such as a compiled report.pdf, are the user's and stay."""
    folder.mkdir(exist_ok=True)
    for name in _PARTS:
        if (folder / name).is_dir():
            (folder / name).rename(draft / f"old-{name}")
        if (draft / name).exists():
            (draft / name).replace(folder / name)


def _point_latest(newest: Path, scratch: Path) -> None:
    latest = newest.with_name(LATEST)
    if latest.is_symlink() or not latest.is_dir():
        try:
            (scratch / LATEST).symlink_to(newest.name, target_is_directory=True)
            (scratch / LATEST).replace(latest)
        except OSError:
            latest.unlink(missing_ok=True)
        else:
            return
    # Windows without developer mode, and FAT or SMB volumes, have no symbolic links: `latest` is a copy.
    copy = scratch / "copy"
    copy.mkdir()
    for name in _PARTS:
        if (newest / name).is_dir():
            shutil.copytree(newest / name, copy / name)
        elif (newest / name).is_file():
            shutil.copyfile(newest / name, copy / name)
    _install(copy, latest)
