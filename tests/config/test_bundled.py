"""The bundled configs, the configs in the docs, and the schema."""

import json
import re
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
import yaml

from cryptobench.config.claim import ClaimBlock
from cryptobench.config.load import load_study
from cryptobench.config.models import Benchmark, Config
from cryptobench.config.schema import SCHEMA_FILE, schema_text
from cryptobench.config.settings import ControlsBlock, MethodBlock
from cryptobench.config.table import TableBlock
from cryptobench.config.validate import keys_of
from cryptobench.locations import bundled
from cryptobench.study import catalogue
from cryptobench.study.libraries import library_names
from cryptobench.study.method import Controls, Method
from cryptobench.study.metrics import METRICS
from tests.config.configs import benchmark, load, write

ROOT = Path(__file__).parents[2]
CONFIGS = sorted(bundled("configs").glob("*.yaml"))
PLAIN_NAMES = [name for name, entry in catalogue.algorithms().items() if not entry.variant_of]
EXAMPLES = {
    f"{page.name}-{number}": text
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    for number, text in enumerate(re.findall(r"```ya?ml\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
}


def test_paper_has_every_cell_of_the_five_studies():
    counts = Counter(planned.study for planned in load_study("paper.yaml").cells)
    assert counts == {
        "salkanovic2021": 688, "perez2018": 239, "saraiva2019": 114, "rachmat2019": 8, "alenezi2020": 50,
    }  # fmt: skip


def test_as_published_gives_each_study_its_own_protocol():
    methods = {(p.study, p.benchmark): p.method for p in load_study("paper", as_published=True).cells}
    assert methods["salkanovic2021", "aes"] == Method(repeats=100, pause_s=2)
    assert methods["perez2018", "aes"] == Method(windows=30, window_s=60, rest_s=900)
    assert (methods["perez2018", "jni"].repeats, methods["perez2018", "jni"].windows) == (100_000, None)
    assert methods["saraiva2019", "aead"] == Method(repeats=100, energy=True)
    assert methods["rachmat2019", "messages"] == Method(repeats=20)
    assert methods["alenezi2020", "ciphers"] == Method(repeats=10)


def test_complete_pairs_every_library_with_every_algorithm():
    pairs = {
        (p.cell.library, catalogue.algorithm(p.cell.algorithm).stem) for p in load_study("complete").cells
    }
    in_memory = library_names("java") + library_names("native")
    wanted = {(library, name) for library in in_memory for name in PLAIN_NAMES if name != "JNI"}
    wanted |= {
        (store, name) for store in library_names("keystore") for name in ("AES", "HMAC", "ECDSA", "RSA")
    }
    assert pairs == wanted | {("platform", "JNI")}


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.name)
def test_a_bundled_config_loads_changes_no_phone_and_fits_the_schema(path):
    study = load_study(path.name)
    assert (study.name, study.controls, study.devices) == (path.stem, Controls(), ())
    schema = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
    jsonschema.Draft202012Validator(schema).validate(yaml.safe_load(path.read_text(encoding="utf-8")))


def test_the_schema_is_current():
    assert SCHEMA_FILE.read_text(encoding="utf-8") == schema_text(), "run python -m cryptobench.config.schema"


def test_the_schema_is_valid_and_refuses_a_mistyped_key():
    schema = json.loads(schema_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid({"benchmarks": [{"libary": "openssl"}]})


@pytest.mark.parametrize("text", EXAMPLES.values(), ids=EXAMPLES)
def test_every_config_in_the_docs_loads(text):
    for name in re.findall(r"input: (\S+)", text):
        write(b"data", name)
    for name in re.findall(r"source: ([\w.]+\.tar)", text):
        write(b"an archive", name)
    is_whole = re.search("^(benchmarks|include):", text, re.M)
    for name in re.findall(r"[\w/-]+\.(?:jar|c|a)\b", text):
        write("", name)
    assert load(text if is_whole else text + benchmark()).cells


def test_the_reference_names_every_key_metric_and_algorithm():
    page = (ROOT / "docs/reference/config.md").read_text(encoding="utf-8")
    keys = [
        key
        for model in (Config, Benchmark, MethodBlock, ControlsBlock, TableBlock, ClaimBlock)
        for key in keys_of(model)
    ]
    assert [word for word in (*keys, *METRICS, *PLAIN_NAMES) if f"`{word}`" not in page] == []
