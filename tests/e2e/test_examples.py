"""The commands in docs/examples, from a bare environment, on a small nightly.yaml."""

import configparser
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from cryptobench.locations import cache_dir
from tests.e2e.support import TWO_CELLS

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@pytest.fixture
def at_home(phones, tmp_path):
    phones(payloads=["boringssl"])
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "nightly.yaml").write_text(TWO_CELLS, encoding="utf-8")
    env = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin", "CRYPTOBENCH_CACHE": str(cache_dir())}
    pipes = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    return lambda command: subprocess.run(command, env=env, cwd=tmp_path, start_new_session=True, **pipes)


def test_cron_mails_only_when_something_is_wrong(at_home, tmp_path):
    command = [
        "/bin/sh",
        "-c",
        (EXAMPLES / "crontab").read_text("utf-8").splitlines()[-1].split(maxsplit=5)[5],
    ]
    assert at_home(command).stdout == ""
    assert "2 ok" in (tmp_path / "lab.log").read_text("utf-8")
    (tmp_path / "nightly.yaml").write_text(TWO_CELLS + "devices: [absent]\n", encoding="utf-8")
    assert "absent" in at_home(command).stdout


def test_the_systemd_services_command(at_home, tmp_path):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(EXAMPLES / "cryptobench.service", encoding="utf-8")
    result = at_home(shlex.split(unit["Service"]["ExecStart"].replace("%h", str(tmp_path))))
    assert (result.returncode, "too little history" in result.stdout) == (0, True)


def test_the_service_outlives_a_logout_and_leaves_the_adb_server_running():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(EXAMPLES / "cryptobench.service", encoding="utf-8")
    assert unit["Service"]["KillMode"] == "process"
    assert unit["Service"]["Environment"].startswith("PATH=")
    manual = (EXAMPLES.parent / "guides/lab.md").read_text("utf-8")
    assert "loginctl enable-linger" in manual and "Environment=PATH" in manual
