"""Fetching the build tools that a machine lacks."""

import subprocess

import pytest

from cryptobench.errors import MissingToolError
from cryptobench.payload import tools
from cryptobench.payload.commands import run_tool


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with an empty PATH and an empty cache."""
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path / "a cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(tools.INSTALLED_ONLY, raising=False)
    return tmp_path


def test_a_missing_tool_is_fetched_once_and_an_installed_one_is_preferred(bare, caplog):
    tools.MAKE.prefix.mkdir(parents=True)
    (tools.MAKE.prefix / "left by a fetch that was killed").touch()
    make = tools.MAKE.find()
    assert make.startswith(str(bare / "a cache")) and "GNU Make" in run_tool([make, "--version"])
    assert not list(tools.MAKE.prefix.glob("left*"))
    assert tools.MAKE.find() == make
    assert caplog.messages == [
        f"make is not installed. Fetching make from conda-forge into {tools.MAKE.prefix}."
    ]

    (bare / "make").touch(0o755)
    assert tools.MAKE.find() == str(bare / "make")


def test_a_failed_fetch_gives_its_cause_and_the_package_to_install(bare, monkeypatch):
    def offline(command, **_):
        raise subprocess.CalledProcessError(1, command, stderr="no route\n")

    monkeypatch.setattr(subprocess, "run", offline)
    with pytest.raises(MissingToolError, match=r"fetching it failed \(no route\).*apt-get install maven"):
        tools.MAVEN.find()
    assert not tools.MAVEN.fetched()
