"""Nights of `cryptobench run` on scripted phones: no silent pass, and no false alarm."""

import dataclasses
import functools
import itertools
import json
import shutil
from pathlib import Path

import click
import pytest

from cryptobench import api
from cryptobench.devices import host_identity
from cryptobench.errors import DeviceLostError
from cryptobench.payload.protocol import Unsupported
from cryptobench.runner.device_run import DeviceRun
from cryptobench.runner.run import run_study
from cryptobench.store import liveness
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method
from tests.runner.scripted import GCM, ScriptedClock, ScriptedLauncher, ScriptedPhone, slept
from tests.stored import add_run, cell, timed


class LabClock(ScriptedClock):
    """Time passes whichever phone waits."""

    def __init__(self, phones):
        super().__init__(phones[0])
        self._phones = phones

    def now_s(self):
        return sum(phone.now_s for phone in self._phones)


class Lab:
    def __init__(self, folder, store, cli, monkeypatch):
        self.folder, self.store, self.cli = folder, store, cli
        self.phones = [ScriptedPhone(folder / name) for name in ("one", "two")]
        for number, phone in enumerate(self.phones, start=1):
            phone.info = dataclasses.replace(phone.info, serial=f"usb{number}", device_id=f"ID{number}")
        self.launchers = {phone.info.serial: ScriptedLauncher(phone) for phone in self.phones}
        self.launcher, self.attached = self.launchers["usb1"], self.phones[:1]
        self.reports = []

        def select(serials, *_, **__):
            return [phone for phone in self.attached if not serials or phone.info.serial in serials]

        scripted = functools.partial(run_study, make_launcher=lambda it, _: self.launchers[it.info.serial])
        monkeypatch.setattr("cryptobench.devices.discovery.select_devices", select)
        monkeypatch.setattr("cryptobench.runner.run.run_study", scripted)
        monkeypatch.setattr("cryptobench.runner.clock.Clock", lambda: LabClock(self.phones))
        monkeypatch.setattr(
            "cryptobench.report.write.write_run_report", lambda _, id, *a, **k: self.reports.append(id)
        )

    def past(self, figures, *, sizes=(64,), **facts):
        """A night for each figure, with a little noise."""
        for night, figure in enumerate(figures):
            figure = figure * (1 + night % 3 / 200) if isinstance(figure, int) else figure
            cells = {phone.info: {cell(size_bytes=size): figure for size in sizes} for phone in self.attached}
            add_run(self.store, cells, name="lab", study="lab", **facts)

    def run(self, *arguments, ns=1000, benchmarks=(GCM,), **method):
        config = {"name": "lab", "method": method, "benchmarks": benchmarks}
        (self.folder / "lab.yaml").write_text(json.dumps(config), encoding="utf-8")
        self.launcher.op_ns = ns if callable(ns) else lambda job: ns
        return self.cli("run", "--config", "lab.yaml", "--quiet", *arguments)

    def check(self, **how):
        return self.run("--check", **how)

    def first_recheck(self):
        """The number of the next night's first process after its timing."""
        self.run()
        return 2 * len(self.launcher.jobs)

    def fault(self, fault, start=0, serial="usb1"):
        """In every process from that one on."""
        launcher = self.launchers[serial]
        launcher.faults = dict.fromkeys(range(len(launcher.jobs) + start, 999), fault)


@pytest.fixture
def lab(tmp_path, store, cli, monkeypatch):
    return Lab(tmp_path, store, cli, monkeypatch)


def says(result, exit_code, *texts):
    assert result.exit_code == exit_code, result.output
    assert [text for text in texts if text not in result.output] == [], result.output


def busy_core(transcript):
    transcript.samples = [dataclasses.replace(it, cpu_ns=it.wall_ns // 3) for it in transcript.samples]


class KilledError(BaseException):
    pass


def killed(transcript):
    raise KilledError


@pytest.mark.parametrize("flags", [[Flag.HOT], []])
def test_one_hot_night_does_not_blind_the_check(lab, flags):
    lab.past([*[1000] * 20, timed(1500, flags=flags), *[1000] * 9])
    says(lab.check(ns=1200), 4, "REGRESSION", "19% more time")
    says(lab.check(ns=1200), 0, "none slower")


def test_flagged_nights_stay_out_even_when_they_are_most(lab):
    lab.past([*[1000] * 6, *[timed(1200, flags=[Flag.THROTTLED])] * 20])
    says(lab.check(ns=1200), 4, "REGRESSION")


def test_imprecise_nights_are_history(lab):
    lab.past([timed(1000 + n, flags=[Flag.IMPRECISE]) for n in range(6)])
    result = lab.check(ns=1200)
    assert result.exit_code == 4 and "flagged runs" not in result.stdout


def test_a_busy_core_gives_no_verdict_and_moves_no_baseline(lab):
    lab.past([1000] * 6)
    lab.fault(busy_core)
    result = lab.check(ns=3300)
    says(result, 1, "NO VERDICT on 1 cell", "preempted", "boringssl AES-128/GCM encrypt 64 B (+228%)")
    assert "REGRESSION" not in result.stdout and lab.store.load().steps.empty
    lab.fault(None)
    says(lab.check(), 0, "measured 0 again")


def test_a_cell_that_always_shares_its_core_is_judged_unless_it_has_less_of_it(lab):
    lab.past([dataclasses.replace(timed(1000 + n, flags=[Flag.PREEMPTED]), cpu_percent=85) for n in range(6)])
    lab.fault(busy_core)
    says(lab.check(ns=3000), 1, "NO VERDICT", "flagged runs")
    lab.fault(None)
    says(lab.check(ns=1200), 4, "REGRESSION")


def test_cpu_time_is_set_against_the_share_that_the_baseline_had(lab):
    lab.past([dataclasses.replace(timed(2000 + n, flags=[Flag.PREEMPTED]), cpu_percent=50) for n in range(6)])
    lab.fault(busy_core)
    says(lab.check(ns=12_000), 4, "4.0 times as long by its CPU time")


def test_a_few_disturbed_processes_are_replaced(lab):
    lab.past([1000] * 6)
    first = lab.first_recheck()
    lab.launcher.faults = {first: busy_core, first + 2: busy_core}
    says(lab.check(ns=1200), 4, "REGRESSION")
    assert len(api.load_processes().query("purpose == 'recheck'")) == 8


def test_a_bias_of_timing_in_turns_is_never_confirmed(lab):
    lab.past([1000] * 6, method=Method(until="precise"))
    rivals = [GCM | {"library": ["boringssl", "openssl"]}]
    for _ in range(3):
        result = lab.check(ns=lambda job: 1200 if len(lab.launcher.sets[-1]) > 1 else 1000, benchmarks=rivals)
        says(result, 0, "Checked 1 cell against history and measured 1 again: none slower")


def test_a_cell_that_is_slower_in_turns_is_measured_again_in_turns(lab):
    rivals = [GCM | {"library": ["boringssl", "openssl"]}]

    def night(factor):
        def ns(job):
            if job["library"] == "openssl":
                return 9000
            return factor * (1300 if len(lab.launcher.sets[-1]) > 1 else 1000)

        return lab.check(ns=ns, benchmarks=rivals)

    for _ in range(5):
        night(1)
    result = night(1.2)
    says(result, 4, "REGRESSION boringssl", "20% more time")
    assert api.load_processes().query("purpose == 'recheck'")["set_id"].notna().all()
    says(night(1.2), 0, "measured 0 again")


def test_a_busy_night_hides_no_cell_that_needs_many_times_its_cpu_time(lab):
    lab.past([1000] * 6)
    lab.fault(busy_core)
    says(lab.check(ns=180_000), 4, "REGRESSION", "59.7 times as long by its CPU time")
    lab.fault(None)
    says(lab.check(ns=60_000), 0, "measured 0 again")


def test_a_short_and_noisy_baseline_hides_no_large_regression(lab):
    lab.past([866, 698, 940, 1189, 1246, 1189, 1311])
    says(lab.check(ns=3400), 4, "REGRESSION")


def test_a_whole_device_that_is_slower_hides_no_cell_that_is_far_slower_still(lab):
    sizes = list(range(64, 75))
    lab.past([1000] * 6, sizes=sizes)
    with lab.store.database.transaction() as connection:
        connection.execute("UPDATE libraries SET payload_sha256 = ?", [lab.launcher.artifact("").sha256])
    result = lab.check(
        ns=lambda job: 60_000 if job["size"] == 64 else 1300, benchmarks=[GCM | {"size": sizes}]
    )
    says(result, 4, "encrypt 64 B: takes 59.7 times as long", "NO VERDICT on 10 cells")


def test_ci_runners_keep_one_history_by_name_and_else_get_an_alert(lab, monkeypatch):
    def job(number):
        monkeypatch.setattr(host_identity, "_machine_id", lambda: f"machine {number}")
        identity = {"device_id": host_identity.identify().device_id, "kind": "workstation"}
        lab.phones[0].info = dataclasses.replace(lab.phones[0].info, **identity)
        return lab.check()

    assert [job(number).exit_code for number in range(2)] == [0, 0]
    says(job(2), 1, "NO VERDICT", "Set CRYPTOBENCH_HOST")
    monkeypatch.setenv("CRYPTOBENCH_HOST", "ci")
    assert [job(number).exit_code for number in range(3, 8)] == [0] * 5
    says(job(8), 0, "Checked 1 cell")


def test_a_check_that_never_checks_anything_does_not_pass_for_ever(lab):
    lab.past([timed(1000, flags=[Flag.HOT])] * 9)
    lab.store.database.update("devices", {"checked_cells": 0}, device_id="ID1")
    says(lab.check(), 0, "too little history")
    says(lab.check(), 1, "NO VERDICT: no cell could be checked")


def test_a_step_is_found_although_its_first_nights_were_missed(lab):
    lab.past([1000] * 10)
    lab.past([1100] * 18, version="0.9")
    says(lab.check(ns=1105), 4, "10% more time since 2026-01-01")


def test_a_whole_device_that_is_slower_is_said_at_once_and_confirmed_once_it_lasts(lab):
    sizes = list(range(64, 74))
    lab.run(benchmarks=[GCM | {"size": sizes}])
    lab.past([1000] * 6, sizes=sizes)
    with lab.store.database.transaction() as connection:
        connection.execute("UPDATE libraries SET payload_sha256 = 'same'")
    artifact = lab.launcher.artifact("boringssl")
    vars(artifact)["sha256"] = "same"
    lab.launcher.artifact = lambda library: artifact
    for exit_code, text in [(1, "most cells took about 29% more")] * 2 + [(4, "10 slower")]:
        says(lab.check(ns=1300, benchmarks=[GCM | {"size": sizes}]), exit_code, text)


def test_another_method_is_not_comparable(lab):
    lab.past([1000] * 6)
    why = "changed from warmed-up timing to 20 counted repeats"
    says(lab.check(ns=9000, repeats=20), 0, "Not comparable: 1 cell", why)
    says(lab.cli("compare"), 0, "1 not comparable", why)


@pytest.mark.parametrize(("then", "text"), [("stock", "Checked 1 cell"), ("100", "JIT threshold of 100")])
def test_no_jit_threshold_is_the_stock_one(lab, then, text):
    lab.past([dataclasses.replace(timed(1000 + n), jit_thresholds=then) for n in range(6)])
    says(lab.check(), 0, text)


def test_compare_does_not_call_a_disturbed_run_slower(lab):
    lab.past([1000, timed(1500, flags=[Flag.HOT])])
    says(lab.cli("compare"), 0, "inconclusive: flagged hot")


def test_runs_of_versus_are_no_history_and_no_default(lab):
    lab.past([1000, 1000])
    lab.past([1000] * 6, mode="versus")
    says(lab.cli("compare"), 0, "Base 2026-01-01, new 2026-01-01-2\n")
    says(lab.check(), 0, "too little history")


def test_an_alert_stands_until_it_is_delivered(lab, monkeypatch):
    def closed_pipe(*_, **__):
        raise BrokenPipeError(32, "Broken pipe")

    lab.past([1000] * 6)
    with monkeypatch.context() as patch:
        patch.setattr(click, "echo", closed_pipe)
        assert lab.check(ns=1200).exit_code != 0
    (first,) = lab.reports
    assert "not delivered yet" in (lab.store.folder / "index.html").read_text("utf-8")
    says(lab.check(ns=1200), 4, f"Not delivered until now, from run {first}", "REGRESSION")
    assert "not delivered yet" not in (lab.store.folder / "index.html").read_text("utf-8")
    says(lab.check(ns=1200), 0)


def test_cells_that_lose_their_figures_fail_the_night(lab):
    def unsupported(transcript):
        transcript.end = Unsupported("no such cipher")

    lab.past([1000])
    lab.fault(unsupported)
    says(lab.check(), 1, "LOST boringssl AES-128/GCM", "no such cipher")
    again = lab.check()
    says(again, 1, "no cell has a figure")
    assert "LOST" not in again.stdout


def test_a_usual_phone_that_is_absent_fails_its_first_night_away(lab):
    lab.attached = lab.phones
    lab.past([1000] * 6)
    lab.attached = lab.phones[:1]
    says(lab.run("--check", "--device", "usb1"), 0)
    says(lab.check(), 1, "ID2: ABSENT")
    says(lab.check(), 0, "Still absent: ID2")


def test_a_run_is_incomplete_while_a_device_lacks_its_energy_pass(lab, monkeypatch):
    measure_energy = DeviceRun._measure_energy

    def unplugged(self, *arguments):
        if not self._device.comes_back:
            raise DeviceLostError("it dropped.")
        measure_energy(self, *arguments)

    monkeypatch.setattr(DeviceRun, "_measure_energy", unplugged)
    lab.attached, lab.phones[1].comes_back = lab.phones, False
    method = {"repeats": 4, "energy": True, "energy_window": "1s", "energy_repeats": 1}
    says(lab.run("--reconnect", "0.01s", **method), 1, "incomplete")
    assert set(api.load_results()["status"]) == {"ok"}
    lab.attached = lab.phones[:1]
    says(lab.run("--resume", **method), 1, "incomplete")
    lab.attached, lab.phones[1].comes_back = lab.phones, True
    says(lab.run("--resume", **method), 0, ": complete")


def test_killed_runs_are_interrupted_and_no_default_and_each_can_be_resumed(lab):
    lab.past([1000, 1000])
    lab.attached = lab.phones
    for serial in ("usb1", "usb2"):
        lab.fault(killed, start=1, serial=serial)
        with pytest.raises(KilledError):
            lab.run("--device", serial)
        lab.fault(None, serial=serial)
    older = lab.store.runs()[2].id
    assert list(api.load_runs()["state"])[2:] == ["interrupted"] * 2
    with liveness.running(lab.store.folder, older):
        assert list(api.load_runs()["state"])[2:] == ["running", "interrupted"]
    says(lab.cli("compare"), 0, "new 2026-01-01-2\n")
    assert lab.cli("recommend", "--json").stdout == lab.cli("recommend", "2026-01-01-2", "--json").stdout
    says(lab.run("--resume", "--device", "usb1"), 0, f"Run {older}: complete")


def test_a_results_folder_that_is_deleted_is_an_error(lab):
    lab.launcher.faults[1] = lambda _: shutil.rmtree(lab.store.folder)
    says(lab.run(), 1, "results.db was deleted")


@pytest.mark.parametrize(
    ("fault", "text"),
    [(Path.unlink, "can no longer be read"), (lambda path: path.write_text("other"), "changed")],
)
def test_an_input_that_changes_is_named_and_the_rest_goes_on(lab, fault, text):
    own = lab.folder / "own.bin"
    own.write_bytes(bytes(range(200)))
    lab.phones[0].deploy_input = str

    def spoil(job):
        if job.get("pattern_path"):
            fault(own)
        return 1000

    benchmarks = [GCM, {"name": "own", "library": "boringssl", "algorithm": "SHA-256", "input": "own.bin"}]
    says(lab.run(ns=spoil, benchmarks=benchmarks), 1, f"the input {own} {text}", "1 ok, 1 failed")
    assert lab.reports


def test_a_budget_counts_measuring_once(lab):
    noisy, artifact = itertools.cycle([500, 2000]), lab.launcher.artifact
    how = {"ns": lambda job: next(noisy), "until": "precise"}

    def slow_build(library):
        lab.phones[0].sleep(600)
        return artifact(library)

    lab.launcher.artifact = slow_build
    lab.run("--budget", "8s", **how)
    whole = api.load_results()["processes"][0]
    lab.fault(killed, start=whole - 2)
    with pytest.raises(KilledError):
        lab.run("--budget", "8s", **how)
    lab.fault(None)
    says(lab.run("--budget", "8s", "--resume", **how), 0)
    assert whole > 6 and abs(api.load_results()["processes"][0] - whole) <= 1


def test_a_sustained_cell_that_throttles_is_kept_when_measured_again(lab, monkeypatch):
    lab.past(
        [timed(1000 + n, flags=[Flag.THROTTLED]) for n in range(6)], method=Method(windows=3, window_s=1)
    )
    monkeypatch.setattr("cryptobench.runner.thermal.disturbances.clock_drop", lambda *_: "the clock fell")
    says(lab.check(ns=1200, windows=3, window="1s"), 4, "REGRESSION")
    again = api.load_processes().query("purpose == 'recheck'")
    assert list(again["state"]) == ["verified"] and "throttled" in again["flags"].iloc[0]


def test_a_phone_that_slept_is_still_measured_again(lab):
    lab.past([1000] * 6)
    lab.launcher.faults[lab.first_recheck()] = slept
    says(lab.check(ns=1200), 4, "REGRESSION")
    assert list(api.load_processes().query("purpose == 'recheck'")["state"]).count("discarded") == 1


def test_dashboard_names_are_unique_and_do_not_depend_on_who_else_is_there(lab):
    def names():
        return set(json.loads(lab.cli("export", "--format", "bencher").stdout))

    for folder in "ab":
        (lab.folder / folder).mkdir()
        (lab.folder / folder / "d.bin").write_text(folder * 99)
    own = [{"name": "own", "library": "boringssl", "algorithm": "SHA-256", "input": ["a/d.bin", "b/d.bin"]}]
    for phone in lab.phones:
        phone.deploy_input = str
    lab.attached = lab.phones
    lab.run(benchmarks=own)
    both, lab.attached = names(), lab.phones[1:]
    lab.run(benchmarks=own)
    assert len(both) == 4 and len(names() & both) == 2
