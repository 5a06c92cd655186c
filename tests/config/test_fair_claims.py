"""A perfect replication must not refute the authors: every claim is judged on its paper's own figures."""

import csv
import functools
import re
from pathlib import Path

import pytest

from cryptobench.analysis import published_figures
from cryptobench.analysis.claims import judge_claims
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.published_figures import papers, printed_figures
from cryptobench.config.load import load_study
from cryptobench.study.metrics import METRICS
from cryptobench.study.presentation import Presentation
from tests.config.stored import analyse

AS_PRINTED = (0.99999, 1, 1.00001)
ABIS = {"perez2018": ("armeabi-v7a",)}


def times_by_device(study):
    """The authors drew their claims from their app's figures, bugs and all, but not from the misprints."""
    paper, cells = papers()[study.name], [planned.cell for planned in study.cells]
    times = {}
    for series in paper.series:
        # Where a paper prints both, its times are the rates again, with fewer digits.
        if series.metric in ("charge", "cpu_percent") or series.value == "encrypt_s":
            continue
        metric = METRICS[series.metric]
        indexes = functools.cache(lambda axes: grouped(cells, lambda it: tuple(getattr(it, a) for a in axes)))
        for figure in printed_figures(paper, series):
            if "misprint" in (figure.known_error or ""):
                continue
            wanted = tuple(values[0] for values in figure.cell.allowed.values())
            for cell in indexes(tuple(figure.cell.allowed))[wanted]:
                value = figure.value * metric.units[series.unit]
                amount = 1 if series.unit == "op/s" else cell.size_bytes
                seconds = amount / value if metric.is_rate else value
                times.setdefault(figure.device, {})[cell] = seconds * 1e9
    return times


def verdicts_by_claim(name):
    study = load_study(name)
    judgements = []
    for device, times in times_by_device(study).items():
        judged = analyse(
            judge_claims,
            study,
            lambda cell, times=times: times.get(cell, "unsupported"),
            spread=AS_PRINTED,
            abis=ABIS.get(name, ("arm64-v8a",)),
            allocated=rachmats_memory(device) if name == "rachmat2019" else None,
        )
        judgements += [(device, judgement) for judgement in judged]
    return grouped(judgements, lambda pair: pair[1].claim.text)


def rachmats_memory(device):
    file = Path(published_figures.__file__).with_name("papers") / "rachmat2019.csv"
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    kb = {row["algorithm"]: float(row["memory_kb"]) for row in rows if f"Test {row['test']}" == device}
    return lambda cell: 1000 * kb[cell.algorithm.replace("AES", "Rijndael")]


@pytest.mark.parametrize(
    ("name", "devices", "claims", "exceptions"),
    [
        ("salkanovic2021", 2, 23, {"Poly1305 slows": {"not measured"}}),
        (
            "perez2018",
            4,
            16,
            {
                "mbedTLS is the fastest at CTR": {"holds", "does not hold"},
                "mbedTLS is the fastest at GCM": {"holds", "does not hold"},
                "Bouncy Castle is faster than mbedTLS": {"holds", "does not hold"},
                "Temperature": {"not measured"},
                "The time of day": {"not measured"},
            },
        ),
        (
            "rachmat2019",
            3,
            5,
            {"Rijndael (AES) uses the least CPU": {"not judged"}, "Key length": {"not measured"}},
        ),
        ("alenezi2020", 1, 6, {"The ciphers hardly differ": {"not judged"}}),
    ],
)
def test_each_claim_holds_on_each_of_its_papers_devices(name, devices, claims, exceptions):
    """Where a paper's own table goes against its text, the claim's note says so."""
    verdicts, unfair = verdicts_by_claim(name), {}
    for text, own in verdicts.items():
        assert len({device for device, _ in own}) == devices
        expected = next((it for start, it in exceptions.items() if text.startswith(start)), {"holds"})
        # A misprinted figure is left out, and with it a part of the claim.
        if {it.verdict.removesuffix(" in part") for _, it in own} != expected:
            unfair[text] = [(device, it.verdict) for device, it in own]
        assert "does not hold" not in expected or " on the " in own[0][1].claim.note
    assert (unfair, len(verdicts)) == ({}, claims)


def test_every_claim_names_its_place_in_its_paper():
    claims = [it.spec for it in Presentation.from_json(load_study("paper").presentation).claims]
    assert [it.text for it in claims if not re.search(r"(Section|Table)s? \d", it.source)] == []
