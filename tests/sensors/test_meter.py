"""A power meter's log: its formats, and lining it up with a run's windows."""

import numpy as np
import pytest

from cryptobench.analysis.energy import energy_table
from cryptobench.analysis.meter import MeterWindow, added_watts
from cryptobench.errors import UsageError
from cryptobench.sensors.meter_log import read_meter_log
from cryptobench.sensors.meter_rows import MeterRows
from cryptobench.store.records import Energy, Process
from tests.captures import ABSENT, CAPTURES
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


def clock(t):
    """It passes midnight after two seconds."""
    t = (t + 86_398) % 86_400
    return f"{t // 3600:02.0f}:{t % 3600 // 60:02.0f}:{t % 60:06.3f}"


def german(t, w):
    return f"{t:.3f};{w * 1000:,.2f}".translate(str.maketrans(",.", ".,"))


def plain(t, w):
    return f"{t:.3f},{w:.4f}"


SHORT = (np.arange(200) / 50, 1 + np.arange(200) % 7 / 4)
SHORT_J = SHORT[1][1:].sum() / 50
CLEAN = "Time (s),Power (W)"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Time;Power\ns;mW", german),
        ("Time (s)\tPower (W)", lambda t, w: f"{t:.3f}\t{w:.4f}".replace(".", ",")),
        (CLEAN, lambda t, w: plain(t, w).replace(".", ",")),
        (CLEAN, lambda t, w: f'"{t:.3f}","{w:.4f}"'.replace(".", ",")),
        ("Time (s),Power (mW)", lambda t, w: f'{t:.3f},"{w * 1000:,.1f}"'),
        ("Time,Power (W)", lambda t, w: f"{clock(t)},{w}"),
        ("Wall-clock time (UTC),Power (W)", lambda t, w: f"01/02/2026 {clock(t)},{w}"),
        ("Wall-clock time (UTC),Power (W)", lambda t, w: f"2026-01-01 10:00:{t:06.3f}+00:00,{w}"),
        (f"Power over time, by Ann\nStart time,2026-01-01 10:00:00\n\n{CLEAN}", plain),
        ("Time (s),Current (mA),Voltage (V)", lambda t, w: f"{t},{-250 * w},4"),
        ("Time(ms),Main(mA),Main Voltage(V),", lambda t, w: f"{t!r},{250 * w!r},np.float64(4.0),"),
        ("Time\uff08s\uff09,Power\uff08mW\uff09,Note", lambda t, w: f"{t},{w * 1000},"),
        ("time_ms,power_mW", lambda t, w: f"{t * 1000},{w * 500}\n{t * 1000},{w * 1500}"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_as_people_save_it_gives_the_clean_ones_joules(tmp_path, monkeypatch, header, row, encoding):
    monkeypatch.setattr("cryptobench.sensors.meter_rows._CHUNK_ROWS", 37)
    path = write(tmp_path / "log.csv", header, row, SHORT)
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    log = read_meter_log(path)
    assert (log.at_s[-1], log.energy_j[-1]) == pytest.approx((3.98, SHORT_J))
    assert not any("Left out" in note for note in log.notes)


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        ("Total;12,5\n", "lacks a time or a number"),
        ("4,000;OL\n", "lacks a time or a number"),
        ("4,000;1;2\n", "has 3 fields where the header has 2"),
        ("4,000;17", "is cut off"),
    ],
)
def test_a_row_that_does_not_fit_is_left_out_and_named(tmp_path, last, fault):
    path = write(tmp_path / "log.csv", "Time (s);Power (mW)", german, SHORT)
    path.write_text(path.read_text(encoding="utf-8") + last, encoding="utf-8")
    log = read_meter_log(path)
    assert log.energy_j[-1] == pytest.approx(SHORT_J)
    assert log.notes[0].startswith(f"Left out 1 row. The first is line 202, which {fault}")


def test_current_alone_takes_the_users_volts(tmp_path):
    path = write(tmp_path / "log.csv", "Time (s),Current (A)", plain, SHORT)
    assert read_meter_log(path, volts=4.2).energy_j[-1] == pytest.approx(4.2 * SHORT_J)


METERS = CAPTURES.with_name("meters")


@pytest.mark.skipif(not METERS.exists(), reason=ABSENT)
def test_real_monsoon_logs():
    log = read_meter_log(METERS / "monsoon-powertool-decimal-comma.csv")
    assert (log.energy_j[-1] / log.at_s[-1], log.notes) == (pytest.approx(2.396, abs=0.001), [])
    assert np.diff(log.at_s) == pytest.approx([0.02] * 199)
    ((at_s, power_w),) = rows = MeterRows(METERS / "pymonsoon-issue37.tsv")
    assert (at_s[0], power_w[0]) == pytest.approx((0.030971766, 0.01149389 * 3.99175))
    assert "read as seconds" in rows.notes[0]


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
        (bytes(range(256)) * 9, "not text"),
        (b"Timestamp,Value\n0,1\n", "--volts"),
        (b"Time (s),Current (A)\n0,1\n", "--volts"),
        (b"Time (s),Power A (W),Power B (W)\n0,1,1\n", "--column"),
        (b"Time (s),Power (W)\n", "span 0 s"),
        (b"Time (s),Power (W)\n0,x\n1,nan\n", "line 2, which lacks a time or a number: `0,x`"),
        (b"Time (s),Power (W)\n0,1,5\n1,2,5\n", "line 2, which has 3 fields where the header has 2"),
        (b"Time (ms);Power (mW)\n0;1,250\n20;1,500\n", "'1,250' may mark decimals or thousands"),
        (b"Time (ticks),Power (W)\n0,1\n1,1\n", "unit of `Time .ticks.` is not known"),
        (b"Time (s),Power (W)\n0,1\n2,1\n1,1\n", "runs backwards, by 1 s after 2 s"),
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
