"""A user's source as a folder or an archive, and archives that no build would use. Nothing is compiled."""

import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from cryptobench.errors import BuildError
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.native.sources import SUPPLIED
from cryptobench.payload.native.supplied import notices_of_unused_archives
from tests import needs

LANDMARK = "src/a.c"


def put(file, text="int a;"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def git(folder, *arguments):
    command = [
        needs.tool("git"),
        "-C",
        folder,
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@example.com",
        *arguments,
    ]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def folder(tmp_path):
    put(tmp_path / "my lib" / LANDMARK)
    return tmp_path / "my lib"


@pytest.fixture
def commit(folder):
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "a")
    return git(folder, "rev-parse", "HEAD")


def test_a_folder_counts_by_content_without_what_builds_and_runs_leave(folder, tmp_path):
    first = OwnSource.read(folder).sha256
    moved = Path(shutil.copytree(folder, tmp_path / "moved"))
    for name in ("src/a.o", ".git/x", "build/CMakeCache.txt", "build/b.c", "reports/results.db"):
        put(moved / name)
    assert OwnSource.read(moved).sha256 == first
    put(moved / LANDMARK, "int b;")
    assert OwnSource.read(moved).sha256 != first
    (folder / LANDMARK).rename(folder / "src/b.c")
    assert OwnSource.read(folder).sha256 != first


def test_the_commit_is_the_folders_own_and_says_when_files_differ(folder, commit):
    put(folder / "unpacked" / LANDMARK)
    assert OwnSource.read(folder).commit == commit
    assert OwnSource.read(folder / "unpacked").commit is None
    put(folder / LANDMARK, "int b;")
    assert OwnSource.read(folder).commit == f"{commit}-dirty"


@pytest.mark.parametrize("name", ["lib.tar.gz", "lib.zip"])
def test_an_archive_gives_its_top_folder_and_its_commit(folder, commit, name, tmp_path):
    git(folder, "archive", "--prefix=crate/deps/lib/", "--output", tmp_path / name, "HEAD")
    source = OwnSource.read(tmp_path / name)
    assert source.commit == commit
    assert source.copy(tmp_path / "copy", LANDMARK) == tmp_path / "copy/crate/deps/lib"


def test_an_archive_writes_nothing_outside_its_folder(folder, tmp_path):
    with tarfile.open(tmp_path / "lib.tar", "w") as tar:
        tar.add(folder / LANDMARK, LANDMARK)
        tar.add(folder / LANDMARK, "../escaped")
    assert (OwnSource.read(tmp_path / "lib.tar").copy(tmp_path / "copy", LANDMARK) / LANDMARK).is_file()
    assert not (tmp_path / "escaped").exists()


def test_what_is_not_the_source_is_refused(folder, tmp_path):
    with pytest.raises(BuildError, match="neither a tar nor a zip"):
        OwnSource.read(folder / LANDMARK)
    source = OwnSource.read(folder)
    with pytest.raises(BuildError, match="it has no library/aes"):
        source.copy(tmp_path / "1", "library/aes.c")
    put(folder / LANDMARK, "int b;")
    with pytest.raises(BuildError, match="changed while"):
        source.copy(tmp_path / "2", LANDMARK)
    with pytest.raises(BuildError, match="more than once"):
        OwnSource.read(tmp_path).copy(tmp_path / "3", LANDMARK)


def test_a_supplied_archive_that_is_not_pinned_is_never_passed_over(tmp_path, monkeypatch, cli):
    monkeypatch.setenv(SUPPLIED, str(tmp_path))
    put(tmp_path / "README")
    assert notices_of_unused_archives() == []
    put(tmp_path / "boringssl-patched.tar.gz")
    (notice,) = notices_of_unused_archives()
    assert "boringssl-patched.tar.gz is not used" in notice and "`libraries`" in notice

    put(tmp_path / recipe_for("boringssl", "x86_64").source.package.archive)
    for command in (("payload", "build"), ("run", "--config", "quick.yaml", "--device", "host")):
        done = cli(*command)
        assert done.exit_code == 1 and "is not the pinned source of boringssl" in done.output
