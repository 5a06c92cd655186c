"""A power meter's log: its formats, and lining it up with a run's windows."""

import numpy as np
import pytest

from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.meter import MeterWindow, added_watts
from cryptobench.errors import UsageError
from cryptobench.sensors.meter_log import read_meter_log
from cryptobench.store.records import Energy, Process
from tests.stored import GCM, add_run, phone

EPOCH_S, PERIOD_S = 1_800_000_000.0, 36.0
ADDED_W = (1.0, 2.5, 0.4, 1.7)
WINDOWS = [
    MeterWindow(start_s=start_s, length_s=20, rest_start_s=start_s - 12, rest_s=10)
    for start_s in EPOCH_S + PERIOD_S * np.arange(len(ADDED_W))
]


def recording(lead_s=77.7, step_s=0.02, speed=1.0, added_w=ADDED_W):
    """Times and watts, with noise, the timing pass before the windows, and each one's warm-up."""
    at_s = np.arange(0, lead_s + PERIOD_S * len(added_w), 0.01)
    power_w = np.random.default_rng(1).normal(0.5, 0.05, len(at_s))
    bursts = [(lead_s - 60, 43, 2.0)]
    for number, watts in enumerate(added_w):
        start_s = lead_s + number * PERIOD_S
        bursts += [(start_s, 20, watts), (start_s - 13, 1, watts)]
    for start_s, length_s, watts in bursts:
        power_w[(at_s > start_s) & (at_s <= start_s + length_s)] += watts
    every = round(step_s / 0.01)
    rows = len(at_s) // every
    return at_s[every - 1 :: every] * speed, power_w[: rows * every].reshape(rows, every).mean(axis=1)


def write(path, header="Time (s),Power (W)", row=lambda t, w: f"{t:.4f},{w:.5f}", rows=None):
    lines = [header, *(row(t, w) for t, w in zip(*(rows or recording()), strict=True))]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def lined_up(path):
    return added_watts(read_meter_log(path), WINDOWS)


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        (
            "monsoon.csv",
            "Time (s),Main Avg Current (mA),Main Avg Power (mW),Main Max Power (mW),USB Avg Power (mW)",
            lambda t, w: f"{t:.3f},{w * 250:.2f},{w * 1000:.2f},9000,0",
        ),
        (
            "monsoon.csv",
            "Time(ms),Main(mA),Main Voltage(V),",
            lambda t, w: f"{t * 1000:.1f},{w * 250:.2f},4.0,",
        ),
        ("Main power - Arc.csv", '"Timestamp","Value"', lambda t, w: f"{t:.3f},{w:.5f}"),
        (
            "js.csv",
            "#time,current,voltage,power,charge,energy",
            lambda t, w: f"{t + 1.7e9:.3f},0,4,{w:.5f},0,0",
        ),
        ("js.csv", "# time,JS220-1.i,JS220-1.v", lambda t, w: f"{t - 50:.3f},{w / 4:.6f},4"),
        ("de.csv", "Notes\nTime [s];Power [W]", lambda t, w: f"{t:.3f};{w:.5f}".replace(".", ",")),
        ("iso.csv", "time,watts", lambda t, w: f"2026-01-01T10:{t // 60:02.0f}:{t % 60:06.3f}Z,{w:.5f}"),
    ],
)
def test_each_makers_format_gives_the_known_watts(tmp_path, name, header, row):
    assert lined_up(write(tmp_path / name, header, row)) == pytest.approx(ADDED_W, rel=0.02)


@pytest.mark.parametrize("how", [{"step_s": 0.5}, {"lead_s": 8.3}, {"lead_s": 500.2, "speed": 1.0001}])
def test_a_slow_meter_and_a_clock_that_is_offset_and_drifts(tmp_path, how):
    assert lined_up(write(tmp_path / "log.csv", rows=recording(**how))) == pytest.approx(ADDED_W, rel=0.03)


def test_a_gap_costs_only_its_window(tmp_path):
    at_s, power_w = recording()
    kept = (at_s < 120) | (at_s > 124)
    first, second, *rest = lined_up(write(tmp_path / "log.csv", rows=(at_s[kept], power_w[kept])))
    assert ([first, *rest], "lacks a part" in second.reason) == (pytest.approx([1, 0.4, 1.7], rel=0.02), True)


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_warm_up_and_a_dip_a_windows_length_apart_are_no_window(tmp_path, is_cut):
    at_s = np.arange(0, 14 if is_cut else 24, 0.02)
    power_w = np.full(len(at_s), 0.4)
    for start_s, end_s, watts in [(4, 4.5, 0.5), (10, 18, 2), (12, 12.5, -0.6)]:
        power_w[(at_s > start_s) & (at_s <= end_s)] += watts
    window = MeterWindow(start_s=EPOCH_S, length_s=8, rest_start_s=EPOCH_S - 5.6, rest_s=4)

    found = added_watts(read_meter_log(write(tmp_path / "log.csv", rows=(at_s, power_w))), [window])
    if is_cut:
        assert "shows 0 of the run's 1" in found.reason
    else:
        assert found == pytest.approx([2 - 0.6 * 0.5 / 8], rel=0.01)


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ({"added_w": (0, 0, 0, 0)}, "shows 0 of the run's 4"),
        ({"speed": 1.2}, "of the run's 4 windows"),
        ({"added_w": ADDED_W[:3]}, "more than one place"),
        ({"added_w": ADDED_W * 2}, "more than one place"),
        ({"speed": 1e6}, "unit of the log's time"),
    ],
)
def test_a_log_that_cannot_be_lined_up_gives_a_reason(tmp_path, how, reason):
    assert reason in lined_up(write(tmp_path / "log.csv", rows=recording(**how))).reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "no header"),
        (bytes(range(256)) * 9, "no header"),
        (b"Timestamp,Value\n0,1\n", "--column"),
        (b"Time (s),Current (A)\n0,1\n", "--column"),
        (b"Time (s),Power (W)\n", "cannot be read"),
        (b"Time (s),Power (W)\n0,x\n1,nan\n", "too few rows"),
        (b"Time (s),Power (W)\n0,1\n2,1\n1,1\n", "runs backwards"),
    ],
)
def test_a_file_that_is_no_log(tmp_path, content, reason):
    (tmp_path / "Main current.csv").write_bytes(content)
    with pytest.raises(UsageError, match=reason):
        read_meter_log(tmp_path / "Main current.csv")


def test_the_command_stores_figures_and_a_bad_log_leaves_them(store, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("cryptobench.report.write.write_report", lambda *_: "report.html")
    add_run(store, {phone(): {GCM: 1000}})
    log = write(tmp_path / "log.csv", rows=recording(added_w=[1.5] * 4))
    assert "has no energy window" in cli("meter", log).output
    for window in WINDOWS:
        process_id = store.write.process_started(store.load().results[0].result_id, "energy")
        store.write.process_ended(process_id, Process(state="verified"))
        times = {
            "started_unix_s": window.start_s,
            "span_s": 20,
            "rest_unix_s": window.rest_start_s,
            "rest_s": 10,
        }
        store.write.energy(
            process_id, Energy(source="meter", ops=1000, window_s=20, reason="no log", **times)
        )
    assert "Name the device" in cli("meter", log, "--device", "other").output
    assert "Found 4 of 4 windows" in cli("meter", log).output

    flat = cli("meter", write(tmp_path / "flat.csv", rows=recording(added_w=[0] * 4)))
    assert (flat.exit_code, "cannot be lined up" in flat.output) == (1, True)
    milliwatts = write(tmp_path / "mw.csv", "time,power", lambda t, w: f"{t},{w * 1000}")
    assert "no phone draws" in cli("meter", milliwatts).output
    (row,) = energy_table(store.load()).itertuples()
    assert (row.source, row.measured, row.j_per_op) == ("meter", True, pytest.approx(0.03, rel=0.02))
