"""What follows the timing: the energy pass, and the check against history."""

import pytest

from cryptobench.errors import ExitCode
from cryptobench.runner.energy.rails import Rails
from cryptobench.runner.energy.window import EnergyUse
from tests.runner.scripted import crash, wrong_output

TIMING = {"precision": "1%", "max_time": "0.1s"}
ENERGY = TIMING | {"energy": True, "energy_sources": "rails", "energy_window": "2s", "energy_repeats": 2}
MONITOR = "sys/bus/iio/devices/iio:device0"


def purposes(outcome):
    processes = outcome.data.processes
    return list(zip(processes["purpose"], processes["state"], strict=True))


@pytest.fixture
def metered(rig):
    rig.phone.write(f"{MONITOR}/name", "s2mpg10-odpm\n")
    rig.phone.write(f"{MONITOR}/energy_value", "t=1000\nCH0(T=1000)[S4M_VDD_CPUCL0], 5000\n")
    return rig


def test_energy_windows_follow_the_timing_and_one_that_dies_is_redone(metered):
    metered.launcher.faults = {3: crash}
    outcome = metered.run(method=ENERGY)
    assert (
        purposes(outcome)
        == [("timing", "verified")] * 3 + [("energy", "lost")] + [("energy", "verified")] * 2
    )
    assert outcome.data.results[0].processes == 3


def test_a_wrong_output_in_an_energy_window_fails_the_cell(metered):
    metered.launcher.faults = {3: wrong_output}
    (result,) = metered.run(method=ENERGY).data.results
    assert (result.status, result.ns_per_op) == ("failed", None)


def test_a_resumed_run_measures_only_the_missing_windows(metered):
    metered.launcher.faults = {4: lambda _: metered.clock.request_stop()}
    assert metered.run(method=ENERGY).exit_code == ExitCode.INTERRUPTED
    outcome = metered.run(method=ENERGY, resume=True)
    assert purposes(outcome).count(("energy", "verified")) == 2
    assert len(metered.launcher.jobs) == 6


@pytest.mark.parametrize(("lasts", "exit_code"), [(True, ExitCode.REGRESSION), (False, ExitCode.DONE)])
def test_a_slow_night_is_a_regression_only_if_a_recheck_confirms_it(rig, lasts, exit_code):
    for night in range(8):
        rig.launcher.op_ns = lambda job, night=night: 1000 + night % 3
        rig.run(method=TIMING)
    first = len(rig.launcher.jobs)
    rig.launcher.op_ns = lambda job: 1500 if lasts or len(rig.launcher.jobs) <= first + 3 else 1000
    outcome = rig.run(method=TIMING, check=True)
    assert ("recheck", "verified") in purposes(outcome)
    assert outcome.exit_code == exit_code


def test_history_does_not_take_turns_for_a_regression(rig):
    rivals = {"name": "b", "library": ["boringssl", "openssl"], "algorithm": "SHA-256", "size": 64}
    for _ in range(8):
        rig.run(rivals, method=TIMING | {"until": "precise"})
    rig.launcher.op_ns = lambda job: 1200 if job["turns"] else 1000
    assert rig.run(rivals, check=True).exit_code == ExitCode.DONE


@pytest.mark.parametrize(
    ("watts", "windows"),
    [([2, 2.001, 2], 3), ([2, 2.001, 4, 2.02], 4), ([2, 2.14, 2.07, 2.16, 2.01], 5), ([1, 2, 3, 4, 5], 3)],
)
def test_windows_are_as_long_as_their_source_needs_and_repeat_while_that_can_make_them_tight(
    metered, monkeypatch, watts, windows
):
    figures = iter(watts)
    monkeypatch.setattr(Rails, "account", lambda _, window: EnergyUse(energy_j=next(figures) * window.ops))
    outcome = metered.run(method=ENERGY | {"energy_window": "auto", "energy_repeats": "auto"})
    assert purposes(outcome).count(("energy", "verified")) == windows
    assert metered.launcher.jobs[-1]["sample_ns"] == 2_000_000_000
