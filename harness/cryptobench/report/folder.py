"""Putting a rendering in its run's folder, and pointing `latest` at the newest one."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from cryptobench.scratch import remove_abandoned, scratch_folder
from cryptobench.text import slug

LATEST = "latest"
_PARTS = ("tables", "figures", "references.bib", "report.tex", "index.html")


def run_folder(results_dir: Path, run_id: str) -> Path:
    """A store can come from anywhere, so an id that is no plain name is not trusted as a path."""
    plain = run_id[:1].isalnum() and all(char.isalnum() or char in "-_." for char in run_id)
    is_taken = run_id in (LATEST, "index.html") or run_id.startswith("results.")
    return results_dir / (run_id if plain and not is_taken else f"run-{slug(run_id)}")


def has_report(results_dir: Path, run_id: str) -> bool:
    return (run_folder(results_dir, run_id) / "index.html").is_file()


def has_report_parts(results_dir: Path, run_id: str) -> bool:
    return any((run_folder(results_dir, run_id) / name).exists() for name in _PARTS)


def replace_lab_page(results_dir: Path, render: Callable[[], Iterable[str]]) -> Path:
    """Runs that end together take turns, so the last page knows of them all."""
    draft = results_dir / ".index.new"
    with FileLock(results_dir / ".lab.lock"):
        try:
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as page:
                page.writelines(render())
            return draft.replace(results_dir / "index.html")
        finally:
            draft.unlink(missing_ok=True)


def remove_reports(results_dir: Path, run_ids: Sequence[str], newest_first: Sequence[str]) -> None:
    """A folder stays only if the user has put other files in it."""
    remove_abandoned(results_dir)
    with FileLock(results_dir / ".report.lock"):
        for run_id in run_ids:
            _remove(run_folder(results_dir, run_id))
        if newest := next((run_id for run_id in newest_first if has_report(results_dir, run_id)), None):
            with scratch_folder(results_dir) as scratch:
                _point_latest(run_folder(results_dir, newest), scratch)
        elif (results_dir / LATEST).is_symlink():
            (results_dir / LATEST).unlink()
        else:
            _remove(results_dir / LATEST)


def _remove(folder: Path) -> None:
    # The page goes first: without it, a folder that is half removed counts as no report.
    for part in (folder / name for name in reversed(_PARTS)):
        if part.is_dir() and not part.is_symlink():
            shutil.rmtree(part)
        else:
            part.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def rendering(results_dir: Path, run_id: str, newest_first: Callable[[], Sequence[str]]) -> Iterator[Path]:
    """An empty rendering to fill. It replaces the older one only once it is whole."""
    results_dir.mkdir(parents=True, exist_ok=True)
    with scratch_folder(results_dir) as scratch:
        draft = scratch / "draft"
        for name in ("tables", "figures"):
            (draft / name).mkdir(parents=True)
        yield draft
        with FileLock(results_dir / ".report.lock"):
            _install(draft, run_folder(results_dir, run_id))
            folders = (run_folder(results_dir, run) for run in [*newest_first(), run_id])
            _point_latest(next(f for f in folders if (f / "index.html").is_file()), scratch)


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
