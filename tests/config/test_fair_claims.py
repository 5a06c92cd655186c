"""A perfect replication must not refute the authors: every claim is judged on its paper's own figures."""

import csv
import functools
from pathlib import Path

import pytest

from cryptobench.analysis import published_figures
from cryptobench.analysis.claims import judge_claims
from cryptobench.analysis.grouping import grouped
from cryptobench.analysis.published_figures import papers, printed_figures
from cryptobench.config.load import load_study
from cryptobench.study.metrics import METRICS
from tests.config.stored import analyse

EXCUSE = "Not shown by the published figures: "
AS_PRINTED = (0.99999, 1, 1.00001) * 2
"""Six processes, the fewest that give a median an interval."""
ABIS = {"perez2018": ("armeabi-v7a",), "saraiva2019": ("arm64-v8a", "armeabi-v7a")}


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
    return grouped(judgements, lambda pair: (pair[1].text, pair[1].note))


def rachmats_memory(device):
    file = Path(published_figures.__file__).with_name("papers") / "rachmat2019.csv"
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    kb = {row["algorithm"]: float(row["memory_kb"]) for row in rows if f"Test {row['test']}" == device}
    return lambda cell: 1000 * kb[cell.algorithm.replace("AES", "Rijndael")]


@pytest.mark.parametrize(
    ("name", "devices", "claims", "holding"),
    [
        ("salkanovic2021", 2, 19, 18),
        ("perez2018", 4, 13, 8),
        ("saraiva2019", 1, 19, 0),
        ("rachmat2019", 3, 5, 3),
        ("alenezi2020", 1, 5, 5),
    ],
)
def test_each_claim_holds_on_each_of_its_papers_devices_or_says_why_not(name, devices, claims, holding):
    verdicts = verdicts_by_claim(name)
    unfair, held = [], 0
    for (text, note), own in verdicts.items():
        assert len({device for device, _ in own}) == devices
        doubts = [(device, it.verdict, it.evidence) for device, it in own if it.verdict != "holds"]
        is_excused = EXCUSE in note or all(it.verdict == "not judged" and it.evidence for _, it in own)
        held += not doubts
        if bool(doubts) != is_excused:
            unfair.append((text, doubts or "it needs no excuse"))
    assert not unfair, "\n".join(map(str, unfair))
    assert (len(verdicts), held) == (claims, holding)
