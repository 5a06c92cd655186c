"""cryptobench as a stranger installs it: in a new virtual environment, away from the checkout."""

import csv
import io
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.errors import MissingToolError
from cryptobench.locations import cache_dir
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.provide import provide, targets_of
from tests import needs

ROOT = Path(__file__).parents[2]
SHIPPED_NATIVE = (
    "openssl",
    "boringssl",
    "mbedtls",
    "cryptopp",
    "libsodium",
    "boringssl-jni",
    "libsodium-jni",
)


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Installation:
    def __init__(self, folder):
        self.folder = folder
        call(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        (self.site_packages,) = (folder / "venv").glob("lib/*/site-packages")

    def pip(self, *arguments):
        call(sys.executable, "-m", "pip", "--python", self.folder / "venv/bin/python", "--quiet", *arguments)

    def cryptobench(self, *arguments, **changes):
        env = {name: value for name, value in os.environ.items() if name not in ("JAVA_HOME", "PYTHONPATH")}
        env |= {name: str(value) for name, value in changes.items()}
        return call(self.folder / "venv/bin/cryptobench", *arguments, cwd=self.folder, env=env)

    def run_quick(self, *device, **env):
        """Gives the providers, once every cell is ok and the report is written."""
        self.cryptobench("run", "--config", "quick.yaml", "--quick", *device, **env)
        rows = list(csv.DictReader(io.StringIO(self.cryptobench("export", "--format", "csv", **env))))
        assert [row["status"] for row in rows] == ["ok"] * len(load_study("quick.yaml").cells), rows
        assert (self.folder / "reports/latest/index.html").stat().st_size
        return {row["provider"] for row in rows}


def path_with(folder, *programs):
    folder.mkdir()
    for program in programs:
        (folder / Path(program).name).symlink_to(program)
    return folder


def require_payloads(names, abis):
    try:
        for name in names:
            for target in targets_of(name, abis):
                provide(name, target)
    except MissingToolError as error:
        pytest.skip(str(error))


def check_contents(sdist, wheel):
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith((".jar", ".so", ".class", ".o"))]
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[3] for name in names if "/prebuilt/" in name} == {
        "java-art",
        "java-jvm",
        *(f"{name}-{abi}" for name in ("jni", *SHIPPED_NATIVE) for abi in ABIS),
    }
    assert sum(name.endswith("/libcryptobench-jni.so") for name in names) == len(ABIS)
    notices = {Path(name).name for name in names if ".dist-info/licenses/" in name}
    assert notices == {"LICENSE", *(file.name for file in (ROOT / "device_payload/licenses").iterdir())}


def test_the_wheel_runs_with_no_compiler_and_no_cache(tmp_path, phones):
    needs.payloads_for(*ABIS)
    require_payloads(("java", *SHIPPED_NATIVE), ABIS)
    sdist, wheel = call(
        sys.executable, ROOT / "harness/release.py", "--outdir", tmp_path / "dist"
    ).splitlines()
    check_contents(sdist, wheel)
    installation = Installation(tmp_path)
    installation.pip("install", "--no-compile", wheel)
    installation.pip("uninstall", "--yes", "ziglang")
    cache = tmp_path / "cache"

    only_java = path_with(tmp_path / "jre", jdk_home() / "bin/java", needs.tool("taskset"))
    assert "Conscrypt" in installation.run_quick("--device", "host", PATH=only_java, CRYPTOBENCH_CACHE=cache)

    phones(runtime="art")  # There is no network from here on.
    only_adb = path_with(tmp_path / "adb", shutil.which("adb"))
    assert "AndroidOpenSSL" in installation.run_quick(PATH=only_adb, CRYPTOBENCH_CACHE=cache)
    assert not (cache / "builds").exists()


def test_a_git_url_installs_what_a_build_needs(tmp_path, phones):
    needs.tool("git")
    require_payloads(("java", "boringssl"), ["x86_64"])
    # A repository of the work tree, so that what is not committed yet is tested too.
    repository = tmp_path / "repository"
    git = (
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    )
    call("git", "init", repository)
    call(*git, "--git-dir", repository / ".git", "--work-tree", ROOT, "add", "--all")
    call(*git, "-C", repository, "commit", "--message", "Snapshot")

    installation = Installation(tmp_path)
    installation.pip("install", "--no-deps", f"git+{repository.as_uri()}")
    # The wheel's test installs the dependencies. This one borrows them.
    (installation.site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    bundled = installation.site_packages / "cryptobench/_bundled"
    assert sorted(folder.name for folder in bundled.iterdir()) == ["configs", "device_payload"]

    # Only the slow parts are taken over: the run itself must compile and dex the payload.
    builds = tmp_path / "cache/builds"
    builds.mkdir(parents=True)
    for pattern in ("r8-*", "bouncycastle-dex-*", "tink-dex-*", "boringssl-*"):
        for folder in filter(Path.is_dir, (cache_dir() / "builds").glob(pattern)):
            (builds / folder.name).symlink_to(folder)
    (builds.parent / "sources").symlink_to(cache_dir() / "sources")

    assert "Conscrypt" in installation.run_quick("--device", "host", CRYPTOBENCH_CACHE=builds.parent)
    phones(runtime="art")
    assert "AndroidOpenSSL" in installation.run_quick(CRYPTOBENCH_CACHE=builds.parent)
    assert {"java-jvm", "java-art"} <= {folder.name.rpartition("-")[0] for folder in builds.iterdir()}
