"""A user's folder or archive of a library's source, known by its content."""

import hashlib
import os
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.locations import cache_dir, store_file
from cryptobench.payload.commands import run_tool

MAX_BYTES = 4 << 30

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
        commit = _commit_of_folder(path) if path.is_dir() else _commit_of_archive(path)
        return cls(path=path, sha256=_sha256(path), commit=commit)

    def copy(self, into: Path, landmark: str) -> Path:
        """The top folder of a copy, which no edit reaches in mid-build. `landmark` is a glob under it."""
        if self.path.is_dir():
            for name in _files(self.path):
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.path / name, into / name)
            copied = _sha256(into)
        else:
            _unpack(self.path, into)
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
    for folder, folders, files in os.walk(top):
        here = Path(folder)
        if here != top and (_SIGNS_OF_OUTPUT_FOLDERS.intersection(files) or here.resolve() == cache):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (here / name for name in files if name != ".git"):
            if file.suffix not in _OUTPUT_SUFFIXES and file.is_file():
                names.append(file.relative_to(top).as_posix())
                size_bytes += file.stat().st_size
        _check_size(top, size_bytes)
    return sorted(names)


def _check_size(source: Path, size_bytes: int) -> None:
    if size_bytes > MAX_BYTES:
        raise BuildError(f"{source} holds over {MAX_BYTES >> 30} GiB. Name the library's source alone")


def _sha256(path: Path) -> str:
    if not path.is_dir():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    digest = hashlib.sha256()
    for name in _files(path):
        digest.update(f"{_sha256(path / name)}  ".encode() + os.fsencode(name) + b"\n")
    return digest.hexdigest()


def _commit_of_folder(folder: Path) -> str | None:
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


def _commit_of_archive(archive: Path) -> str | None:
    """`git archive` leaves it as a comment."""
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            comment = tar.pax_headers.get("comment", "")
    elif zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            comment = zipped.comment.decode("ascii", "replace")
    else:
        raise BuildError(f"{archive} is neither a tar nor a zip archive")
    return comment if re.fullmatch(r"[0-9a-f]{40,64}", comment) else None


@dataclass(frozen=True)
class _Member:
    name: str
    mode: int
    content: bytes
    modified_s: float = 0.0


def _unpack(archive: Path, into: Path) -> None:
    """Plain files only, and only under `into`."""
    try:
        for member in _tar_members(archive) if tarfile.is_tarfile(archive) else _zip_members(archive):
            file = (into / member.name).resolve()
            if file.is_relative_to(into.resolve()) and file.suffix not in _OUTPUT_SUFFIXES:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(member.content)
                file.chmod(0o755 if member.mode & stat.S_IXUSR else 0o644)
                # Makefiles compare these times to decide what to generate again.
                os.utime(file, (member.modified_s, member.modified_s))
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BuildError(f"{archive} cannot be unpacked: {error}") from error


def _tar_members(archive: Path) -> Iterator[_Member]:
    size_bytes = 0
    with tarfile.open(archive) as tar:
        for member in tar:
            size_bytes += member.size
            _check_size(archive, size_bytes)
            if member.isfile() and (content := tar.extractfile(member)):
                yield _Member(member.name, member.mode, content.read(), member.mtime)


def _zip_members(archive: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as zipped:
        _check_size(archive, sum(member.file_size for member in zipped.infolist()))
        for member in zipped.infolist():
            mode = member.external_attr >> 16
            if not member.is_dir() and not stat.S_ISLNK(mode):
                yield _Member(member.filename, mode, zipped.read(member))
