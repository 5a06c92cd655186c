"""What a run does about crashes, wrong outputs, disturbances, lost phones and Ctrl-C."""

import dataclasses

import pytest

from cryptobench.errors import DeviceLostError, ExitCode, UsageError
from cryptobench.payload.protocol import Unsupported
from tests.runner.scripted import GCM, crash, slept, wrong_output

RIVALS = GCM | {"library": ["boringssl", "openssl", "mbedtls"]}
SPEEDS = {"boringssl": 1000, "openssl": 2000, "mbedtls": 4000}
THREE_PROCESSES = {"precision": "1%", "max_time": "0.1s"}


def states(outcome):
    return list(outcome.data.processes["state"])


def unplug(transcript):
    raise DeviceLostError("Model (S1): the connection dropped.")


def moved(transcript):
    transcript.samples[-1] = dataclasses.replace(transcript.samples[-1], cpus="0-7", ran_on=3)


def test_an_undisturbed_cell_gets_the_scripted_time(rig):
    outcome = rig.run(method=THREE_PROCESSES)
    (result,) = outcome.data.results
    assert (outcome.exit_code, result.status, result.processes) == (ExitCode.DONE, "ok", 3)
    assert (result.ns_per_op, result.flags) == (pytest.approx(1000), set())


def test_one_crash_is_forgiven_and_two_fail_the_cell(rig):
    rig.launcher.faults = {1: crash}
    assert states(rig.run(method=THREE_PROCESSES)) == ["verified", "lost", "verified", "verified"]

    rig.launcher.faults = {5: crash, 6: crash}
    outcome = rig.run(method=THREE_PROCESSES)
    (result,) = outcome.data.results
    assert (outcome.exit_code, result.status, result.ns_per_op) == (ExitCode.FAILED, "failed", None)
    assert "SIGSEGV" in result.reason


def test_a_wrong_output_is_never_redone_and_takes_earlier_figures_away(rig):
    rig.launcher.faults = {2: wrong_output}
    outcome = rig.run(method=THREE_PROCESSES)
    assert states(outcome) == ["verified", "verified", "failed"]
    assert [(it.status, it.ns_per_op) for it in outcome.data.results] == [("failed", None)]


@pytest.mark.parametrize(("fault", "flag"), [(slept, "suspended"), (moved, "unpinned")])
def test_a_disturbed_process_is_redone_twice_and_then_kept_with_a_flag(rig, fault, flag):
    rig.launcher.faults = {0: fault}
    outcome = rig.run(method=THREE_PROCESSES)
    assert (states(outcome), outcome.data.results[0].flags) == (["discarded"] + ["verified"] * 3, set())

    rig.launcher.faults = dict.fromkeys((4, 5, 6), fault)
    outcome = rig.run(method=THREE_PROCESSES)
    assert states(outcome) == ["discarded"] * 2 + ["verified"] * 3
    assert outcome.data.results[0].flags == {flag}


def test_a_clock_that_falls_within_ordinary_timing_is_seen(rig):
    def throttle(transcript):
        clocks_khz = [2_000_000] * 6 + [1_200_000] * 5
        transcript.samples = [
            dataclasses.replace(sample, clock_khz=khz)
            for sample, khz in zip(transcript.samples, clocks_khz, strict=True)
        ]

    rig.launcher.faults = {0: throttle}
    processes = rig.run(method=THREE_PROCESSES).data.processes
    assert processes["state"][0] == "discarded"
    assert processes["reason"][0] == "the clock fell from 2000 to 1200 MHz under load"


def test_a_crash_in_a_set_costs_its_rivals_nothing(rig):
    rig.launcher.op_ns = lambda job: SPEEDS[job["library"]]
    rig.launcher.faults = {1: crash, 4: crash}
    outcome = rig.run(RIVALS)
    statuses = sorted(result.status for result in outcome.data.results)
    assert statuses == ["failed", "ok", "ok"]
    assert [len(libraries) for libraries in rig.launcher.sets[:3]] == [3, 3, 2]


def test_a_rival_that_lacks_the_algorithm_leaves_the_race(rig):
    def refuse(transcript):
        transcript.samples, transcript.end = [], Unsupported("it has no such cipher")

    rig.launcher.op_ns = lambda job: SPEEDS[job["library"]]
    rig.launcher.faults = {0: refuse}
    outcome = rig.run(RIVALS)
    assert sorted(result.status for result in outcome.data.results) == ["ok", "ok", "unsupported"]
    assert {len(libraries) for libraries in rig.launcher.sets[1:]} == {2}


def test_a_phone_that_drops_in_a_set_redoes_that_set_alone(rig):
    rig.launcher.op_ns = lambda job: SPEEDS[job["library"]]
    rig.launcher.faults = {4: unplug}
    outcome = rig.run(RIVALS)
    assert states(outcome)[:9] == ["verified"] * 3 + ["lost"] * 3 + ["verified"] * 3
    assert outcome.exit_code == ExitCode.DONE


@pytest.mark.parametrize("how", ["lost phone", "Ctrl-C"])
def test_a_resumed_run_keeps_every_verified_set(rig, how):
    rig.launcher.op_ns = lambda job: SPEEDS[job["library"]]
    rig.phone.comes_back = False
    rig.launcher.faults = {7: unplug if how == "lost phone" else lambda _: rig.clock.request_stop()}
    stopped = rig.run(RIVALS)
    assert stopped.exit_code == (ExitCode.FAILED if how == "lost phone" else ExitCode.INTERRUPTED)
    assert states(stopped) == ["verified"] * 6 + ["lost"] * 3

    resumed = rig.run(RIVALS, resume=True)
    assert (resumed.exit_code, resumed.data.run.id) == (ExitCode.DONE, stopped.data.run.id)
    assert states(resumed)[:9] == states(stopped)
    assert {it.cell.library: round(it.ns_per_op) for it in resumed.data.results} == SPEEDS
    assert all(not result.flags for result in resumed.data.results)


def test_a_changed_config_is_not_resumed(rig):
    rig.launcher.faults = {0: lambda _: rig.clock.request_stop()}
    rig.run()
    with pytest.raises(UsageError, match="the config or its options have changed"):
        rig.run(GCM | {"size": 128}, resume=True)
