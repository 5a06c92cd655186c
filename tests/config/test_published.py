from collections import Counter

import pytest

from cryptobench.analysis.published import against_papers, published_ratios
from cryptobench.analysis.published_figures import papers, printed_figures
from cryptobench.config.load import load_study
from cryptobench.report.content.published import order_in_words
from cryptobench.study.presentation import Presentation
from tests.config.stored import analyse


def test_every_published_figure_finds_its_cell():
    comparisons = analyse(
        against_papers, load_study("paper"), lambda cell: 1e6, spread=(1,), mah_per_op=lambda cell: 1
    )
    counts = Counter()
    for comparison in comparisons:
        counts[comparison.study] += len(comparison.pairs)
    assert counts == {
        "salkanovic2021": 1360,
        "perez2018": 752,
        "saraiva2019": 4,
        "rachmat2019": 15,
        "alenezi2020": 150,
    }
    assert {it.orders for it in comparisons if it.series.unit == "ms"} == {(0, 0)}


def test_configs_cite_the_papers_that_the_figures_come_from():
    citations = Presentation.from_json(load_study("paper").presentation).citations
    assert citations == {study: paper.citation for study, paper in papers().items()}


def test_known_errors_are_marked():
    paper = papers()["perez2018"]
    figures = [(s.unit, figure) for s in paper.series for figure in printed_figures(paper, s)]
    errors = [figure.known_error for _, figure in figures if figure.known_error]
    counts = {
        "misprint": 12, "OpenSSL.cpp:1224": 4, "DiffieHellman.java:172": 8, "mbedTLS.cpp": 64,
        "OpenSSL.cpp:1836": 16, "BoringSSL.cpp:1833": 12, "rows for CBC": 8, "MD5Implementation": 16,
        "WolfCrypt.c": 24,
    }  # fmt: skip
    assert {words: sum(words in error for error in errors) for words in counts} == counts
    assert max(f.value for unit, f in figures if unit != "ns" and not f.known_error) < 500


@pytest.mark.parametrize(("study", "counts"), [("salkanovic2021", [8]), ("alenezi2020", [1, 0, 0])])
def test_the_other_papers_errors_are_marked(study, counts):
    paper = papers()[study]
    assert [sum(bool(f.known_error) for f in printed_figures(paper, s)) for s in paper.series] == counts


def test_rachmats_table_is_set_beside_the_mean_of_both_operations():
    comparisons = analyse(
        against_papers,
        load_study("rachmat2019"),
        lambda c: c.key_bits * (3e4 if c.operation == "encrypt" else 1e4),
    )
    assert [pair.ours.value for pair in comparisons[0].pairs] == pytest.approx([5.12] * 3)
    assert [pair.ours.value for pair in comparisons[-1].pairs] == pytest.approx([7.68, 2.56] * 3)


def test_known_errors_and_figures_of_another_thing_are_in_no_ratio_or_order():
    study = load_study("perez2018", only=["benchmark=key-agreement"])
    comparison = analyse(against_papers, study, lambda cell: 1e6 * len(cell.library + cell.algorithm))[0]
    assert (len(comparison.pairs), len(comparison.sound)) == (10, 7)
    assert comparison.median_ratio == sorted(it.ours.value / it.published for it in comparison.sound)[3]
    cpu = analyse(against_papers, load_study("alenezi2020"), lambda cell: 1e6)[-1]
    assert (cpu.series.unit, cpu.orders, cpu.median_ratio) == ("%", (0, 0), None)


def test_agreeing_only_on_size_is_no_agreement():
    study = load_study("salkanovic2021", only=["algorithm=DES,3DES", "key_bits=56,192", "mode=CFB,OFB"])
    comparisons = analyse(against_papers, study, lambda c: c.size_bytes * (2 if c.algorithm == "DES" else 1))
    assert [c.their_device for c in comparisons] == ["Galaxy S9+", "Galaxy A20e"]
    assert (comparisons[1].orders, order_in_words(*comparisons[1].orders)) == ((0, 64), "the reverse order")


@pytest.mark.parametrize(
    ("metric", "unit", "ratio"), [("time", "ms", 76.54 / 8.93), ("throughput", "MB/s", 8.93 / 76.54)]
)
def test_the_papers_own_ratio_is_in_the_claims_metric(metric, unit, ratio):
    cells = {it.cell.algorithm: it.cell for it in load_study("alenezi2020", only=["size=1MiB"]).cells}
    (found,) = published_ratios("alenezi2020", metric, unit, cells["3DES"], cells["RC4"])
    assert (found.device, found.value) == ("Xeon X5570", pytest.approx(ratio))


def test_a_cell_without_our_figure_is_left_out():
    comparisons = analyse(
        against_papers, load_study("rachmat2019"), lambda c: "failed" if c.algorithm == "AES" else 1e6
    )
    assert [(c.their_device, len(c.pairs)) for c in comparisons[:3]] == [(f"Test {n}", 2) for n in "123"]
