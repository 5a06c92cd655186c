import dataclasses
import re
from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.report.numbers import TIMES
from cryptobench.report.terminal import run_summary
from cryptobench.store.records import Summary
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method
from tests.report.synthetic import OLD_PHONE, PHONE, WORKSTATION, Invention, gcm, study_of, with_mishaps
from tests.stored import add_run, cell, phone, timed


def summary(folder, **options):
    with Store.open(folder) as store:
        return run_summary(store.load(), None, columns=80, **options)


def assert_fits_a_screen(text):
    lines = text.splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) <= 80, text


def test_it_is_an_aligned_table_with_each_rival_against_the_best(store):
    figures = {
        cell(library="boringssl"): timed(16384),
        cell(library="openssl"): timed(16384 * 1.02),
        cell(library="mbedtls"): timed(16384 * 1.05, spread=0.2),
        cell(library="platform"): timed(16384 * 4, flags=[Flag.THROTTLED]),
    }
    data = add_run(store, {phone(): figures})
    assert run_summary(data, None).splitlines()[1:] == [
        "ID1: 4 ok",
        "",
        "Encrypt, 16 KiB            MB/s  time against the best",
        "  boringssl  AES-128/GCM  1,000  best",
        f"  openssl    AES-128/GCM    980  1.02{TIMES} ±0.6%, same",
        f"  mbedtls    AES-128/GCM    952  1.05{TIMES} \N{MINUS SIGN}51% +105%, undecided",
        f"  platform   AES-128/GCM    250  4.00{TIMES} ±0.6%  throttled",
        "same: shown to be within 5% of the best.",
        "undecided: neither shown to be slower than the best, nor within 5% of it.",
        "",
        f"1 throttled: {Flag.THROTTLED.meaning} Let the phone cool, lower cool_to, and run again.",
        "Next: cryptobench recommend",
    ]


def test_a_broken_winner_is_marked_and_leads_to_no_recommendation(tmp_path):
    rc4 = Cell(library="openssl", algorithm="RC4", key_bits=128, size_bytes=16384, operation="encrypt")
    Invention(model=lambda it, _: 10 if it is rc4 else 20).add(tmp_path, study_of(rc4, gcm(mode="CTR")))
    text = summary(tmp_path, results_dir=Path("my results"))
    assert re.search(r"  openssl +RC4-128 .* best  broken", text)
    assert text.endswith("Next: cryptobench export --results 'my results'")


def test_a_quick_run_claims_no_margin(tmp_path):
    Invention(devices=[WORKSTATION], mode="quick").add(tmp_path, study_of(gcm(), gcm("openssl")))
    text = summary(tmp_path)
    assert ", undecided" in text and "±" not in text
    assert "Do not choose by its figures" in text and "not a phone" in text and "without --quick" in text


@pytest.mark.parametrize(
    ("state", "step"), [("complete", "Next: cryptobench doctor"), ("interrupted", "with --resume")]
)
def test_failures_are_given_by_reason(tmp_path, state, step):
    def failed(it, _):
        return Summary(status="failed", reason=f"wrong\x1b[2J block {min(it.size_bytes, 5)}")

    Invention(model=failed, state=state).add(tmp_path, study_of(*(gcm(size_bytes=n) for n in range(1, 50))))
    text = summary(tmp_path)
    assert_fits_a_screen(text)
    assert "0 ok, 49 failed" in text and r"encrypt 1 B: wrong\x1b[2J block 1" in text
    assert "The report has 47 more failures." in text and step in text


def test_a_thousand_cells_fit_a_screen(tmp_path):
    Invention(devices=[OLD_PHONE], model=with_mishaps).add(tmp_path, load_study("paper.yaml"))
    text = summary(tmp_path)
    assert_fits_a_screen(text)
    studies = re.findall(r"(?m)^(\w+): \d+ (?:holds?|do(?:es)? not hold)", text)
    assert studies == ["salkanovic2021", "perez2018", "saraiva2019", "rachmat2019", "alenezi2020"]
    assert text.split("\n\n")[1].startswith("salkanovic2021: ") and "  Does not hold: " in text


def test_many_phones_fit_a_screen(tmp_path):
    phones = [dataclasses.replace(PHONE, serial=f"S{n}", device_id=f"S{n}", model=f"M{n}") for n in range(30)]
    Invention(devices=phones).add(tmp_path, study_of(gcm(), gcm("openssl")))
    text = summary(tmp_path)
    assert_fits_a_screen(text)
    assert "30 devices: 60 ok" in text and "Encrypt, 16 KiB, on M0 " in text


def test_a_mark_that_all_rivals_bear_is_said_once(store):
    figures = {
        cell(library=name): timed(ns, flags=[Flag.HOT]) for name, ns in (("openssl", 9), ("mbedtls", 20))
    }
    text = run_summary(add_run(store, {phone(): figures}), None)
    assert "(all hot)" in text and "  hot" not in text


def test_energy_is_given_by_the_best_source_that_has_a_figure(tmp_path):
    study = study_of(gcm(), gcm("openssl"), method=Method(energy=True))
    Invention(model=lambda it, _: 1000 if it.library == "openssl" else 2000).add(tmp_path, study)
    text = summary(tmp_path)
    assert "by fuel gauge" in " ".join(text.split())
    joules = [float(it) for it in re.findall(r"([\d.]+) µJ ±", text)]
    assert joules == pytest.approx([2.1, 4.2], rel=0.05)


def test_a_sustained_load_gives_its_three_figures_and_asks_for_no_interval(tmp_path):
    study = study_of(gcm(), method=Method(windows=12, window_s=10))
    Invention(model=lambda *_: 16384).add(tmp_path, study)
    text = " ".join(summary(tmp_path).split())
    assert "peak 1,000 MB/s, ends at 70% of its first rate, throttled after 60.0 s" in text
    assert "no-interval" not in text


@pytest.mark.parametrize(("sizes", "is_said"), [(1, True), (3, False)])
def test_a_lone_unsupported_cell_is_named_with_its_reason(tmp_path, sizes, is_said):
    def model(it, _):
        return Summary(status="unsupported", reason="it has no GCM") if it.library == "openssl" else 1000

    cells = [gcm("openssl", 64 << n) for n in range(sizes)]
    Invention(model=model).add(tmp_path, study_of(gcm(), *cells))
    line = "Unsupported: openssl AES-128/GCM encrypt 64 B"
    assert (f"{line}: it has no GCM" in summary(tmp_path)) == is_said
