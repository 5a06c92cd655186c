"""Stored tables and claims do not depend on today's rules for a config."""

import contextlib
import dataclasses
import json
import sqlite3
from pathlib import Path

import pytest

from cryptobench.analysis.claims import judge_claims
from cryptobench.analysis.tables import declared_tables
from cryptobench.config import units
from cryptobench.config.claim import ClaimBlock
from cryptobench.config.document import read_document
from cryptobench.config.faults import Faults
from cryptobench.config.format_1 import settled_presentation
from cryptobench.config.load import load_study
from cryptobench.config.table import TableBlock
from cryptobench.locations import bundled
from cryptobench.store.store import Store
from cryptobench.study.metrics import Workload
from cryptobench.study.presentation import Presentation
from tests.config.configs import benchmark, load, write

LOOSELY_SPELLED = (
    benchmark(algorithm="[AES-GCM, DES-CBC, ECDH]", mode=None, size="[1 KiB, 2 KiB]")
    + """
tables:
  - name: t
    caption: "Two  spaces"
    rows: [Size bytes, algorithm]
    metric: [Time, CPU time]
    unit: us
    size_unit: kib
    exclude:
    labels: {size: {1kib: small}, algorithm: {rijndael: The standard}}
    where: [{algorithm: aes128gcm, aad_bytes: 0 B}, {key_bits: 64 bits}, {curve: secp256r1, benchmark: b}]
claims:
  - {text: c, abi: aarch64, most: yes, effect_of: size, at_most: 2.5, energy_source: Gauge}
  - {text: d, order: [[{size: 1024}, {algorithm: ECDH}], {size: 2048}], needs: {}}
"""
)
LATER_KEYS = {"unit", "unaffected_by_time_of_day", "unjudged"}
"""Of a claim. No store of format 1 has them."""
LATER_WORDS = {"source": "", "published": "", "departures": ()}
WITH_DECLARATIONS = ["salkanovic2021", "perez2018", "saraiva2019", "rachmat2019", "alenezi2020"]


def as_format_1(text, presentation):
    """Format 1 kept each table and claim as written, with every value as text."""
    written = read_document("c.yaml", text, Faults()).root.as_data()
    stored = json.loads(presentation)
    for key in ("tables", "claims"):
        for entry, spec in zip(stored[key], written.get(key, []), strict=True):
            entry["written"] = {key: it for key, it in spec.items() if key not in LATER_WORDS}
    stored["claims"] = [entry for entry in stored["claims"] if LATER_KEYS.isdisjoint(entry["written"])]
    return json.dumps(stored)


def without_later_claims(presentation):
    claims = [it for it in presentation.claims if not any(getattr(it.spec, key) for key in LATER_KEYS)]
    claims = [dataclasses.replace(it, spec=dataclasses.replace(it.spec, **LATER_WORDS)) for it in claims]
    return dataclasses.replace(presentation, claims=claims, claimed={})


@pytest.fixture
def stricter_rules(monkeypatch):
    def refuse(*_arguments, **_options):
        raise ValueError("no longer allowed")

    def tighten():
        monkeypatch.setattr(units, "MAX_SIZE_BYTES", 1)
        for block in (TableBlock, ClaimBlock):
            monkeypatch.setattr(block, "model_validate", refuse)

    return tighten


@pytest.mark.parametrize("name", [*WITH_DECLARATIONS, None])
def test_format_1_is_settled_as_a_config_is_even_under_stricter_rules(name, stricter_rules):
    text = (bundled("configs") / f"{name}.yaml").read_text(encoding="utf-8") if name else LOOSELY_SPELLED
    presentation = load_study(write(text)).presentation
    stricter_rules()
    with pytest.raises(ValueError, match="no longer allowed"):
        TableBlock.model_validate({})
    settled = Presentation.from_json(settled_presentation(as_format_1(text, presentation)))
    assert settled.tables
    assert settled == without_later_claims(Presentation.from_json(presentation))


def test_a_released_store_has_its_tables_and_claims_under_stricter_rules(stricter_rules):
    dump = Path(__file__).parents[1] / "store/released/lab.sql"
    with contextlib.closing(sqlite3.connect("results.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    stricter_rules()
    with Store.open(Path.cwd()) as store:
        data = store.load()
    assert declared_tables(data)
    assert {it.verdict for it in judge_claims(data)} & {"holds", "does not hold", "inconclusive"}


def test_format_1_keeps_what_todays_rules_refuse():
    workload = {"repeats": "0", "size": "17 GiB", "operation": "encrypt"}
    spec = {"name": "n" * 500, "rows": ["size", "size"], "workload": workload}
    stored = {"tables": [{"written": spec, "study": "s", "scope": ["s"], "cells": 1}]}
    (table,) = Presentation.from_json(settled_presentation(json.dumps(stored))).tables
    assert table.spec.rows == ("size_bytes", "size_bytes")
    assert table.spec.workload == Workload(repeats=0, size=(17 * 2**30,), operation=("encrypt",))


def test_the_json_holds_settled_values():
    presentation = Presentation.from_json(load(LOOSELY_SPELLED).presentation)
    table = presentation.tables[0].spec
    assert table.measures == (("time", "µs"), ("cpu_time", "µs"))
    assert table.labels == (("size_bytes", 1024, "small"), ("algorithm", "AES", "The standard"))
    assert Presentation.from_json(presentation.to_json()) == presentation
