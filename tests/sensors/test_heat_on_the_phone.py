"""Whole runs on a test phone that is hot, throttled or low on charge."""

import itertools
import time

import pytest

from cryptobench.analysis import sustained
from cryptobench.store.store import Store
from tests.phone.lab import wait_for
from tests.sensors.phone_runs import BRIEF, calls, config, finish, run


@pytest.fixture
def lab(phones):
    return phones(payloads=["boringssl"])


def test_the_gate_waits_and_releases(lab):
    phone = lab[0]
    phone.set_temperature(cpu_c=47, skin_c=42)
    process = lab.start("run", "--config", config(lab, BRIEF))
    wait_for(lambda: calls(phone, "thermalservice") >= 3, 120)
    with Store.open(lab.cwd / "reports") as store:
        assert store.load().processes.empty
    phone.set_temperature(cpu_c=36, skin_c=33)
    _, data = finish(lab, process)
    (result,) = data.table.itertuples()
    assert (result.status, result.cpu_start_c, result.temperature_source) == ("ok", 36, "thermalservice")
    assert result.skin_start_c == 33
    assert "hot" not in result.flags.split()


def test_a_phone_that_stays_hot_and_throttled_is_measured_and_flagged(lab):
    lab[0].remove_service("thermalservice")
    lab[0].set_temperature(cpu_c=47, skin_c=42)
    lab[0].set_clock(600_000)
    said, data = run(lab, BRIEF | {"cool_timeout": "1s"})
    (result,) = data.table.itertuples()
    assert {"hot", "throttled"} <= set(result.flags.split())
    assert (result.status, result.cpu_end_c, result.temperature_source) == ("ok", 47, "zones")
    assert said.count("the skin is still at 42 °C") == 1


def test_a_throttled_process_is_redone(lab):
    processes = itertools.count(1)

    def script(text):
        if text.startswith("round ") and next(processes) == 2:
            lab[0].set_clock(600_000)
        elif "Measuring it again" in text:
            lab[0].set_clock(10_000_000)

    _, data = run(lab, BRIEF, script=script)
    assert list(data.processes["state"][:3]) == ["verified", "discarded", "verified"]
    assert "capped at 600 MHz" in data.processes["reason"][1]
    (result,) = data.table.itertuples()
    assert result.processes == len(data.processes) - 1
    assert "throttled" not in result.flags.split()


def test_a_low_battery_stops_the_run_with_a_message(lab):
    lab[0].set_battery(level=7, plugged=False)
    process = lab.start("run", "--config", config(lab, BRIEF | {"cool_timeout": "1s"}))
    said, data = finish(lab, process, exit_code=1)
    assert "the battery is low, at 7%" in said
    assert list(data.table["status"]) == ["pending"]


def test_a_phone_that_idles_warm_neither_waits_nor_is_flagged(lab):
    lab[0].set_temperature(cpu_c=47, skin_c=33)
    said, data = run(lab, BRIEF)
    (result,) = data.results
    assert (result.cpu_start_c, result.skin_start_c, "hot" in result.flags) == (47, 33, False)
    assert "waiting" not in said


@pytest.mark.parametrize("denied", [False, True])
def test_a_sustained_run_gives_its_windows(lab, denied):
    phone = lab[0]
    if denied:
        phone.deny_sensors()

    def heat_up():
        while not (phone.payload_pids() or lab.closing.wait(0.05)):
            pass
        time.sleep(1)
        phone.set_temperature(cpu_c=61)
        phone.set_clock(600_000)

    lab.in_background(heat_up)
    _, data = run(lab, {"windows": 3, "window": "1.5s"})
    windows = sustained.windows(data)
    assert list(windows["window"]) == [1, 2, 3]
    assert (windows["bytes_per_s"] > 0).all()
    assert windows[["cpu_c", "clock_khz"]].iloc[-1].tolist() == [61, 600_000]
    assert sustained.summary(data)["peak_cpu_c"].tolist() == [61]
    assert list(data.processes["state"]) == ["verified"]
