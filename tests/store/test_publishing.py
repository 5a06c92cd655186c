"""Secrets are planted in every text of a config and of the store. A bundle has only those that it keeps."""

import json
import re
import sqlite3

import yaml

from cryptobench import api
from cryptobench.config.load import load_study
from cryptobench.store import opening
from cryptobench.store.records import Energy, Process
from tests.stored import GCM, add_run, cell, phone

# Each `secret…` must stay behind. Each `kept…` is one that the manual names.
CONFIG = """# secretComment
name: keptStudy
citation: keptCitation
devices: [secretSerial, "secretHost:5555"]
names: {secretSerial: secretNameOfAnAbsentPhone}
adb_servers: [secretServer:5037]
x-parked: {password: secretParked}
shared: &shared {algorithm: AES-128-GCM, size: 16 KiB}
a_later_key: secretLater
power:
  secretPowered:
    charger_off: [curl, -u, "admin:secretPassword", "http://secretPlug/off?token=secretToken"]
    charger_on: [secretProgram, secretArgument]
libraries:
  keptLibrary:
    base: boringssl
    source: ../secretFolder/secretSource
    cflags: [-O3 -DLICENCE_KEY=secretKey -IsecretInclude, "-D 'X=secret -fsecret'", -fplugin=secretPlugin]
    a_later_key: secretLater
  keptCore: {sources: secret.c, include: secretHeaders, link: {x86_64: secretLib.a, secretAbi: secret.a}}
  secretUnused: {jar: secretJar.jar, provider: secret.Provider, maven: "secret:secret:1"}
method: {max_time: 5s, a_later_key: secretLater}
controls: {screen: off, a_later_key: secretLater}
benchmarks:
  - {<<: *shared, name: keptBenchmark, library: [boringssl, keptLibrary], a_later_key: secretLater}
  - {name: file, library: boringssl, algorithm: SHA-256, input: secretFolder/secretFile.secretEnding}
  - {library: keptCore, function: keptFunction, size: 64}
claims:
  - {text: keptClaim, where: {benchmark: keptBenchmark}, best: {library: boringssl}}
"""
COMMAND = (
    "cryptobench run --config /secretFolder/kept.yaml --device secretSerial --adb-server=secretServer:1 "
    "--results secretResults --later secretLater --budget=5m --check"
)
KEPT_COLUMNS = {
    "runs": "id name started_at finished_at state mode config_digest tool_version pruned_at",
    "devices": "run name kind model manufacturer release fingerprint abi cpu finished_at "
    "art_module conscrypt_module",
    "libraries": "run library version runtime payload_sha256 base source_sha256 source_commit",
    "cells": "library algorithm mode padding operation accel core function",
    "results": "run study benchmark status provider path reference flags temperature_source jit_thresholds",
    "processes": "purpose started_at state provider path reference cpus flags temperature_source "
    "jit_thresholds",
    "samples": "phase",
    "readings": "sensor",
    "energy": "source flags",
}
JSON_COLUMNS = ("runs.presentation", "cells.key", "methods.settings")


def plant(store):
    figures = {GCM: 1000, cell(library="keptLibrary"): 2000, cell(input="/x", input_id="1" * 64): 3000}
    data = add_run(store, {phone(serial="secretSerial", device_id="secretId"): figures})
    for result in data.results:
        process = store.write.process_started(result.result_id, "energy")
        store.write.process_ended(process, Process(state="verified"))
        store.write.energy(process, Energy(source="gauge", ops=1, window_s=1))
    store.write.dump(data.run.id, "secretId", "dump", "secretDump")
    store.write.step(1, 2.0, None)
    store.verdicts.add_recheck(1, None, None, 2.0)
    store.verdicts.add_alert(data.run.id, "regression", "secretId", "", "", 1)

    query = """SELECT t.name AS "table", c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.type = 'TEXT' AND c.name NOT IN ('run', 'device_id')"""
    with store.database.transaction() as connection:
        for table, column in (row.values() for row in store.database.rows(query)):
            if f"{table}.{column}" in JSON_COLUMNS:
                value = f"json_set({column}, '$.later', 'secretLater')"
            elif column not in KEPT_COLUMNS.get(table, "").split():
                value = f"'secret_{table}_{column}'"
            else:
                continue
            connection.execute(f"UPDATE {table} SET {column} = {value}")
        connection.executescript(
            """UPDATE libraries SET build_flags = 'zig -O2' WHERE library = 'boringssl';
            UPDATE libraries SET build_flags = '-O3 -DLICENCE_KEY=secretKey' WHERE library != 'boringssl';
            UPDATE results SET input = iif(id = 3, '/secretFolder/secretFile.secretEnding', NULL);
            UPDATE processes SET proofs = '[]' WHERE result_id != 3"""
        )
    changes = {"config_sources": json.dumps({"kept.yaml": CONFIG}), "command": COMMAND}
    store.database.update("runs", changes, id=data.run.id)


def secrets_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert len(files) > 5
    texts = (path.read_bytes() + str(path.relative_to(folder)).encode() for path in files)
    return {found for text in texts for found in re.findall(rb"secret(?!box|stream)\w*", text, re.IGNORECASE)}


def test_no_secret_of_a_config_or_of_any_column_is_published(store, tmp_path, cli):
    plant(store)
    assert cli("bundle", "--output", "public").exit_code == 0
    public = tmp_path / "public"
    assert secrets_in(public) == set()

    text = (public / "config/kept.yaml").read_text("utf-8")
    assert {"keptStudy", "keptCitation", "keptBenchmark", "keptClaim"} < set(re.findall(r"kept\w+", text))
    library = {"base": "boringssl", "source": "keptLibrary-source", "cflags": "-O3"}
    core = {"sources": "keptCore-source/*.c", "link": {"x86_64": "keptCore-x86_64.a"}}
    assert yaml.safe_load(text)["libraries"] == {"keptLibrary": library, "keptCore": core}
    for folder in ("keptLibrary-source", "keptCore-source"):
        (public / "config" / folder).mkdir()
    for file in ("input-1", "keptCore-source/a.c", "keptCore-x86_64.a"):
        (public / "config" / file).write_text("data")
    assert len(load_study(str(public / "config/kept.yaml")).cells) == 4
    assert list(api.load_runs(public)["command"]) == [
        "cryptobench run --config kept.yaml --budget 5m --check"
    ]
    assert list(api.load_results(public)["ns_per_op"].round()) == [1000, 2000, 3000]


def test_a_column_that_is_added_later_stays_behind(store, tmp_path, cli, monkeypatch):
    plant(store)
    later = "ALTER TABLE devices ADD COLUMN later TEXT;"
    schema = tmp_path / "schema.sql"
    schema.write_text(opening.SCHEMA.read_text("utf-8") + later, "utf-8")
    monkeypatch.setattr(opening, "SCHEMA", schema)
    with store.database.transaction() as connection:
        connection.executescript(f"{later} UPDATE devices SET later = 'secretLater'")
    assert cli("bundle", "--output", "public").exit_code == 0
    assert secrets_in(tmp_path / "public") == set()
    connection = sqlite3.connect(tmp_path / "public/results.db")
    assert connection.execute("SELECT later FROM devices").fetchall() == [(None,)]
    connection.close()


def test_the_bundled_configs_mean_the_same_once_published(store, tmp_path, cli):
    study = load_study("paper.yaml")
    run = add_run(store, {phone(): {GCM: 1000}}).run
    store.database.update("runs", {"config_sources": json.dumps(dict(study.sources))}, id=run.id)
    cli("bundle", "--output", "public")
    published = load_study(str(tmp_path / "public/config/paper.yaml"))
    assert published.cells == study.cells
    assert (published.controls, published.presentation) == (study.controls, study.presentation)
