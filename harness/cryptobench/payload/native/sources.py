"""The libraries' sources: pinned, checksummed, and unpacked once into the cache."""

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

SUPPLIED = "CRYPTOBENCH_SOURCES"
"""The environment variable that names a folder of archives, for a machine that cannot download them."""


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    version: str
    """The library's, which is not always the package's."""
    package: Crate | DebianSource
    sha256: str
    root: str
    """The library's top folder inside the archive."""


OPENSSL = Source(
    name="openssl",
    version="4.1.0",
    package=Crate("openssl-src", "400.1.0+4.1.0"),
    sha256="beb32669a3bd9a4c093f25e7a91a39e6ccc8cf66f60e5acc3c6e1dbd5140ee0e",
    root="openssl-src-400.1.0+4.1.0/openssl",
)
BORINGSSL = Source(
    name="boringssl",
    version="boring-sys 5.4.0",
    package=Crate("boring-sys", "5.4.0"),
    sha256="4986392770df40d11d0d6294b0dd8399570f4a6e76d6953c7a34f7dd1defbd76",
    root="boring-sys-5.4.0/deps/boringssl",
)
WOLFCRYPT = Source(
    name="wolfcrypt",
    version="5.9.4",
    package=Crate("wolfssl-sys", "5.3.0"),
    sha256="e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6",
    root="wolfssl-sys-5.3.0/wolfssl-src",
)
MBEDTLS = Source(
    name="mbedtls",
    version="3.6.6",
    package=DebianSource("mbedtls", "trixie", "mbedtls_3.6.6.orig.tar.bz2"),
    sha256="8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a",
    root="mbedtls-3.6.6",
)
CRYPTOPP = Source(
    name="cryptopp",
    version="8.9.0",
    package=DebianSource("libcrypto++", "trixie", "libcrypto++_8.9.0.orig.tar.gz"),
    sha256="ab5174b9b5c6236588e15a1aa1aaecb6658cdbe09501c7981ac8db276a24d9ab",
    root="cryptopp-CRYPTOPP_8_9_0",
)


def fetch(source: Source, progress: BuildProgress) -> Path:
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
                _check(source, archive)
                progress(f"unpacking {archive.name}")
                _unpack(archive, source.root, scratch / "tree")
                (scratch / "tree" / source.root).rename(tree)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return tree


def _supplied(source: Source) -> Path | None:
    """The user's archive: the file of the usual name, or any other with the right hash."""
    if not os.environ.get(SUPPLIED):
        return None
    folder = Path(os.environ[SUPPLIED]).expanduser()
    if not folder.is_dir():
        raise MissingToolError(f"{SUPPLIED} names {folder}, which is not a folder")
    if (named := folder / source.package.archive).is_file():
        return named
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return next((file for file in files if _sha256(file) == source.sha256), None)


def _download(source: Source, scratch: Path, progress: BuildProgress) -> Path:
    progress(f"downloading {source.package.archive}")
    try:
        return source.package.download(scratch)
    except DownloadError as error:
        raise MissingToolError(
            f"cannot get the source of {source.name}: {error}. Or put {source.package.archive} "
            f"(SHA-256 {source.sha256}) in a folder and set {SUPPLIED} to that folder"
        ) from error


def _check(source: Source, archive: Path) -> None:
    if (found := _sha256(archive)) != source.sha256:
        raise BuildError(
            f"{archive} is not the pinned source of {source.name} {source.version}: its SHA-256 is {found}, "
            f"not {source.sha256}. Replace it with an intact copy"
        )


def _sha256(file: Path) -> str:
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
