"""Without the captures, their tests are a visible skip, and the only one that CI allows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent


def test_ci_allows_only_the_skip_for_absent_captures(tmp_path):
    copy = tmp_path / "repository"
    shutil.copytree(TESTS, copy / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "tests/test_other.py").write_text("import pytest\ndef test_other(): pytest.skip('no tool')\n")
    files = ["tests/sensors/test_captures.py", "tests/test_other.py"]
    said = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-ra", "--import-mode=importlib", *files],
        cwd=copy,
        env=os.environ | {"CI": "true"},
        capture_output=True,
        text=True,
    ).stdout
    assert "SKIPPED" in said
    assert "captures of real phones" in said
    assert [line.split()[1] for line in said.splitlines() if line.startswith(("FAILED", "ERROR"))] == [
        "tests/test_other.py::test_other"
    ]
