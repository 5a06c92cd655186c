import os

import pytest

from tests.phone.fixtures import phones  # noqa: F401


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Locks and journals of one test never meet another's, or the user's."""
    monkeypatch.setenv("CRYPTOBENCH_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


def _fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"a skip fails in CI: {report.longrepr}"
    return report
