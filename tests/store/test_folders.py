"""`merge`, `bundle` and `prune`."""

import contextlib
import getpass
import itertools
import json
import os
import shutil
import signal
import sqlite3
from pathlib import Path

import pandas as pd
import pytest
import yaml

from cryptobench import api
from cryptobench.config.load import load_study
from cryptobench.store import copying, liveness, merging, opening, pruning, relations
from cryptobench.store.store import Store
from tests.stored import GCM, add_run, phone

RELEASED = Path(__file__).with_name("released")


def execute(folder, script):
    with contextlib.closing(sqlite3.connect(folder / "results.db")) as connection:
        connection.executescript(script)


def rows(folder, query):
    with contextlib.closing(sqlite3.connect(folder / "results.db")) as connection:
        return connection.execute(query).fetchall()


def counts(folder):
    return {name: rows(folder, f"SELECT count(*) FROM {name}")[0][0] for name in relations.tables()}


def assert_whole(folder):
    assert rows(folder, "PRAGMA integrity_check") == [("ok",)]
    assert rows(folder, "PRAGMA foreign_key_check") == []


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def nights(folder, days, number=1, ns_per_op=1000):
    with Store.open(folder, create=True) as store:
        for day in days:
            add_run(store, {phone(number): {GCM: ns_per_op + day}}, at=f"2026-01-{day:02}T03:00:00+00:00")
    return folder


@pytest.fixture
def released(tmp_path):
    """Seven runs of format 1."""
    (tmp_path / "old").mkdir()
    execute(tmp_path / "old", (RELEASED / "lab.sql").read_text("utf-8"))
    return tmp_path / "old"


@pytest.fixture
def full(released):
    """The same, with sets and verdicts."""
    api.load_runs(released)
    execute(
        released,
        """INSERT INTO steps VALUES (13, 1.2, NULL, NULL); INSERT INTO rechecks VALUES (13, 250, NULL, 1.2);
        INSERT INTO alerts
        SELECT 1, run, 'regression', device_id, 'x', id, 'x', NULL FROM results WHERE id = 13;
        UPDATE processes SET set_id = (SELECT min(id) FROM processes WHERE result_id = 13),
            paired_ns_per_op = ns_per_op WHERE result_id = 13""",
    )
    return released


def test_every_table_and_every_id_is_accounted_for(store):
    tables = relations.tables()
    assert set(tables) == set(relations.ROLES)
    for column in opening.columns_of(sqlite3.connect(store.database.path)):
        table, name = column.split(".")
        if name == "run" or (name.endswith("_id") and name not in ("device_id", "first_id")):
            assert name in tables[table].references, f"{column} needs a foreign key"
    for table in tables.values():
        assert store.database.rows(f"SELECT * FROM {table.name} WHERE {table.of_run}", {"run": ""}) == []
        assert table.role != "shared" or (table.unique_column and table.numbered)
        for target in (tables[name] for name in table.references.values()):
            assert target.numbered or target.name == "runs"
            assert target.role in ("shared", "history", table.role), "prune or bundle would leave orphans"


def test_merge_copies_every_row_under_new_ids_and_only_once(full, tmp_path, cli):
    target = nights(tmp_path / "reports", [1, 2])
    execute(
        target,
        "INSERT INTO processes (result_id, purpose, started_at, state) VALUES (1, 'timing', '', 'lost')",
    )
    before, theirs = counts(target), counts(full)
    assert "added 7 runs" in cli("merge", full).stdout
    assert counts(target) == {name: before[name] + theirs[name] for name in before}
    assert_whole(target)
    for load in (api.load_results, api.load_samples, api.load_energy, api.load_history, api.load_dumps):
        here, there = (
            load(it).drop(columns=["result_id", "process_id"], errors="ignore") for it in (target, full)
        )
        pd.testing.assert_frame_equal(here, there)
    in_sets = api.load_processes(target).dropna(subset="set_id")
    assert set(in_sets["set_id"]) == {in_sets["process_id"].min()}

    after = counts(target)
    assert "added 0 runs; 7 here already" in cli("merge", full).stdout
    assert counts(target) == after and (target / "index.html").is_file()


def test_merge_leaves_a_store_of_format_1_as_it_is(released, tmp_path, cli):
    before = (released / "results.db").read_bytes()
    assert cli("merge", released).exit_code == 0
    assert (released / "results.db").read_bytes() == before and len(api.load_runs()) == 7


def test_runs_of_one_id_both_stay_and_history_is_in_order_of_time(tmp_path, cli):
    target = nights(tmp_path / "reports", [2, 4])
    earlier, other = nights(tmp_path / "earlier", [1, 3]), nights(tmp_path / "other", [2], number=2)
    assert "2026-01-02 is 2026-01-02-2 here" in cli("merge", earlier, other).stdout
    assert [run[8:] for run in api.load_runs()["run"]] == ["01", "02", "02-2", "03", "04"]
    assert list(api.load_history()["ns_per_op"].round()) == [1001, 1002, 1003, 1004]
    assert "added 0 runs" in cli("merge", other).stdout
    assert "added 4 runs; 1 here already" in cli("merge", target, "--results", other).stdout


def test_a_run_is_merged_once_it_has_ended_and_again_once_it_was_resumed(tmp_path, cli):
    source = nights(tmp_path / "source", [1])
    execute(source, "UPDATE runs SET state = 'running'")
    with liveness.running(source, "2026-01-01"):
        assert "still running" in cli("merge", source).stdout
    cli("merge", source)
    assert list(api.load_runs()["state"]) == ["interrupted"]
    execute(source, "UPDATE runs SET state = 'complete'; UPDATE results SET ns_per_op = 5")
    cli("merge", source)
    assert (list(api.load_runs()["state"]), list(api.load_results()["ns_per_op"])) == (["complete"], [5])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: execute(folder, "PRAGMA user_version = 99"), "newer version"),
        (lambda folder: execute(folder, "DELETE FROM cells"), "damaged (a row of results"),
        (lambda folder: os.truncate(folder / "results.db", 10000), "damaged"),
        (lambda folder: (folder / "results.db").write_text("no database " * 99), "damaged"),
        (shutil.rmtree, "no results folder"),
    ],
)
def test_a_store_that_cannot_be_merged_changes_nothing(tmp_path, cli, damage, message):
    target, good, bad = (nights(tmp_path / name, [n]) for n, name in enumerate(("reports", "good", "bad"), 1))
    damage(bad)
    before = files(target)
    result = cli("merge", good, bad)
    assert (result.exit_code, files(target)) == (2, before)
    assert message in result.stderr and str(bad) in result.stderr


def is_killed_at(step, action):
    """SIGKILL a child as it begins that statement of those that write."""
    if (pid := os.fork()) == 0:
        connect, steps, last = opening._connect, itertools.count(), [""]

        def trace(statement):
            kind, previous = statement.split("(")[0][:30], last[0]
            if statement.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE", "COMMIT", "VACUUM")):
                last[0] = kind
                if kind != previous and next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)

        def traced(*arguments):
            connection = connect(*arguments)
            connection.set_trace_callback(trace)
            return connection

        opening._connect, code = traced, 1
        try:
            action()
            code = 0
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert code in (0, -signal.SIGKILL)
    return code != 0


@pytest.fixture
def two_runs(full):
    with Store.open(full) as store, store.database.transaction() as connection:
        for run in store.runs()[:-2]:
            copying.delete_run(connection, run.id, set(relations.ROLES.values()) - {"shared"})
    return full


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_merge_killed_at_any_step_leaves_the_store_as_it_was(two_runs, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    target = nights(tmp_path / "reports", [1])
    before, step = counts(target), 0
    while is_killed_at(step, lambda: merging.merge([two_runs], target)):
        assert_whole(target)
        assert counts(target) == before
        step += 1
    assert step > 15 and len(api.load_runs(target)) == 3


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_prune_killed_at_any_step_leaves_each_run_whole_or_pruned(two_runs, tmp_path):
    query = """SELECT pruned_at IS NULL, (SELECT count(*) FROM dumps WHERE run = runs.id),
        (SELECT count(*) FROM samples JOIN processes p ON p.id = process_id JOIN results r ON r.id = result_id
        WHERE run = runs.id) FROM runs"""

    def prune():
        with Store.open(folder) as store:
            pruning.prune(store, pruning.older_runs(store.runs(), 0))

    before = rows(two_runs, query)
    for step in itertools.count():
        folder = Path(shutil.copytree(two_runs, tmp_path / str(step)))
        if not is_killed_at(step, prune):
            break
        assert_whole(folder)
        assert all(now in (then, (0, 0, 0)) for now, then in zip(rows(folder, query), before, strict=True))
    assert step > 10 and rows(folder, query) == [(0, 0, 0)] * 2


def test_prune_asks_and_keeps_what_history_needs(full, cli):
    def command(*arguments):
        return cli(*arguments, "--results", full)

    first, *_, last = api.load_runs(full)["run"]
    command("report", first)
    (full / first / "notes.txt").write_text("mine")
    before, history, results = counts(full), api.load_history(full), api.load_results(full)
    assert command("prune", "--keep", 1).exit_code == 1 and counts(full) == before

    assert "Pruned 6 runs" in command("prune", "--keep", 1, "--yes").stdout
    assert [path.name for path in (full / first).iterdir()] == ["notes.txt"] and not (
        full / "latest"
    ).is_symlink()
    assert api.load_samples(full, first).empty and not api.load_samples(full, last).empty
    assert "was pruned" in command("export", first, "--format", "samples").stderr
    assert "Nothing to prune" in command("prune", "--keep", 1).stdout

    command("prune", "--keep", 0, "--yes")
    raw = [name for name, role in relations.ROLES.items() if role in ("raw", "private")]
    assert counts(full) == before | dict.fromkeys(raw, 0)
    pd.testing.assert_frame_equal(api.load_history(full), history)
    pd.testing.assert_frame_equal(api.load_results(full), results)
    assert command("report").exit_code == 0


CONFIG = """# Ask alice.
name: released
devices: [SPARE123, "10.1.2.3:5555"]
names: {SPARE123: Spare}
adb_servers: [bench.corp.example:5037]
benchmarks:
  - {name: own, library: boringssl, algorithm: SHA-256, accel: on, input: hush plans/data.txt}
"""


def test_a_bundle_has_the_figures_and_nothing_private(full, tmp_path, cli):
    path, user = "/home/alice/hush plans/data.txt", getpass.getuser()
    command = f"cryptobench run --config /srv/hush/study.yaml --device=TEST0001 --results ../{user}"
    execute(
        full,
        f"""UPDATE runs SET command = '{command}', config_sources = '{json.dumps({"study.yaml": CONFIG})}';
        UPDATE results SET input = '{path}' WHERE input IS NOT NULL;
        UPDATE cells SET input = '{path}', key = json_set(key, '$.input', '{path}')
        WHERE input IS NOT NULL;
        UPDATE devices SET name = 'Phone (' || device_id || ')', fingerprint = 'eng.alice.2026';
        UPDATE libraries SET build_flags = '-O2 -I/opt/hush/include';
        UPDATE results SET reason = 'SPARE123 at 10.9.8.7: C:\\Users\\alice\\hush\\x'
        WHERE status != 'ok'""",
    )
    output = tmp_path / "public"
    assert cli("bundle", "--results", full, "--output", output, "--author", "A Lab").exit_code == 0
    private = (
        "TEST000",
        "SPARE",
        "127.0.0.1",
        "10.1.2.3",
        "10.9.8.7",
        "alice",
        "hush",
        "corp",
        str(tmp_path),
    )
    for file, content in files(output).items():
        assert [word for word in private if word.encode() in content] == [], file
    assert list(api.load_runs(output)["command"]) == ["cryptobench run --config study.yaml"]

    same = [
        "library",
        "algorithm",
        "mode",
        "status",
        "ns_per_op",
        "rank",
        "energy_j_per_op",
        "library_version",
    ]
    pd.testing.assert_frame_equal(api.load_results(output)[same], api.load_results(full)[same])
    assert len(api.load_samples(output)) == len(api.load_samples(full))
    assert yaml.safe_load((output / "CITATION.cff").read_text("utf-8"))["authors"] == [{"name": "A Lab"}]
    assert (output / "latest/index.html").is_file()
    (output / "config/input-1").write_text("data")
    assert len(load_study(str(output / "config/study.yaml")).cells) == 1
    assert "not empty" in cli("bundle", "--results", full, "--output", output).stderr
    assert "added 1 run" in cli("merge", output).stdout and (tmp_path / "reports/latest/index.html").is_file()


def test_compare_and_recommend_span_runs_and_devices(tmp_path, cli):
    cli("merge", nights(tmp_path / "a", [1]), nights(tmp_path / "b", [1, 2], number=2, ns_per_op=2000))
    compared = json.loads(cli("compare", "--base-device", "ID1", "--new-device", "usb2", "--json").stdout)
    assert [(it["ratio"], it["verdict"]) for it in compared["cells"]] == [(pytest.approx(2), "slower")]
    assert "No run has the device" in cli("compare", "--new-device", "ID3").stderr
    for arguments in (["--all-devices"], ["2026-01-01", "2026-01-01-2", "2026-01-02"]):
        advice = cli("recommend", *arguments, "--purpose", "aead").stdout
        assert "ID1" in advice and "ID2" in advice
