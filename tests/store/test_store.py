import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cryptobench import api
from cryptobench.store.store import Store
from tests.stored import GCM, add_run, phone


def execute(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwrite_middle(path):
    content = bytearray(path.read_bytes())
    content[8192:40000] = b"\xff" * (40000 - 8192)
    path.write_bytes(content)


@pytest.mark.parametrize("command", ["runs", "export", "report", "run --config quick.yaml --device host"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a cryptobench store"),
        (lambda path: path.write_bytes(path.read_bytes()[:10000]), "damaged"),
        (lambda path: path.write_text("not a database at all, " * 50), "damaged"),
        (overwrite_middle, "damaged"),
    ],
)
def test_a_store_that_cannot_be_read_is_named_and_left_untouched(tmp_path, cli, command, damage, message):
    with Store.open(tmp_path / "reports", create=True) as store:
        add_run(store, {phone(): {GCM: 1000}})
    path = tmp_path / "reports/results.db"
    damage(path)
    before = path.read_bytes()
    result = cli(*command.split())
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert message in result.stderr and "results.db" in result.stderr


def test_reading_makes_no_store(tmp_path, cli):
    assert cli("runs").exit_code == 0
    assert "no results yet" in cli("export").stderr
    assert not (tmp_path / "reports").exists()


def test_runs_that_start_together_share_one_store(tmp_path):
    def one(number):
        with Store.open(tmp_path, create=True) as store:
            return add_run(store, {phone(number): {GCM: 1000}}).run.id

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(one, range(6)))) == 6


def test_a_run_is_found_by_the_start_of_its_id(store, cli):
    for day in ("2026-01-01", "2026-02-01"):
        add_run(store, {phone(): {GCM: 1000}}, at=f"{day}T00:00:00+00:00")
    assert (store.load("2026-01").run.id, store.load().run.id) == ("2026-01-01", "2026-02-01")
    assert "several runs" in cli("export", "2026").stderr
    assert "no run matches" in cli("export", "' OR 1 --").stderr


def test_a_store_of_format_1_opens_whole(tmp_path, cli):
    """format_1.sql is a dump of a run on the test phone. It never changes."""
    (tmp_path / "reports").mkdir()
    execute(tmp_path / "reports/results.db", Path(__file__).with_name("format_1.sql").read_text("utf-8"))
    results = api.load_results()
    assert list(results["status"]) == ["ok", "unsupported", "ok"]
    assert results["energy_source"].iloc[0] == "batterystats"
    assert len(api.load_windows()) == 2
    assert {"first", "warmup", "measure"} == set(api.load_samples()["phase"])
    assert api.load_dumps()["text"].str.contains("ro.build.fingerprint").any()
    assert cli("report").exit_code == 0
