"""A library's source: pinned, checksummed, and unpacked once into the cache."""

import hashlib
import os
import shutil
import tarfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.native.registries import Crate, DebianSource, DownloadError
from cryptobench.payload.native.releases import download_release

SUPPLIED = "CRYPTOBENCH_SOURCES"
"""The environment variable that names a folder of archives, for a machine that cannot download them."""
PACKAGES_ONLY = "CRYPTOBENCH_PACKAGES_ONLY"
"""The environment variable that, when set, forbids asking a library's makers."""


@dataclass(frozen=True, kw_only=True)
class PinnedSource:
    name: str
    version: str
    """The library's, which is not always the package's."""
    package: Crate | DebianSource
    sha256: str
    root: str
    """The library's top folder inside the archive."""
    inner_archive: str | None = None
    """The path of the library's own archive, in a package that only wraps it. `root` is then inside that."""
    release_url: str | None = None
    """The makers' own copy of the very same archive, for when the package cannot be had."""


def fetch(source: PinnedSource, progress: BuildProgress) -> Path:
    """The top folder of the library's tree. Builds must not write to it."""
    tree = cache_dir() / "sources" / f"{source.name}-{source.sha256[:12]}"
    tree.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(tree.with_suffix(".lock")):
        if not tree.is_dir():
            # The tree gets its name last, so an interrupted fetch leaves only scratch, cleared here.
            scratch = tree.with_suffix(".partial")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            try:
                archive = _supplied(source) or _download(source, scratch, progress)
                check_pinned(source, archive)
                progress(f"unpacking {archive.name}")
                if source.inner_archive:
                    _unpack(archive, str(Path(source.inner_archive).parent), scratch / "package")
                    archive = scratch / "package" / source.inner_archive
                _unpack(archive, source.root, scratch / "tree")
                (scratch / "tree" / source.root).rename(tree)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return tree


def supplied_folder() -> Path | None:
    if not os.environ.get(SUPPLIED):
        return None
    folder = Path(os.environ[SUPPLIED]).expanduser()
    if not folder.is_dir():
        raise MissingToolError(f"{SUPPLIED} names {folder}, which is not a folder")
    return folder


def _supplied(source: PinnedSource) -> Path | None:
    """The user's archive: the file of the usual name, or any other with the right hash."""
    folder = supplied_folder()
    if folder is None:
        return None
    if (named := folder / source.package.archive).is_file():
        return named
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return next((file for file in files if sha256_of(file) == source.sha256), None)


def _download(source: PinnedSource, scratch: Path, progress: BuildProgress) -> Path:
    archive = source.package.archive
    release_url = None if os.environ.get(PACKAGES_ONLY) else source.release_url
    progress(f"downloading {archive}")
    try:
        packaged = source.package.download(scratch)
        if not release_url or sha256_of(packaged) == source.sha256:
            return packaged
        cause = f"the package's {archive} is no longer the pinned one"
    except DownloadError as error:
        cause = str(error)
    if release_url:
        progress(f"downloading {release_url}")
        try:
            return download_release(release_url, scratch / archive)
        except DownloadError as error:
            cause = f"{cause}. {error}"
    raise MissingToolError(
        f"cannot get the source of {source.name}: {cause}. Or put {archive} "
        f"(SHA-256 {source.sha256}) in a folder and set {SUPPLIED} to that folder"
    )


def check_pinned(source: PinnedSource, archive: Path) -> None:
    if (found := sha256_of(archive)) != source.sha256:
        raise BuildError(
            f"{archive} is not the pinned source of {source.name} {source.version}: its SHA-256 is {found}, "
            f"not {source.sha256}. Replace it with an intact copy. "
            "To measure another source, name it under `libraries` in the config"
        )


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _unpack(archive: Path, root: str, into: Path) -> None:
    """Write the plain files under `root`. No build needs a link, so none is made."""
    into.mkdir()
    top = (into / root).resolve()
    with tarfile.open(archive) as tar:
        for member in tar:
            file = (into / member.name).resolve()
            content = tar.extractfile(member) if member.isfile() and file.is_relative_to(top) else None
            if content:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())
                file.chmod(0o755 if member.mode & 0o100 else 0o644)
                # Makefiles compare these times to decide what to generate again.
                os.utime(file, (member.mtime, member.mtime))
    if not top.is_dir():
        raise BuildError(f"{archive} has no folder {root}")
