"""The two promises: programs and stores of the released version keep working."""

import contextlib
import hashlib
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import yaml

from cryptobench import api
from cryptobench.errors import StoreError, UnreadableStoreError
from cryptobench.store import migrations, opening
from cryptobench.store.store import Store
from tests.store.released import observe
from tests.stored import GCM, add_run, phone

RELEASED = Path(__file__).with_name("released")
THEN = yaml.safe_load((RELEASED / "interface.yaml").read_text("utf-8"))


def restored(tmp_path, script):
    (tmp_path / "reports").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "reports/results.db")) as connection:
        connection.executescript((RELEASED / script).read_text("utf-8"))
    return tmp_path / "reports"


@pytest.fixture
def folder(tmp_path):
    """Of format 1."""
    return restored(tmp_path, "lab.sql")


@pytest.fixture(params=["lab.sql", "format_2.sql"])
def any_format(tmp_path, request):
    return restored(tmp_path, request.param)


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return migrations.format_of(connection), list(connection.iterdump())


def tables(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        names = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: pd.read_sql(f"SELECT * FROM {name}", connection) for name in names}


def exported(cli, format_name="csv"):
    return pd.read_csv(io.StringIO(cli("export", "--format", format_name).stdout))


def test_every_command_flag_config_key_exit_code_and_function_is_still_there():
    now = observe.interface()
    gone = {group: set(names) - set(now[group]) for group, names in THEN["names"].items()}
    assert {group: names for group, names in gone.items() if names} == {}


@pytest.mark.parametrize("format_name", ["csv", "samples"])
def test_new_columns_of_an_export_follow_the_old_ones(folder, cli, format_name):
    then = THEN["columns"][format_name]
    assert list(exported(cli, format_name).columns[: len(then)]) == then


def test_every_stored_value_is_still_there_once_the_store_has_been_opened(any_format, cli):
    folder = any_format
    then = tables(folder / "results.db")
    assert len(api.load_runs(folder)) == len(then["runs"])
    now = tables(folder / "results.db")
    for name, table in then.items():
        # Format 1 spelled these two in another way. The tests of history and of the report read them.
        columns = [column for column in table if column not in ("key", "presentation")]
        pd.testing.assert_frame_equal(now[name][columns], table[columns])

    results = exported(cli).set_index("result_id")
    stored = then["results"][then["results"]["run"] == then["runs"]["id"].iloc[-1]].set_index("id")
    figures = ["status", "ns_per_op", "ns_per_op_low", "ns_per_op_high", "cpu_ns_per_op", "peak_rss_bytes"]
    pd.testing.assert_frame_equal(results[figures], stored[figures], check_names=False, check_dtype=False)
    processes = then["processes"].query("result_id in @stored.index")["id"]
    assert len(exported(cli, "samples")) == then["samples"]["process_id"].isin(processes).sum() > 0
    assert api.load_energy(folder)["j_per_op"].notna().any()


def test_every_function_export_and_command_reads_it(any_format, cli):
    assert all(isinstance(getattr(api, name)(any_format), pd.DataFrame) for name in api.__all__)
    for name in ("json", "bencher", "github-action-benchmark"):
        assert json.loads(cli("export", "--format", name).stdout)
    for name in ("runs", "compare", "recommend"):
        assert json.loads(cli(name, "--json").stdout)


def test_its_report_has_its_tables_and_claims(folder, cli):
    assert cli("report").exit_code == 0
    page = (folder / "latest/index.html").read_text("utf-8")
    assert "Time by size" in page and "BoringSSL is the fastest at 1 KiB" in page


def test_format_2_keeps_its_own_library_its_alert_and_its_claim(tmp_path, cli):
    folder = restored(tmp_path, "format_2.sql")
    before = tables(folder / "results.db")
    assert cli("report").exit_code == 0
    now = tables(folder / "results.db")
    assert now["cells"]["key"].equals(before["cells"]["key"])
    mine = api.load_libraries(folder).set_index("library").loc["mine"]
    assert mine["base"] == "mbedtls" and "-O0" in mine["build_flags"]
    assert list(api.load_alerts(folder)["kind"]) == ["unjudged"]
    for page in ("index.html", "latest/index.html"):
        text = (folder / page).read_text("utf-8")
        assert "No verdict: Test Phone 1" in text and "mine SHA-256, hash, 1 KiB" in text
    assert "BoringSSL hashes faster" in text


def test_check_uses_its_history(folder, phones, cli):
    phones(2, payloads=["boringssl"])
    result = cli("run", "--config", RELEASED / "study.yaml", "--only", "benchmark=gcm", "--check")
    assert result.stdout.count("Checked 1 cell against history") == 2
    assert list(api.load_history().groupby("result_id").size()) == [8, 8]


def test_an_inputs_history_passes_to_its_content_and_follows_it(folder):
    with Store.open(folder) as store:
        own = next(result for result in store.load().results if result.benchmark == "own")
        device = phone(device_id=own.device_id)

        def earlier_runs(**changes):
            figures = {device: {replace(own.cell, **changes): 1000}}
            data = add_run(store, figures, study="released", benchmark="own")
            assert data.results[0].input == changes.get("input", own.input)
            return len(store.history(data.run.id)) - 1

        assert earlier_runs(input_id="abc") == 1
        assert earlier_runs(input_id="abc", input="/moved/data.txt") == 2
        assert earlier_runs(input_id="edited") == 0


def test_migration_keeps_a_copy_and_ends_at_todays_schema(any_format, tmp_path):
    folder, before = any_format, dump(any_format / "results.db")
    api.load_runs(folder)
    assert dump(folder / f"results.format-{before[0]}.db") == before

    with Store.open(tmp_path / "new", create=True):
        pass
    with (
        contextlib.closing(sqlite3.connect(folder / "results.db")) as old,
        contextlib.closing(sqlite3.connect(tmp_path / "new/results.db")) as new,
    ):
        assert opening.columns_of(old) == opening.columns_of(new)
        assert migrations.format_of(old) == migrations.FORMAT


def test_a_migration_that_is_killed_leaves_the_old_store_whole(folder):
    before = dump(folder / "results.db")
    script = (
        "import os, sys\nfrom cryptobench import api\nfrom cryptobench.store import opening\n"
        "opening._check_tables = lambda *_: os._exit(9)\napi.load_runs(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    assert dump(folder / "results.db") == before
    assert len(api.load_runs(folder)) == 7


@contextlib.contextmanager
def read_only(folder):
    if os.geteuid():
        folder.chmod(0o555)
        yield
        folder.chmod(0o755)
        return
    # Modes do not bind root.
    subprocess.run(["mount", "--bind", "-o", "ro", folder, folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("migrated", [False, True])
def test_a_store_that_cannot_be_written_is_still_read(folder, cli, migrated):
    if migrated:
        api.load_runs(folder)
    before = hashlib.sha256((folder / "results.db").read_bytes()).digest()
    with read_only(folder):
        assert exported(cli)["ns_per_op"].count() == 10
        with Store.open(folder) as store, pytest.raises(StoreError, match="writable"):
            add_run(store, {phone(): {GCM: 1000}})
    assert hashlib.sha256((folder / "results.db").read_bytes()).digest() == before


def test_a_read_only_copy_has_what_was_only_in_the_log(tmp_path, store):
    add_run(store, {phone(): {GCM: 1000}})
    (tmp_path / "copy").mkdir()
    for name in ("results.db", "results.db-wal"):
        shutil.copy(tmp_path / "reports" / name, tmp_path / "copy")
    with read_only(tmp_path / "copy"):
        assert len(api.load_runs(tmp_path / "copy")) == 1


def test_only_a_damaged_store_is_called_damaged(folder, tmp_path):
    def refusal(script):
        copy = tmp_path / str(abs(hash(script)))
        shutil.copytree(folder, copy)
        with contextlib.closing(sqlite3.connect(copy / "results.db")) as connection:
            connection.executescript(script)
        before = dump(copy / "results.db")
        with pytest.raises(UnreadableStoreError) as raised:
            api.load_runs(copy)
        assert dump(copy / "results.db") == before
        return str(raised.value).removeprefix(str(copy))

    assert "damaged" in refusal("DROP TABLE samples")
    assert "damaged (it lacks the column readings." in refusal("DROP TABLE readings")
    assert "damaged" not in refusal("PRAGMA application_id = 7")
    assert "damaged" not in refusal("PRAGMA user_version = 99")
