import contextlib
import os
from pathlib import Path

import pytest

from tests import captures
from tests.phone.fixtures import phones  # noqa: F401

# No test, and no process that one starts, asks a library's makers for its source.
os.environ["CRYPTOBENCH_PACKAGES_ONLY"] = "1"


_PAYLOAD_FOLDERS = {"conformance", "e2e", "java", "native", "packaging", "phone"}


def pytest_collection_modifyitems(items):
    """`make check` leaves out the tests that are marked `payload` or `slow`."""
    for item in items:
        if item.path.parent.name in _PAYLOAD_FOLDERS or "phones" in item.fixturenames:
            item.add_marker(pytest.mark.payload)
        if {"browser", "paper"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Locks and journals of one test never meet another's, or the user's."""
    monkeypatch.setenv("CRYPTOBENCH_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def java_tools():
    """Puts a fetched JDK and Maven on PATH, for tests that call them or have a cache of their own."""
    from cryptobench.errors import MissingToolError
    from cryptobench.payload.jdk import jdk_home
    from cryptobench.payload.tools import MAVEN

    with contextlib.suppress(MissingToolError):
        folders = (os.environ["PATH"], jdk_home() / "bin", Path(MAVEN.find()).parent)
        os.environ["PATH"] = os.pathsep.join(map(str, folders))


@pytest.fixture(autouse=True)
def tools_for_payloads(request):
    if request.node.get_closest_marker("payload"):
        request.getfixturevalue("java_tools")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


def _fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and captures.ABSENT not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"a skip fails in CI: {report.longrepr}"
    return report


@pytest.fixture
def store(tmp_path):
    from cryptobench.store.store import Store

    with Store.open(tmp_path / "reports", create=True) as opened:
        yield opened


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in this process, from the folder that holds `store`."""
    from click.testing import CliRunner

    from cryptobench.cli import main

    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
