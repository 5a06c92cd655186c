"""The build tools. One that this machine lacks is fetched from conda-forge into the cache."""

import logging
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from cryptobench.errors import MissingToolError
from cryptobench.locations import cache_dir

INSTALLED_ONLY = "CRYPTOBENCH_INSTALLED_TOOLS_ONLY"
"""The environment variable that, when set, forbids fetching a tool."""
_COMPLETE = "complete"
_PROGRAM_FOLDERS = ("lib/jvm/bin", "bin", "Library/lib/jvm/bin", "Library/bin")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Tool:
    title: str
    program: str
    conda_spec: str
    left_out: tuple[str, ...] = ()
    """The starts of the names of dependencies that our use of it does not need."""
    debian_package: str

    @property
    def prefix(self) -> Path:
        return cache_dir() / "tools" / self.program

    def find(self) -> str:
        """The installed program, or else the fetched one."""
        return shutil.which(self.program) or self.fetch()

    def fetched(self) -> str | None:
        if not (self.prefix / _COMPLETE).exists():
            return None
        return shutil.which(
            self.program, path=os.pathsep.join(str(self.prefix / f) for f in _PROGRAM_FOLDERS)
        )

    def fetch(self, lack: str | None = None) -> str:
        """The program in the cache. `lack` says what is wrong with the installed one, if there is one."""
        if program := self.fetched():
            return program
        lack = lack or f"{self.title} is not installed"
        remedy = f"Install it, such as by: apt-get install {self.debian_package}"
        if os.environ.get(INSTALLED_ONLY):
            raise MissingToolError(f"{lack}, and {INSTALLED_ONLY} forbids fetching it. {remedy}")
        try:
            self.prefix.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.prefix.with_suffix(".lock")):
                if not self.fetched():
                    _log.warning("%s. Fetching %s from conda-forge into %s.", lack, self.title, self.prefix)
                    self._install()
        except (OSError, subprocess.CalledProcessError) as error:
            said = " ".join(str(getattr(error, "stderr", None) or error).split())[-300:]
            raise MissingToolError(f"{lack}, and fetching it failed ({said}). {remedy}") from error
        if program := self.fetched():
            return program
        raise MissingToolError(f"{lack}, and conda-forge's package has no {self.program}. {remedy}")

    def _install(self) -> None:
        # Conda's files hold their own path, so the folder cannot be filled under another name.
        shutil.rmtree(self.prefix, ignore_errors=True)
        self.prefix.mkdir()
        arguments = (str(self.prefix.absolute()), self.conda_spec, *self.left_out)
        subprocess.run(
            [sys.executable, "-P", "-m", "cryptobench.payload.conda", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=True,
        )
        (self.prefix / _COMPLETE).touch()


JDK = Tool(title="Java", program="javac", conda_spec="openjdk 17.*", debian_package="default-jdk-headless")
MAVEN = Tool(
    title="Maven", program="mvn", conda_spec="maven 3.*", left_out=("openjdk",), debian_package="maven"
)
# It only downloads crates, and compiles nothing.
CARGO = Tool(
    title="cargo",
    program="cargo",
    conda_spec="rust >=1.82",
    left_out=("gcc_impl", "sysroot", "rust-std"),
    debian_package="cargo",
)
PERL = Tool(title="Perl", program="perl", conda_spec="perl", debian_package="perl")
MAKE = Tool(title="make", program="make", conda_spec="make", debian_package="make")
