import csv
import io
import json

import pytest

from cryptobench import api
from cryptobench.payload.protocol import Sample
from cryptobench.report.exports import FORMATS
from cryptobench.store.records import Summary
from tests.stored import GCM, add_run, cell, phone

PROMISED = """run device device_id model study benchmark library provider algorithm mode padding key_bits
iterations aad_bytes size_bytes operation accel core status reason flags processes ns_per_op ns_per_op_low
ns_per_op_high cpu_ns_per_op first_op_ns bytes_per_s cpu_percent peak_rss_bytes cpu_start_c cpu_end_c
charge_mah energy_ops energy_j_per_op energy_source"""

NEVER_EMPTY = ("load_runs", "load_results", "load_history", "load_devices", "load_libraries")


@pytest.fixture
def run(store):
    return add_run(
        store, {phone(): {GCM: 1000, cell(mode="OFB"): Summary(status="unsupported", reason="no OFB")}}
    )


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_csv_has_the_promised_columns_and_no_zero_for_the_unmeasured(run, cli):
    ok, unsupported = rows(cli("export", "--format", "csv").stdout)
    assert list(ok)[:36] == PROMISED.split()
    assert (ok["key_bits"], ok["iterations"], ok["cpu_start_c"], ok["charge_mah"]) == ("128", "", "", "")
    assert float(ok["bytes_per_s"]) == pytest.approx(16384e6)
    assert unsupported["reason"] == "no OFB"
    assert {unsupported[column] for column in PROMISED.split()[20:]} == {""}


def test_json_and_the_api_hold_the_same(run, cli):
    exported = json.loads(cli("export", "--format", "json").stdout)
    assert [row["ns_per_op"] for row in exported] == [pytest.approx(1000), None]
    assert list(api.load_results().columns) == list(exported[0])
    assert list(api.load_runs()["run"]) == [run.run.id]


@pytest.mark.parametrize("name", [name for name in api.__all__ if name not in NEVER_EMPTY])
def test_the_api_gives_an_empty_frame_with_columns_where_nothing_was_measured(run, cli, name):
    frame = getattr(api, name)()
    assert frame.empty and len(frame.columns)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_prints_something(name, run, cli):
    done = cli("export", "--format", name)
    assert (done.exit_code, bool(done.stdout)) == (0, True)


def test_a_dashboards_series_is_named_in_bytes_and_a_table_for_people_is_not(store, cli):
    add_run(store, {phone(): {cell(size_bytes=1 << 30): 1e9}})
    (name,) = json.loads(cli("export", "--format", "bencher").stdout)
    assert name.endswith(" encrypt 1073741824 B")
    assert " encrypt 1 GiB " in cli("export", "--format", "markdown").stdout


def test_dashboards_get_only_figures(run, cli):
    ((name, metric),) = json.loads(cli("export", "--format", "bencher").stdout).items()
    assert metric["latency"]["lower_value"] < metric["latency"]["value"] < metric["latency"]["upper_value"]
    (entry,) = json.loads(cli("export", "--format", "github-action-benchmark").stdout)
    assert (entry["name"], entry["unit"], entry["value"]) == (name, "ns/op", pytest.approx(1000))


@pytest.mark.parametrize(
    ("text", "in_csv", "in_markdown"),
    [
        ("=1+1", "'=1+1", "=1+1"),
        ("<script>", "<script>", "&lt;script&gt;"),
        ("50%_a&b#|", "50%_a&b#|", r"50%\_a&amp;b\#\|"),
        ('a,"b"\x1b[2J\n', r'a,"b"\x1b[2J\n', r'a,"b"\\x1b\[2J\\n'),
        ("電話", "電話", "電話"),
    ],
)
def test_names_stay_text(store, cli, text, in_csv, in_markdown):
    add_run(store, {phone(device_id=text): {GCM: 1000}}, benchmark=text)
    assert rows(cli("export").stdout)[0]["benchmark"] == in_csv
    assert f"| {in_markdown} |" in cli("export", "--format", "markdown").stdout
    assert json.loads(cli("export", "--format", "json").stdout)[0]["benchmark"] == text
    assert all("\x1b" not in cli(command).stdout for command in ("runs", "recommend"))


def test_results_have_versions_and_samples_stream_what_the_api_gives(store, cli, monkeypatch):
    monkeypatch.setattr("cryptobench.store.database._BATCH_ROWS", 2)
    data = add_run(store, {phone(release="14"): {GCM: 1000}}, version="3.5", benchmark="=1")
    process_id = store.write.process_started(data.results[0].result_id, "timing")
    for position in range(5):
        store.write.sample(process_id, position, Sample("measure", 0, 4, 10 + position, None, 0))
    (result,) = rows(cli("export").stdout)
    assert (result["library_version"], result["android_release"]) == ("3.5", "14")

    exported, loaded = rows(cli("export", "--format", "samples").stdout), api.load_samples()
    assert list(exported[0]) == list(loaded) and exported[0]["benchmark"] == "'=1"
    assert (
        [float(row["ns_per_op"]) for row in exported]
        == list(loaded["ns_per_op"])
        == [2.5, 2.75, 3, 3.25, 3.5]
    )
