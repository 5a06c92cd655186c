import subprocess
import sys

import pytest

from tests.benchmarks.__main__ import passes


@pytest.mark.parametrize(("met", "passed"), [(True, True), (None, True), (False, False)])
def test_a_missed_target_fails_its_benchmark(met, passed):
    program = f"from tests.benchmarks.table import report; report('a', '1', '2', {met}); report('b', '1')"
    assert passes([sys.executable, "-c", program]) is passed


def test_a_benchmark_that_fails_gives_an_exit_code():
    done = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks", "absent"], capture_output=True, check=False
    )
    assert (done.returncode, b"did not finish: absent" in done.stderr) == (1, True)
