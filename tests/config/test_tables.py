import pytest

from cryptobench.analysis.tables import declared_tables
from cryptobench.config.load import load_study
from tests.config.configs import benchmark, load
from tests.config.stored import analyse


def values(grid):
    return [[entry and entry.value for entry in row] for row in grid.entries]


def table(spec, time_ns=lambda cell: 1000, axes=None, **options):
    return analyse(
        declared_tables, load(benchmark(**axes or {}) + f"tables: [{{name: t, {spec}}}]"), time_ns, **options
    )


def test_salkanovic_has_a_table_of_cpu_ms_for_each_algorithm_and_device():
    study = load_study("salkanovic2021", only=["benchmark=aes,des"])
    grids = analyse(declared_tables, study, lambda cell: cell.size_bytes * 200, abis=("a", "b"))
    assert [(g.device_id, *g.part) for g in grids] == [
        (d, ("Algorithm", a)) for d in "ab" for a in ("DES", "AES")
    ]
    aes = grids[1]
    assert (aes.unit, aes.row_headings) == ("ms", ("Padding", "Mode", "Key bits"))
    assert aes.column_labels == (("0.01 MB",), ("0.1 MB",), ("1 MB",), ("10 MB",))
    assert aes.row_labels[:3] == (
        ("PKCS5Padding", "CBC", "128"),
        ("PKCS5Padding", "CBC", "256"),
        ("PKCS5Padding", "CFB", "128"),
    )
    assert values(aes) == [pytest.approx([1, 10, 100, 1000])] * 26
    first = aes.entries[0][0]
    assert (first.provider, first.low, first.high) == (
        "P",
        pytest.approx(0.9753, abs=1e-4),
        pytest.approx(1.0253, abs=1e-4),
    )


def test_charge_is_scaled_to_saraivas_workload():
    grids = analyse(
        declared_tables,
        load_study("saraiva2019"),
        lambda cell: 1e6,
        mah_per_op=lambda c: c.size_bytes / 2**20 / 1000,
    )
    (charge,) = [grid for grid in grids if grid.name == "charge"]
    assert charge.column_labels == (("Basic (128)",), ("Advanced (192)",), ("Admin (256)",))
    rows = dict(zip(charge.row_labels, values(charge), strict=True))
    assert rows["AES", "no-aes"] == pytest.approx([3.2] * 3)
    assert rows["ChaCha20-Poly1305", "on"] == [None, None, pytest.approx(3.2)]


def test_a_part_of_a_workload_is_not_shown_as_the_whole():
    study = load_study("saraiva2019", only=["size=1 MiB,5 MiB"])
    grids = analyse(declared_tables, study, lambda cell: 1e6, mah_per_op=lambda cell: 1)
    assert {grid.name for grid in grids} == {"time", "throughput"}


def test_worst_average_and_best_come_from_windows_or_else_processes():
    spec = "rows: library, metric: [worst, average, best], unit: op/s"
    (grid,) = table(spec, windows=[(100, 30), (50, 30), (30, 30)])
    assert (grid.column_labels, values(grid)) == ((("Worst",), ("Average",), ("Best",)), [[30, 60, 100]])
    assert values(table(spec, spread=(0.5, 1, 2))[0]) == [pytest.approx([5e5, 1e6, 2e6])]
    assert values(table(spec, spread=(1,))[0]) == [[None, 1e6, None]]


def test_metrics_in_different_units_name_them():
    (grid,) = table("rows: library, metric: [time, throughput, memory], unit: [us, MB/s, KiB]")
    assert (grid.unit, grid.column_labels[:2]) == ("", (("Time (µs)",), ("Throughput (MB/s)",)))
    assert values(grid) == [[pytest.approx(1), pytest.approx(1024), pytest.approx(1e6 / 1024)]]


def test_a_cell_without_a_figure_keeps_its_status_and_reason():
    statuses = {1: 1000, 2: "failed", 3: "unsupported"}
    (grid,) = table("rows: size", lambda cell: statuses[cell.size_bytes], {"size": "[3, 1, 2]"})
    assert [(e.status, e.reason, e.value is None) for (e,) in grid.entries] == [
        ("ok", None, False), ("failed", "the reason", True), ("unsupported", "the reason", True),
    ]  # fmt: skip


def test_an_axis_that_a_table_leaves_out_splits_it_and_is_never_averaged():
    grids = table("rows: size", lambda cell: cell.key_bits * 1e6, {"key_bits": "[128, 256]"})
    assert [(g.part, values(g)) for g in grids] == [
        ((("Key bits", "128"),), [[128]]),
        ((("Key bits", "256"),), [[256]]),
    ]


def test_a_table_covers_the_studies_that_its_file_includes():
    study = load("include: quick.yaml\ntables: [{name: t, rows: algorithm, columns: library}]")
    (grid,) = analyse(declared_tables, study, lambda cell: 1e6)
    assert values(grid) == [[1, 1, 1]] * 3
