"""Unpacks a user's tar or zip archive, however it was made."""

import contextlib
import lzma
import os
import posixpath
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

MAX_BYTES = 4 << 30

_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)


@dataclass(frozen=True)
class _Member:
    name: str
    mode: int
    content: bytes = b""
    modified_s: float = 0.0
    link_to: str | None = None
    """From the archive's top."""


def check_size(source: Path, size_bytes: int) -> None:
    if size_bytes > MAX_BYTES:
        raise BuildError(f"{source} holds over {MAX_BYTES >> 30} GiB. Name the library's source alone")


def commit_of_archive(archive: Path) -> str | None:
    """`git archive` leaves it as a comment."""
    with _reading(archive):
        if tarfile.is_tarfile(archive):
            with tarfile.open(archive) as tar:
                comment = tar.pax_headers.get("comment", "")
        elif zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                comment = zipped.comment.decode("ascii", "replace")
        else:
            raise BuildError(f"{archive} is neither a tar nor a zip archive, or it is cut short")
    return comment if re.fullmatch(r"[0-9a-f]{40,64}", comment) else None


def unpack(archive: Path, into: Path) -> None:
    """Writes plain files, and only under `into`. A link becomes a copy of what it names in the archive."""
    links: dict[Path, Path] = {}
    for member in _members(archive):
        file = _place(into, member.name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if member.link_to is not None:
            links[file] = _place(into, member.link_to)
            continue
        file.write_bytes(member.content)
        file.chmod(0o755 if member.mode & stat.S_IXUSR else 0o644)
        # Makefiles compare these times to decide what to generate again.
        os.utime(file, (member.modified_s, member.modified_s))
    _copy_links(archive, links)


def _place(into: Path, name: str) -> Path:
    """Without a leading slash, drive or `..`, as tar itself unpacks."""
    return into / posixpath.normpath("/" + re.sub(r"^\w:", "", name).lstrip("/")).lstrip("/")


def _copy_links(archive: Path, links: dict[Path, Path]) -> None:
    def is_whole(target: Path) -> bool:
        return target.exists() and not any(link.is_relative_to(target) for link in links)

    size_bytes = 0
    links = {link: target for link, target in links.items() if not link.is_relative_to(target)}
    while link := next((link for link, target in links.items() if is_whole(target)), None):
        target = links.pop(link)
        size_bytes += sum(file.stat().st_size for file in (target, *target.rglob("*")))
        check_size(archive, size_bytes)
        if target.is_dir():
            shutil.copytree(target, link, dirs_exist_ok=True)
        else:
            shutil.copy2(target, link)
    for link in links:
        # Most such links are no part of the build. If this one is, the compiler gives the cause.
        if link.suffix and not link.exists():
            link.write_text('#error "this file is a link to one that the archive lacks"\n', encoding="utf-8")


@contextlib.contextmanager
def _reading(archive: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BuildError(f"{archive} is damaged or cut short, and cannot be unpacked: {error}") from error


def _members(archive: Path) -> Iterator[_Member]:
    with _reading(archive):
        yield from _tar_members(archive) if tarfile.is_tarfile(archive) else _zip_members(archive)


def _tar_members(archive: Path) -> Iterator[_Member]:
    size_bytes = 0
    with tarfile.open(archive) as tar:
        for member in tar:
            size_bytes += member.size
            check_size(archive, size_bytes)
            if member.issym() or member.islnk():
                start = posixpath.dirname(member.name) if member.issym() else ""
                yield _Member(member.name, member.mode, link_to=posixpath.join(start, member.linkname))
            elif member.isfile() and (content := tar.extractfile(member)):
                yield _Member(member.name, member.mode, content.read(), member.mtime)


def _zip_members(archive: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as zipped:
        check_size(archive, sum(member.file_size for member in zipped.infolist()))
        for member in zipped.infolist():
            # Windows PowerShell writes backslashes.
            name, mode = member.filename.replace("\\", "/"), member.external_attr >> 16
            if stat.S_ISLNK(mode):
                target = os.fsdecode(zipped.read(member))
                yield _Member(name, mode, link_to=posixpath.join(posixpath.dirname(name), target))
            elif not name.endswith("/"):
                yield _Member(name, mode, zipped.read(member))
