"""Folders of built files, named by what went into them, so that none is ever stale."""

import contextlib
import hashlib
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import BuildProgress

Ingredient = str | bytes | Path
"""A file counts by its name and content, and a folder by its files. Where either lies does not count."""

_only_naming: ContextVar[bool] = ContextVar("only_naming", default=False)
_asked_for: ContextVar[list[str] | None] = ContextVar("asked_for", default=None)


@contextlib.contextmanager
def noting(*, build: bool) -> Iterator[list[str]]:
    """Collects the names of the folders that `cached` is asked for. Without `build`, it makes none."""
    names: list[str] = []
    asked, only = _asked_for.set(names), _only_naming.set(not build)
    try:
        yield names
    finally:
        _asked_for.reset(asked)
        _only_naming.reset(only)


def use_file(folder_name: str) -> Path:
    """Its time is that of the folder's last use, and its lines name the folders that it was made from."""
    return cache_dir() / "uses" / folder_name


def _note_use(folder: Path, made_from: Iterable[str] = ()) -> None:
    # A cache that is read-only still serves.
    with contextlib.suppress(OSError):
        use_file(folder.name).parent.mkdir(exist_ok=True)
        with use_file(folder.name).open("a", encoding="utf-8") as file:
            file.writelines(f"{name}\n" for name in made_from)
        use_file(folder.name).touch()


def content_key(ingredients: Iterable[Ingredient]) -> str:
    digest = hashlib.sha256()
    for ingredient in ingredients:
        for piece in _pieces(ingredient):
            digest.update(len(piece).to_bytes(8, "big") + piece)
    return digest.hexdigest()[:16]


def _pieces(ingredient: Ingredient) -> list[bytes]:
    if not isinstance(ingredient, Path):
        return [ingredient.encode() if isinstance(ingredient, str) else ingredient]
    if not ingredient.is_dir():
        return [ingredient.name.encode(), ingredient.read_bytes()]
    files = {f.relative_to(ingredient).as_posix(): f for f in ingredient.rglob("*") if f.is_file()}
    return [piece for name in sorted(files) for piece in (name.encode(), files[name].read_bytes())]


def entry(name: str, ingredients: Iterable[Ingredient]) -> Path:
    """Where `cached` keeps this folder. It exists only once it is complete."""
    return cache_dir() / "builds" / f"{name}-{content_key(ingredients)}"


def cached(
    name: str, ingredients: Iterable[Ingredient], fill: Callable[[Path], None], progress: BuildProgress
) -> Path:
    """The folder for these ingredients. If there is none, one process makes it by `fill(empty_folder)`.

    The folder is renamed after `fill`, so nothing in it may depend on its path.
    """
    folder = entry(name, ingredients)
    if (asked_for := _asked_for.get()) is not None:
        asked_for.append(folder.name)
    if _only_naming.get():
        return folder
    if folder.is_dir():
        _note_use(folder)
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{folder.name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress(f"waiting for another build of {name}")
            lock.acquire()
        try:
            if not folder.is_dir():
                _make(folder, fill)
        finally:
            lock.release()
    except OSError as error:
        raise BuildError(
            f"cannot build {name} in {folder.parent}: {error}. CRYPTOBENCH_CACHE can name another folder"
        ) from error
    return folder


def renamed(file: Path, name: str, progress: BuildProgress) -> Path:
    """A copy. A phone keeps its files by name, so two builds of one library need two names."""

    def fill(folder: Path) -> None:
        shutil.copy(file, folder / name)

    return cached("renamed", [name, file], fill, progress) / name


def _make(folder: Path, fill: Callable[[Path], None]) -> None:
    for left_over in folder.parent.glob(f"{folder.name}.partial-*"):
        shutil.rmtree(left_over, ignore_errors=True)
    # A new name each time: the compilers of a killed build may still be writing to the old one.
    scratch = folder.with_name(f"{folder.name}.partial-{secrets.token_hex(4)}")
    scratch.mkdir()
    try:
        with noting(build=True) as made_from:
            fill(scratch)
        _note_use(folder, made_from)
        scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
