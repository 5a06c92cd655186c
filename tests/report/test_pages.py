"""The report in a browser, for a run with two phones, each source of energy, and cells without a figure."""

import csv
import dataclasses
from unittest import mock
from xml.etree import ElementTree

import pytest

from cryptobench import api
from cryptobench.config.load import load_study
from cryptobench.report import numbers
from cryptobench.store.records import Energy, Summary
from cryptobench.store.store import Store
from tests.report.reading import page_text, render
from tests.report.synthetic import OLD_PHONE, PHONE, Invention, invented_time
from tests.report.test_browser import SHOW_ALL, downloaded

STUDY = """\
name: mixed
benchmarks:
  - name: all
    library: [platform, libsodium, bouncycastle, keystore, strongbox]
    algorithm: [AES-256-GCM, XChaCha20-Poly1305, Ed25519, PBKDF2]
    iterations: 600000
    size: 16 KiB
  - {name: handshakes, library: [boringssl, openssl, mbedtls, tink], algorithm: X25519, operation: handshake}
  - name: energy
    library: [boringssl, openssl]
    algorithm: AES-128-GCM
    size: [1 KiB, 1 MiB]
    method: {energy: true}
"""
FAILURE = (
    "the shared secret of slot 0 differs from the one that pycryptodome computes from the same two shares"
)
WATTS = {"rails": 1.7, "meter": 2.6}


def model(cell, device):
    if cell.operation == "handshake":
        return {
            "boringssl": 100_000,
            "openssl": 104_000,
            "mbedtls": Summary(status="failed", reason=FAILURE),
            "tink": Summary(status="pending", reason="the phone was lost") if device is OLD_PHONE else 9e6,
        }[cell.library]
    return invented_time(cell, device)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    (folder / "mixed.yaml").write_text(STUDY, encoding="utf-8")
    invention = Invention(devices=[PHONE, OLD_PHONE], model=model, path="may use: AES PMULL SHA1 SHA2 " * 4)
    invention.add(folder, load_study(str(folder / "mixed.yaml")))
    with Store.open(folder) as store, store.write.together():
        for window in store.load().energy.query("source == 'gauge'").itertuples():
            gauge = Energy(source="gauge", ops=window.ops, window_s=window.window_s)
            for source, watts in WATTS.items():
                joules = window.energy_j * watts / 2.1
                store.write.energy(
                    window.process_id, dataclasses.replace(gauge, source=source, energy_j=joules)
                )
        store.database.update("results", {"reference": "the key's own outputs"}, id=1)
    with mock.patch("cryptobench.report.write.MAX_PDF_FIGURES", 0):
        return render(folder)


def opened(visit, folder, width=1280):
    page = visit(folder, width)
    page.evaluate(SHOW_ALL)
    return page


@pytest.mark.parametrize("width", [1280, 390])
def test_joules_of_each_source_and_cells_without_a_figure_are_in_view(mixed, visit, width):
    page = opened(visit, mixed, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    shown, energy = page.locator("#mixed-energy").text_content(), api.load_energy(mixed.parent)
    assert set(energy.dropna(subset="j_per_op")["source"]) == {"batterystats", "gauge", "rails", "meter"}
    assert [it for it in energy["j_per_op"] if numbers.quantity(it, numbers.ENERGY_UNITS) not in shown] == []

    results = page.locator("#mixed-handshakes-results")
    for status, reason, count in (("failed", FAILURE, 2), ("pending", "the phone was lost", 1)):
        cells = results.locator("td", has_text=status).filter(has_text=reason).all()
        assert len(cells) == count
        assert all(it.bounding_box()["x"] + it.bounding_box()["width"] <= width for it in cells)
    counts = page.locator(".cards .card", has_text="Synthetic Two").locator(".counts").text_content()
    assert "1 failed" in counts and "1 pending" in counts


@pytest.mark.parametrize("width", [1280, 390])
def test_the_bars_of_a_ranking_have_one_scale(mixed, visit, width):
    scales = opened(visit, mixed, width).evaluate(
        """[...document.querySelectorAll('table:has(.bar)')].map(table =>
            new Set([...table.querySelectorAll('.bar')].map(bar => bar.offsetWidth).filter(Boolean)).size)"""
    )
    assert len(scales) > 5 and set(scales) == {1}


def test_the_filter_takes_parts_of_names_and_a_configs_spellings(mixed, visit):
    table = opened(visit, mixed).locator("#mixed-all-results")
    table.get_by_role("button", name="Show all").click()
    meant = {
        "chacha": 10, "sodium": 8, "ed25": 10, "600000": 10, "600,000": 10, "6000": 0, "keystore": 8,
        "AES/GCM/NoPadding": 10, "PBKDF2WithHmacSHA256": 10, "library=platform two": 4, "16384 BC": 6,
    }  # fmt: skip
    for query, count in meant.items():
        table.get_by_role("searchbox").fill(query)
        assert table.locator("tbody tr:visible").count() == count, query


def test_an_open_mark_moves_nothing_and_escape_closes_it(mixed, visit):
    page = opened(visit, mixed, 390)
    mark = page.locator(".tag:visible").first
    below = mark.locator("xpath=following::button[contains(@class, 'download')]").first

    def meaning():
        return mark.evaluate("tag => getComputedStyle(tag, '::after').content")

    height = page.evaluate("document.documentElement.scrollHeight")
    mark.click()
    assert mark.get_attribute("title") in meaning()
    assert page.evaluate("document.documentElement.scrollHeight") == height
    page.keyboard.press("Escape")
    assert meaning() == "none"
    mark.click()
    assert downloaded(page, below)[0].endswith((".csv", ".svg"))


def test_downloads_explain_themselves(mixed, visit):
    page = opened(visit, mixed)
    results = api.load_results(mixed.parent).query("benchmark == 'energy'")
    name, text = downloaded(
        page, page.locator("#mixed-energy-results").get_by_role("button", name="Download")
    )
    rows = list(csv.DictReader(text.splitlines()))
    assert name == "20010101-080000-mixed-energy-all-8-results.csv"
    assert [float(row["Time (ns)"]) for row in rows] == pytest.approx(list(results["ns_per_op"]))
    assert [float(row["Size (bytes)"]) for row in rows] == list(results["size_bytes"])
    assert (rows[0]["Table"], rows[0]["Run"]) == ("mixed / energy / All 8 results", "20010101-080000")

    everything = page.evaluate("[...document.querySelectorAll('table')].map(table => csvOf(table, ''))")
    assert not any("Evidence" in text or "Time (number)" in text for text in everything)
    assert page.evaluate("takenNames.size") == page.locator("button.download").count()

    picture = ElementTree.fromstring(
        downloaded(page, page.get_by_role("button", name="Download SVG").first)[1]
    )
    title = picture.findtext("{*}title")
    assert title and " ".join(text.text for text in picture.findall("{*}text")) == title


def test_an_unknown_anchor_gives_a_message(mixed, visit):
    page = visit(mixed)
    assert not page.get_by_text("Not in this report").is_visible()
    page.evaluate("location.hash = 'mixed-gone-results'")
    page.get_by_text("Not in this report").wait_for()


def test_a_keys_own_outputs_are_not_called_an_independent_implementation(mixed):
    text = page_text(mixed)
    assert "independent implementation (pycryptodome)" in text
    assert "1 result was checked only against the key's own outputs" in text
