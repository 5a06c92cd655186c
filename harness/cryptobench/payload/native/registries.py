"""Downloads a source archive through cargo or apt, with the mirrors set up for them."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import MissingToolError
from cryptobench.payload.tools import CARGO

_DEADLINE_S = 900
_DEBIAN_KEYS = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class DownloadError(Exception):
    """The message gives the cause and the next step."""


@dataclass(frozen=True)
class Crate:
    name: str
    version: str

    @property
    def archive(self) -> str:
        return f"{self.name}-{self.version}.crate"

    def download(self, scratch: Path) -> Path:
        if cached := self._cached():
            return cached
        try:
            cargo = CARGO.find()
        except MissingToolError as error:
            raise DownloadError(str(error)) from error
        try:
            _run([cargo, "info", f"{self.name}@{self.version}"], scratch)
        except DownloadError:
            self._fetch_with_dependencies(cargo, scratch)
        if cached := self._cached():
            return cached
        raise DownloadError("cargo left no archive in its cache. Turn off its vendored sources")

    def _fetch_with_dependencies(self, cargo: str, scratch: Path) -> None:
        """For cargo before 1.82, which has no `info`."""
        version = self.version.partition("+")[0]
        manifest = (
            '[package]\nname = "fetch"\nversion = "0.0.0"\n[lib]\npath = "lib.rs"\n[workspace]\n'
            f'[dependencies]\n{self.name} = {{ version = "={version}", default-features = false }}\n'
        )
        (scratch / "Cargo.toml").write_text(manifest, encoding="utf-8")
        (scratch / "lib.rs").touch()
        _run([cargo, "fetch"], scratch)

    def _cached(self) -> Path | None:
        home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
        return next(home.glob(f"registry/cache/*/{self.archive}"), None)


@dataclass(frozen=True)
class DebianSource:
    name: str
    suite: str
    """The Debian release that has the archive."""
    archive: str

    def download(self, scratch: Path) -> Path:
        if not shutil.which("apt-get"):
            raise DownloadError("it comes from Debian, and this machine has no apt-get. Use one that has")
        release = _release()
        uris = _run(["apt-get", "update", "--print-uris", "-o", "Debug::NoLocking=1"], scratch)
        mirror = distribution_mirror(uris, release)
        if not mirror:
            raise DownloadError(f"apt has no mirror for this system's release ({release}). Add one")
        # Only Debian's mirrors have the suite, but a derivative's own release may carry the same archive.
        keys = f"[signed-by={_DEBIAN_KEYS}] " if _DEBIAN_KEYS.is_file() else ""
        faults: list[str] = []
        for suite, entry in (
            (self.suite, f"deb-src {keys}{mirror} {self.suite} main"),
            (release, f"deb-src {mirror} {release} main universe"),
        ):
            try:
                return self._download_from(entry, scratch / f"apt-{len(faults)}")
            except DownloadError as error:
                faults.append(f"{suite}: {error}")
        raise DownloadError("; ".join(faults))

    def _download_from(self, entry: str, state: Path) -> Path:
        """apt keeps its state under `state`, so this needs no root and leaves the system's lists alone."""
        for folder in ("lists/partial", "cache/archives/partial", "none"):
            (state / folder).mkdir(parents=True)
        (state / "status").touch()
        (state / "sources.list").write_text(entry + "\n", encoding="utf-8")
        hooks = ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")
        (state / "apt.conf").write_text(
            "".join(f"#clear APT::Update::{h};\n" for h in hooks), encoding="utf-8"
        )
        options = {
            "Dir::State::Lists": state / "lists",
            "Dir::State::status": state / "status",
            "Dir::Cache": state / "cache",
            "Dir::Etc::SourceList": state / "sources.list",
            "Dir::Etc::SourceParts": state / "none",
            "APT::Sandbox::User": "root",  # As root, apt would else drop to a user who cannot write here.
            "Acquire::Languages": "none",
        }
        apt = ["apt-get", "-qq", "-c", "apt.conf", *(f"-o{name}={value}" for name, value in options.items())]
        _run([*apt, "update"], state)
        _run([*apt, "source", "--download-only", "--tar-only", self.name], state)
        if not (state / self.archive).is_file():
            raise DownloadError(f"it now has another version of {self.name}")
        return state / self.archive


def distribution_mirror(uris: str, release: str) -> str | None:
    """The mirror that serves `release`'s main component, from `apt-get update --print-uris`."""
    found = re.search(rf"^'([^']+)/dists/{re.escape(release)}/main/", uris, re.MULTILINE)
    return found[1] if found else None


def _release() -> str:
    """The Debian or Ubuntu release that this system is, or is made from."""
    try:
        system = platform.freedesktop_os_release()
    except OSError:
        system = {}
    names = ("UBUNTU_CODENAME", "DEBIAN_CODENAME", "VERSION_CODENAME")
    return next((system[name] for name in names if system.get(name)), "unknown")


def _run(command: Sequence[str], folder: Path) -> str:
    # A fetched cargo looks for its rustc on PATH.
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), str(CARGO.prefix / "bin")))
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_DEADLINE_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DownloadError(f"{command[0]} did not finish ({error}). Check the network") from error
    if done.returncode:
        said = " ".join(done.stderr.split())[-300:]
        raise DownloadError(f"{command[0]} failed ({said}). Check the network and its mirror")
    return done.stdout
