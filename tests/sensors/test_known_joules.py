"""Known joules come back from each kind of phone, whose power follows the payload's real use of the CPU."""

import contextlib
import csv
import io
import json
import time
from pathlib import Path

import pytest

from cryptobench.store.store import Store
from tests.report.joules import assert_report_shows_joules
from tests.sensors.test_on_the_phone import follow_the_load

CORE_W, MEMORY_W, CORE_MA = 1.386, 0.2, 360
"""What the test phone's rails and batterystats give a busy core."""
WITHIN = 0.03


def run(lab, library, window, sources, **more):
    method = {"repeats": 100, "cool_to": "off", "energy": True, "energy_repeats": 1}
    method |= {"energy_window": window, "energy_sources": sources}
    cell = {"library": library, "algorithm": "SHA-256", "size": 4096, "operation": "hash"}
    (lab.cwd / "joules.yaml").write_text(json.dumps({"method": method, "benchmarks": [cell]} | more))
    done = lab.cryptobench("run", "--config", "joules.yaml")
    assert done.returncode == 0, done.stderr
    assert "no wake lock" not in done.stderr


def stored(lab):
    """The window's rows by source, its samples, and its readings."""
    with Store.open(lab.cwd / "reports") as store:
        data = store.load()
        samples, readings = store.samples(data.run.id), store.readings(data.run.id)
    rows = {row.source: row for row in data.energy.itertuples()}
    return rows, samples.query("purpose == 'energy'"), readings


def cpu_s(samples, phase):
    return samples[samples["phase"] == phase]["cpu_ns"].sum() / 1e9


def log_a_meter(lab, path):
    """0.4 W at rest and 2 W more for a busy core, on a clock of its own."""

    def work():
        by_pid_ns, pids, last_s, last_ns, ticks = {}, [], time.monotonic(), 0, 0
        with path.open("w", buffering=1) as log:
            log.write("Time (s),Main Avg Power (mW)\n")
            while not lab.closing.wait(0.02):
                if (ticks := ticks + 1) % 10 == 0:
                    pids = lab[0].payload_pids()
                for pid in pids:
                    with contextlib.suppress(OSError, IndexError):
                        by_pid_ns[pid] = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
                now_s, now_ns = time.monotonic(), sum(by_pid_ns.values())
                log.write(
                    f"{now_s + 4321.5:.6f},{400 + 2000 * (now_ns - last_ns) / 1e9 / (now_s - last_s):.3f}\n"
                )
                last_s, last_ns = now_s, now_ns

    lab.in_background(work)


def test_a_pixel_on_its_cable_by_rails_by_a_meter_and_by_batterystats_that_samples_late(phones):
    lab = phones(profile="pixel", payloads=["boringssl"])
    phone, log = lab[0], lab.cwd / "monsoon.csv"
    phone.shell("input keyevent KEYCODE_SLEEP")
    phone.write("data/phone/samples-late", "")
    phone.set_earlier_charge(412)
    before = phone.state()
    log_a_meter(lab, log)
    run(lab, "boringssl", "8s", ["batterystats", "meter", "rails"])
    assert (phone.state(), phone.power_leftovers()) == (before, [])
    calls = " | ".join(phone.calls())
    assert "KEYCODE_SLEEP" in calls[calls.index("battery unplug") : calls.rindex("--proto")]

    assert "Found 1 of 1" in (done := lab.cryptobench("meter", log)).stdout, done.stderr
    assert_report_shows_joules(lab.cwd / "reports", ["batterystats", "meter", "rails"])
    rows, samples, readings = stored(lab)
    busy_s = cpu_s(samples, "measure")
    print("rails, meter:", rows["rails"].energy_j / CORE_W / busy_s, rows["meter"].energy_j / 2 / busy_s)
    assert rows["rails"].energy_j == pytest.approx(CORE_W * busy_s, rel=WITHIN), rows["rails"].reason
    assert rows["rails"].memory_j == pytest.approx(MEMORY_W * busy_s, rel=WITHIN)
    assert rows["meter"].energy_j == pytest.approx(2 * busy_s, rel=WITHIN)
    assert rows["batterystats"].charge_mah == pytest.approx(
        CORE_MA * busy_s / 3600, abs=WITHIN * CORE_MA * 8 / 3600
    )
    assert "energy-shared-out" in rows["batterystats"].flags
    assert readings["sensor"].str.startswith("rail_w").sum() == 2 * 4
    pages = "".join(page.read_text(encoding="utf-8") for page in (lab.cwd / "reports").glob("*/*.html"))
    assert "CPU: S2M_VDD_CPUCL2, S4M_VDD_CPUCL0. Memory: S1M_VDD_MIF." in pages
    (exported,) = csv.DictReader(io.StringIO(lab.cryptobench("export", "--format", "csv").stdout))
    assert exported["energy_source"] == "meter"


def test_a_pixels_windows_are_long_enough_by_default(phones):
    lab = phones(profile="pixel", payloads=["boringssl"])
    lab[0].write("data/phone/samples-late", "")
    run(lab, "boringssl", "auto", ["batterystats", "rails"])
    rows, samples, _ = stored(lab)
    busy_s, window_s = cpu_s(samples, "measure"), rows["rails"].window_s
    print("batterystats:", rows["batterystats"].charge_mah * 3600 / CORE_MA / busy_s)
    assert window_s < 2.5
    assert rows["rails"].energy_j == pytest.approx(CORE_W * busy_s, abs=WITHIN * CORE_W * window_s)
    assert rows["batterystats"].charge_mah == pytest.approx(
        CORE_MA * busy_s / 3600, abs=WITHIN * CORE_MA * window_s / 3600
    )


def test_a_snapdragon_on_battery_by_its_gauge_and_by_batterystats_after_a_long_warm_up(phones):
    lab = phones(profile="snapdragon", payloads=["java"])
    phone = lab[0]
    phone.set_battery(plugged=False, voltage_mv=4000)
    follow_the_load(lab, lambda busy: phone.set_battery(current_now=-650_000 if busy else -150_000))
    run(lab, "bouncycastle", "12s", ["batterystats", "gauge"])
    assert phone.power_leftovers() == []

    assert_report_shows_joules(lab.cwd / "reports", ["batterystats", "gauge"])
    rows, samples, readings = stored(lab)
    gauge, statistics = rows["gauge"], rows["batterystats"]
    known_mah = CORE_MA * cpu_s(samples, "measure") / 3600
    print("gauge, batterystats:", gauge.energy_j / 2 / gauge.window_s, statistics.charge_mah / known_mah)
    assert gauge.energy_j == pytest.approx(0.5 * 4 * gauge.window_s, rel=WITHIN), gauge.reason
    times_s = readings.query("sensor == 'power_w'")["at_ns"] / 1e9
    assert times_s.diff().median() <= 0.2
    # Each of these alone would spoil the figure, if it were counted.
    assert samples.query("phase == 'warmup'")["wall_ns"].sum() / 1e9 > 2 * WITHIN * gauge.window_s
    with Store.open(lab.cwd / "reports") as store:
        assert store.dumps(store.load().run.id)["text"].str.contains("wakelock=").any()
    # The samplers and dumps cost the same however little of its core a busy machine leaves to the payload.
    leeway_mah = WITHIN * CORE_MA * gauge.window_s / 3600
    assert statistics.charge_mah == pytest.approx(known_mah, abs=leeway_mah), statistics.reason
