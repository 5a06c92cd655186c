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

from cryptobench import api
from cryptobench.errors import StoreError, UnreadableStoreError
from cryptobench.store import migrations, opening
from cryptobench.store.store import Store
from tests.store.released import observe
from tests.stored import GCM, add_run, phone

RELEASED = Path(__file__).with_name("released")
THEN = json.loads((RELEASED / "outputs.json").read_text("utf-8"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "reports").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "reports/results.db")) as connection:
        connection.executescript((RELEASED / "lab.sql").read_text("utf-8"))
    return tmp_path / "reports"


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return migrations.format_of(connection), list(connection.iterdump())


def assert_same_table(now_csv, then_csv):
    """New columns may follow the old ones."""
    now, then = (pd.read_csv(io.StringIO(text)) for text in (now_csv, then_csv))
    pd.testing.assert_frame_equal(now.iloc[:, : then.shape[1]], then, rtol=1e-9, atol=0)


def assert_holds(now, then):
    """New keys may join the old ones."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then)


def test_every_command_flag_config_key_exit_code_and_function_is_still_there():
    then = (RELEASED / "interface.txt").read_text("utf-8").splitlines()
    assert len(then) > 300
    assert set(then) - set(observe.interface()) == set()


def test_exports_commands_and_frames_are_as_they_were(folder):
    now = observe.outputs(folder)
    for name, then in THEN["exports"].items():
        if name in ("csv", "samples"):
            assert_same_table(now["exports"][name], then)
        elif name == "markdown":
            assert now["exports"][name] == then
        else:
            assert_holds(json.loads(now["exports"][name]), json.loads(then))
    assert_holds(now["commands"], THEN["commands"])
    for name, then in THEN["frames"].items():
        assert then["csv"].count("\n") > 1 or name == "load_times_of_day"
        assert_same_table(now["frames"][name]["csv"], then["csv"])
        assert_holds(now["frames"][name]["types"], then["types"])


def test_its_report_has_its_tables_and_claims(folder, cli):
    assert cli("report").exit_code == 0
    page = (folder / "latest/index.html").read_text("utf-8")
    assert "Time by size" in page and "BoringSSL is the fastest at 1 KiB" in page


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


def test_migration_keeps_a_copy_and_ends_at_todays_schema(folder, tmp_path):
    before = dump(folder / "results.db")
    api.load_runs(folder)
    assert dump(folder / "results.format-1.db") == before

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
        assert_same_table(cli("export").stdout, THEN["exports"]["csv"])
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
    assert "damaged (it lacks the column steps." in refusal("DROP TABLE steps")
    assert "damaged" not in refusal("PRAGMA application_id = 7")
    assert "damaged" not in refusal("PRAGMA user_version = 99")
