"""Energy and sustained figures, from stores with known contents."""

import math

import pandas as pd
import pytest

from cryptobench.analysis import sustained
from cryptobench.analysis.energy import energy_table, with_energy
from cryptobench.devices.device import DeviceInfo
from cryptobench.payload.protocol import Sample
from cryptobench.store.records import Energy, Process, Run, Summary
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell

SECOND = 1_000_000_000
COLUMNS = ["charge_mah", "energy_ops", "energy_j_per_op", "energy_source"]


@pytest.fixture
def store(tmp_path):
    """Results 1 and 2 have a size, and 3 has none."""
    texts = dict.fromkeys(("name", "started_at", "command", "config_digest", "tool_version"), "x")
    cells = [Cell(library="openssl", algorithm="A", operation="x", size_bytes=n) for n in (1 << 19, 64, None)]
    info = DeviceInfo(serial="S", device_id="S", kind="phone", model="M", fingerprint="f")
    with Store.open(tmp_path, create=True) as store:
        store.write.run(Run(id="r", mode="default", seed=1, config_sources="{}", presentation="{}", **texts))
        store.write.device("r", info, "M")
        for result_id in store.write.pending("r", "S", [PlannedCell("s", "b", it, Method()) for it in cells]):
            store.write.result(result_id, Summary(status="ok", ns_per_op=5.0))
        yield store


def process(store, result_id, purpose, state):
    process_id = store.write.process_started(result_id, purpose)
    store.write.process_ended(process_id, Process(state=state))
    return process_id


def window(store, result_id, state="verified", ops=1000, **sources):
    process_id = process(store, result_id, "energy", state)
    for source, values in sources.items():
        store.write.energy(process_id, Energy(source=source, ops=ops, window_s=20, **values))


def exported(store):
    data = store.load()
    table = with_energy(data.table, energy_table(data))[COLUMNS]
    return [[None if pd.isna(value) else value for value in row] for row in table.to_numpy()]


def test_a_run_without_energy_or_windows_gives_empty_columns(store):
    assert exported(store) == [[None] * 4] * 3
    data = store.load()
    assert energy_table(data).empty
    assert sustained.windows(data).empty
    assert sustained.summary(data)["sustained_share"].empty


def test_repeats_give_an_interval(store):
    for joules in (10, 20, 40):
        window(store, 1, gauge={"energy_j": joules, "charge_mah": joules / 10})
    (row,) = energy_table(store.load()).itertuples()
    reach = math.exp(4.302653 * math.log(2) / math.sqrt(3))
    assert (row.windows, row.measured) == (3, True)
    assert (row.j_per_op, row.j_per_mib, row.power_w, row.charge_mah) == pytest.approx((0.02, 0.04, 1, 2))
    assert (row.j_per_op_low, row.j_per_op_high) == pytest.approx((0.02 / reach, 0.02 * reach))
    assert row.mah_per_op_high == pytest.approx(0.002 * reach)


def test_a_window_far_from_its_fellows_is_flagged_and_left_out(store):
    for mah in (0.095, 0.0001, 0.093):
        window(store, 1, batterystats={"charge_mah": mah})
    for mah in (0.095, 0.0001):
        window(store, 2, batterystats={"charge_mah": mah})
    three, two = energy_table(store.load()).itertuples()
    assert (three.charge_mah, three.windows) == (pytest.approx(0.094, rel=1e-3), 2)
    assert three.flags == "energy-outlier"
    assert (two.windows, "either may be wrong" in two.reason) == (0, True)


def test_one_window_has_no_interval_and_no_size_no_rate(store):
    window(store, 3, rails={"energy_j": 5})
    (row,) = energy_table(store.load()).itertuples()
    assert row.j_per_op == 0.005
    assert all(map(math.isnan, (row.j_per_op_low, row.j_per_mib, row.charge_mah)))


def test_sources_are_never_mixed(store):
    model = {"charge_mah": 0.531, "energy_j": 7, "flags": frozenset({"energy-model"})}
    window(store, 1, batterystats=model, gauge={"charge_mah": 3, "energy_j": 40}, rails={"reason": "none"})
    window(store, 1, batterystats=model, gauge={"reason": "on a charger"}, rails={"reason": "none"})
    window(store, 2, batterystats=model)
    window(store, 3, ops=500, gauge={"charge_mah": 3, "energy_j": 40}, rails={"energy_j": 30})
    assert exported(store) == [
        [0.531, 1000, 0.04, "gauge"],
        [0.531, 1000, 0.007, "batterystats"],
        [None, 500, 0.06, "rails"],
    ]
    first = energy_table(store.load()).query("result_id == 1")
    assert first[["source", "windows", "flags"]].to_numpy().tolist() == [
        ["rails", 0, ""],
        ["gauge", 1, "energy-gaps"],
        ["batterystats", 2, "energy-model"],
    ]
    assert first["reason"].iloc[0] == "none"


def test_the_doubts_about_a_figure_reach_the_export(store):
    store.write.result(1, Summary(status="ok", ns_per_op=5.0, flags=frozenset({"imprecise"})))
    doubtful = {"charge_mah": 1, "flags": frozenset({"energy-cpu-mismatch"})}
    unshown = {"energy_j": 2, "flags": frozenset({"energy-unsteady"})}
    window(store, 1, batterystats=doubtful, gauge=unshown, rails={"energy_j": 3, "flags": frozenset({"hot"})})
    data = store.load()
    flags = with_energy(data.table, energy_table(data))["flags"]
    assert list(flags) == ["energy-cpu-mismatch energy-disturbed imprecise", "", ""]


def test_only_verified_windows_of_ok_cells_count(store):
    window(store, 1, state="discarded", gauge={"energy_j": 40})
    window(store, 2, gauge={"energy_j": 40})
    store.write.result(2, Summary(status="failed", reason="wrong output"))
    assert exported(store) == [[None] * 4] * 3


def sustain(store, result_id, rates, readings=(), state="verified"):
    process_id = process(store, result_id, "sustained", state)
    store.write.sample(process_id, 0, Sample("warmup", 0, 10**9, SECOND, None, 0))
    for at, rate in enumerate(rates):
        store.write.sample(
            process_id, at + 1, Sample("measure", (100 + 10 * at) * SECOND, 10 * rate, 10 * SECOND, None, 0)
        )
    store.write.readings(
        process_id, [((100 + at_s) * SECOND, sensor, value) for at_s, sensor, value in readings]
    )


def test_each_window_has_its_rate_temperature_and_clock(store):
    heat = [(-1, "cpu_c", 99), (2, "cpu_c", 40), (10, "cpu_c", 45), (25, "cpu_c", 60), (31, "cpu_c", 98)]
    sustain(store, 2, [100, 100, 50], [*heat, (21, "clock_khz", 2000), (29, "clock_khz", 1000)])
    table = sustained.windows(store.load()).fillna(-1)
    assert table[["window", "start_s", "bytes_per_s", "share", "cpu_c", "clock_khz"]].to_numpy().tolist() == [
        [1, 0, 6400, 1, 45, -1],
        [2, 10, 6400, 1, -1, -1],
        [3, 20, 3200, 0.5, 60, 1500],
    ]


def test_peak_time_to_throttle_and_sustained_share(store):
    sustain(store, 1, [100, 104, 70, 100, 85, 70, 62, 58], [(45, "cpu_c", 71)])
    sustain(store, 2, [9, 9], state="discarded")
    sustain(store, 2, [100, 95, 99, 96])
    sustain(store, 3, [100])
    throttled, steady, single = sustained.summary(store.load()).itertuples()
    assert (throttled.peak_ops_per_s, throttled.time_to_throttle_s, throttled.peak_cpu_c) == (104, 40, 71)
    assert (throttled.sustained_share, steady.sustained_share) == pytest.approx((0.6, 0.96))
    assert all(map(math.isnan, (steady.time_to_throttle_s, single.sustained_share, single.peak_bytes_per_s)))
