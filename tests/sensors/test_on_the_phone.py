"""Whole runs on the test phone, whose sensors follow a script."""

import contextlib
import csv
import io
import math
import os
import signal
from pathlib import Path

import pytest

from cryptobench.analysis.energy import energy_table
from cryptobench.devices.host import Workstation
from tests.sensors.phone_runs import calls, config, finish, run

ENERGY = {"repeats": 100, "energy": True, "energy_repeats": 1, "energy_window": "2s"}


@pytest.fixture
def lab(phones):
    return phones(payloads=["boringssl"])


def follow_the_load(lab, show):
    """Tell `show` whenever the payload starts or stops working, as a phone's hardware would know."""

    def look(pid, thread=None):
        """A thread's state, its process's parent, and its CPU time."""
        folder = Path(f"/proc/{pid}/task/{thread or pid}")
        state, parent = (folder / "stat").read_text(encoding="utf-8").rpartition(")")[2].split()[:2]
        return state, int(parent), int((folder / "schedstat").read_text(encoding="utf-8").split()[0])

    def measuring_thread(pid):
        """`java` runs `main` on the first thread that it starts."""
        is_jvm = Path(f"/proc/{pid}/exe").readlink().name == "java"
        threads = sorted(int(task.name) for task in Path(f"/proc/{pid}/task").iterdir())
        return next((it for it in threads if it > pid), None) if is_jvm else pid

    def follow(pid):
        if not (thread := measuring_thread(pid)):
            return
        rested_ns, shown = look(pid, thread)[2], False
        while not lab.closing.wait(0.005):
            state, _, cpu_ns = look(pid, thread)
            rested_ns = cpu_ns if state == "S" else rested_ns
            # A resting payload wakes for its watchdog, and on a busy machine is then runnable for a while.
            if (busy := cpu_ns - rested_ns > 2_000_000) != shown:
                show(shown := busy)

    def work():
        while not lab.closing.wait(0.05):
            show(False)
            with contextlib.suppress(OSError):
                pids = lab[0].payload_pids()
                # The sampler is the payload's child.
                for pid in [pid for pid in pids if look(pid)[1] not in pids]:
                    follow(pid)

    lab.in_background(work)


@pytest.mark.parametrize("per_milliamp", [1, -1000])
def test_a_known_current_gives_the_known_joules(lab, per_milliamp):
    phone = lab[0]
    phone.set_battery(plugged=False, voltage_mv=4000)
    follow_the_load(lab, lambda busy: phone.set_battery(current_now=per_milliamp * (650 if busy else 150)))
    method = ENERGY | {"energy_sources": "gauge"}
    _, data = run(lab, method)
    (window,) = data.energy.itertuples()
    assert window.energy_j == pytest.approx(0.5 * 4 * window.window_s, rel=0.02), window.reason
    assert window.charge_mah == pytest.approx(500 * window.window_s / 3600, rel=0.02)
    assert not calls(phone, "unplug")


def test_batterystats_and_rails_arrive_in_the_export(lab):
    phone, power_w = lab[0], [0.0]
    follow_the_load(lab, lambda busy: power_w.append(1.7 if busy else 0.2))
    phone.start_rails(lambda: power_w[-1])
    phone.set_battery(voltage_mv=3850, level=95)
    phone.set_earlier_charge(412)
    before = phone.state()
    _, data = finish(lab, lab.start("run", "--config", config(lab, ENERGY | {"energy_repeats": 2})))
    assert phone.state() == before
    assert (calls(phone, "battery unplug"), calls(phone, "--reset"), calls(phone, "--checkin")) == (1, 0, 0)

    rails, gauge, model = energy_table(data).itertuples()
    assert rails.power_w == pytest.approx(1.5, rel=0.02)
    assert rails.j_per_op_low <= rails.j_per_op <= rails.j_per_op_high
    assert "on a charger" in gauge.reason
    assert model.j_per_op == pytest.approx(model.mah_per_op * 13.86)
    assert "energy-model" in model.flags
    assert "energy-cpu-mismatch" not in model.flags

    (row,) = csv.DictReader(io.StringIO(lab.cryptobench("export", "--format", "csv").stdout))
    assert (row["energy_source"], int(row["energy_ops"])) == ("rails", round(model.ops))
    assert (float(row["charge_mah"]), float(row["energy_j_per_op"])) == pytest.approx(
        (model.charge_mah, rails.j_per_op), rel=1e-3
    )


def test_a_sticky_battery_saver_is_flagged_and_two_cells_get_no_joules(lab):
    phone = lab[0]
    phone.write("data/phone/sticky-saver", "")
    phone.write("sys/class/power_supply/battery/charge_counter", 1_600_000)
    before = phone.state()
    said, data = run(lab, ENERGY | {"energy_sources": "batterystats", "energy_window": "0.5s"})
    (window,) = data.energy.itertuples()
    assert ("throttled" in window.flags, "Battery Saver is on" in said, phone.state()) == (True, True, before)
    assert (window.charge_mah > 0, math.isnan(window.energy_j)) == (True, True)
    assert '`power: {"TEST0001": {battery_cells: 2}}`' in said


def test_rounded_totals_give_a_figure_only_with_the_flag_that_erases_the_history(phones):
    lab = phones(profile="old", payloads=["boringssl"])
    lab[0].set_earlier_charge(412)
    path = config(lab, ENERGY | {"energy_sources": "batterystats", "energy_window": "0.5s"})
    said, data = finish(lab, lab.start("run", "--config", path))
    assert ("--reset-battery-history" in said, lab[0].state()["battery-history"]) == (True, "whole")
    assert data.energy["charge_mah"].isna().all()
    _, data = finish(lab, lab.start("run", "--config", path, "--reset-battery-history"))
    assert (data.energy["charge_mah"].item() > 0, lab[0].state()["battery-history"]) == (True, "erased")


def test_a_phone_that_would_erase_its_history_is_not_unplugged(lab):
    lab[0].refuse("no-auto-reset")
    said, _ = run(lab, ENERGY | {"energy_sources": "batterystats", "energy_window": "0.2s"})
    assert ("--reset-battery-history" in said, calls(lab[0], "unplug")) == (True, 0)


def kill_windows(lab, at_most):
    def kill_each_as_it_starts():
        # One dump finds the form, and three more a dump's cost.
        killed = 0
        while killed < at_most and not lab.closing.wait(0.02):
            if calls(lab[0], "--proto") > killed + 4:
                killed += 1
                for pid in lab[0].payload_pids():
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)

    lab.in_background(kill_each_as_it_starts)


def test_a_window_that_dies_is_redone_and_leaves_the_battery_as_it_was(lab):
    phone, before = lab[0], lab[0].state()
    kill_windows(lab, at_most=1)
    said, data = run(lab, ENERGY | {"energy_sources": "batterystats"})
    assert "Measuring its energy again" in said
    assert list(data.processes.query("purpose == 'energy'")["state"]) == ["lost", "verified"]
    assert (list(energy_table(data)["windows"]), phone.state()) == ([1], before)


def test_a_window_that_always_dies_is_redone_twice_at_most(lab):
    kill_windows(lab, at_most=math.inf)
    _, data = run(lab, ENERGY | {"energy_sources": "batterystats"})
    assert list(data.processes.query("purpose == 'energy'")["state"]) == ["lost"] * 3
    assert list(data.table["status"]) == ["ok"]


def test_the_workstation_stores_reasons_and_runs_no_window(lab):
    _, data = run(lab, ENERGY | {"energy_window": "1 h"}, device=Workstation())
    assert list(data.table["status"]) == ["ok"]
    assert energy_table(data)["reason"].notna().tolist() == [True] * 3
