"""A user's folder or archive of a library's source, known by its content."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir, store_file
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.own_archive import check_size, commit_of_archive, unpack

_OUTPUT_SUFFIXES = (".o", ".obj", ".a", ".so", ".d", ".dylib", ".pyc")
_SIGNS_OF_OUTPUT_FOLDERS = {"CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg", store_file(Path()).name}


@dataclass(frozen=True, kw_only=True)
class OwnSource:
    path: Path
    sha256: str
    """Of an archive, or of a folder's files with their names."""
    commit: str | None
    """Ends in `-dirty` if tracked files differ from it."""

    @classmethod
    def read(cls, path: Path) -> "OwnSource":
        commit = commit_of_folder(path) if path.is_dir() else commit_of_archive(path)
        return cls(path=path, sha256=_sha256(path), commit=commit)

    def copy(self, into: Path, landmark: str) -> Path:
        """The top folder of a copy, which no edit reaches in mid-build. `landmark` is a file under it."""
        if self.path.is_dir():
            for name in _files(self.path):
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.path / name, into / name)
            copied = _sha256(into)
        else:
            unpack(self.path, into)
            copied = _sha256(self.path)
        if copied != self.sha256:
            raise BuildError(f"{self.path} changed while it was being read. Run the command again")

        depth = len(Path(landmark).parts)
        tops = sorted({file.parents[depth - 1] for file in into.rglob(landmark)}, key=lambda p: len(p.parts))
        if not tops:
            raise BuildError(f"{self.path} is not that library's source: it has no {landmark}")
        if len(tops) > 1 and tops[0] not in tops[1].parents:
            both = " and ".join(str(top.relative_to(into)) for top in tops[:2])
            raise BuildError(f"{self.path} holds the library more than once, in {both}. Name one folder")
        return tops[0]


def _files(top: Path) -> list[str]:
    """Without what builds, runs and version control leave there, so that these cause no new build."""
    names, size_bytes, cache = [], 0, cache_dir().resolve()
    for folder, folders, files in os.walk(top, followlinks=True):
        here = Path(folder)
        if here != top and here.is_symlink() and _leads_back(here, top):
            folders.clear()
            continue
        if here != top and (_SIGNS_OF_OUTPUT_FOLDERS.intersection(files) or here.resolve() == cache):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (here / name for name in files if name != ".git"):
            if file.suffix not in _OUTPUT_SUFFIXES and file.is_file():
                names.append(file.relative_to(top).as_posix())
                size_bytes += file.stat().st_size
        check_size(top, size_bytes)
    return sorted(names)


def _leads_back(link: Path, top: Path) -> bool:
    above = (top / parent for parent in link.relative_to(top).parents)
    return any(folder.resolve().is_relative_to(link.resolve()) for folder in above)


def _sha256(path: Path) -> str:
    if not path.is_dir():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    digest = hashlib.sha256()
    for name in _files(path):
        digest.update(f"{_sha256(path / name)}  ".encode() + os.fsencode(name) + b"\n")
    return digest.hexdigest()


def commit_of_folder(folder: Path) -> str | None:
    git = ["git", "--no-optional-locks", "-C", str(folder)]
    try:
        # A folder that merely lies in some work tree has nothing to do with that tree's commit.
        if not run_tool([*git, "ls-files"]):
            return None
        commit = run_tool([*git, "rev-parse", "HEAD"]).strip()
        is_dirty = run_tool([*git, "status", "--porcelain", "--untracked-files=no", "--", "."])
    except BuildError:
        return None
    return f"{commit}-dirty" if is_dirty else commit


def sha256_of_files(files: Iterable[Path]) -> str:
    return hashlib.sha256("".join(map(_sha256, files)).encode()).hexdigest()
