import csv
import re
from xml.etree import ElementTree

import pytest

from cryptobench.config.load import load_study
from tests.report.reading import HOSTILE, pdf_text, render
from tests.report.synthetic import Invention, gcm, study_of, with_mishaps

SHOW_ALL = """() => {
    document.querySelectorAll('details').forEach(part => part.open = true);
    document.querySelectorAll('.view').forEach(view => view.classList.remove('aside'));
}"""
MISPLACED_LABELS = """() => [...document.querySelectorAll('svg')].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll('text')].filter(t => t.textContent)
        .map(t => [t.textContent, t.getBoundingClientRect()]);
    const apart = (a, b) => a.right <= b.left + 1 || b.right <= a.left + 1
        || a.bottom <= b.top + 2 || b.bottom <= a.top + 2;
    return labels.filter(([, box], n) => box.left < frame.left - 2 || box.right > frame.right + 2
        || labels.slice(n + 1).some(([, other]) => !apart(box, other))).map(([text]) => text);
})"""


def test_a_table_sorts_by_value_and_filters(tmp_path, visit):
    sizes = [64, 1350, 16384, 10**6]
    cells = [gcm(library, size) for library in ("openssl", "platform") for size in sizes]
    cells.append(
        gcm("boringssl", algorithm="DH", mode=None, key_bits=2048, size_bytes=None, operation="agree")
    )
    Invention(model=with_mishaps).add(tmp_path, study_of(*cells))
    table = visit(render(tmp_path)).locator(".table", has_text="All 9 results")

    def column(number):
        return [
            text.strip()
            for text in table.locator(f"tbody tr:visible td:nth-child({number})").all_inner_texts()
        ]

    table.get_by_role("button", name="Size").click()
    assert column(3)[::2] == ["64 B", "1350 B", "16 KiB", "1 MB", ""]
    table.get_by_role("button", name="Size").click()
    assert column(3)[::2] == ["1 MB", "16 KiB", "1350 B", "64 B", ""]
    table.get_by_role("button", name="Time").click()
    assert column(4)[0].split()[1] == "ns" and column(4)[-1].startswith("unsupported")

    table.get_by_role("searchbox").fill("PLATFORM 16 kib")
    assert column(3) == ["16 KiB"] and "AndroidOpenSSL" in column(1)[0]
    table.get_by_role("searchbox").fill("rot13")
    assert column(3) == [] and table.get_by_text("No row matches.").is_visible()
    table.get_by_role("searchbox").fill("")
    assert len(column(3)) == 9


def test_the_paper_report_reads_at_both_widths(paper, visit):
    page = visit(paper)
    box = page.locator("main > :first-child .study").last.bounding_box()
    assert box["y"] + box["height"] < 800, "each study's result belongs on the first screen"

    page.evaluate("() => document.querySelectorAll('details.part').forEach(part => part.open = true)")
    ranking = page.locator(".part", has_text="Blowfish, RC2").locator(".gallery", has_text="Whiskers")
    ranking.get_by_role("combobox").select_option("encrypt, 10 MiB")
    assert ranking.locator(".title:visible").all_inner_texts() == [
        f"Synthetic {name}: encrypt, 10 MiB" for name in ("One", "Two")
    ]
    long = page.locator(".gallery", has_text="Ranking across benchmarks").locator(".table:visible").first
    assert long.locator("tbody tr:visible").count() == 10
    long.get_by_role("button", name="Show all 18 rows").click()
    assert long.locator("tbody tr:visible").count() == 18

    page.evaluate(SHOW_ALL)
    assert page.locator("svg").count() > 20
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(MISPLACED_LABELS) == []


@pytest.mark.parametrize("width", [1280, 390])
def test_awkward_names_stay_text(hostile, visit, width):
    page = visit(hostile, width)
    page.evaluate(SHOW_ALL)
    assert page.evaluate("window.hacked") is None
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0
    assert page.locator("section > .heading > h2").all_inner_texts()[: len(HOSTILE) - 1] == HOSTILE[:-1]
    assert "$x$ 測試" in page.locator("svg text").all_text_contents()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(MISPLACED_LABELS) == []


STUDY = """\
name: mine
benchmarks:
  - name: aead
    library: [platform, bouncycastle, openssl, boringssl, mbedtls, wolfcrypt, cryptopp, libsodium]
    algorithm: [AES-128-GCM, AES-256-GCM, ChaCha20-Poly1305]
    size: [64, 16 KiB, 64 KiB]
"""
RANKING_AT_64 = "mine-aead-ranking-encrypt-64-b"


@pytest.fixture(scope="module")
def aead(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aead")
    (folder / "mine.yaml").write_text(STUDY, encoding="utf-8")
    Invention(path="AESNI").add(folder, load_study(str(folder / "mine.yaml")))
    return render(folder)


def shown_ranking(page):
    gallery = page.locator(".gallery", has_text="Whiskers")
    return gallery.get_by_role("combobox").input_value(), gallery.locator(".title:visible").inner_text()


def test_it_prints_whole(aead, visit, tmp_path):
    page = visit(aead)
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    text = pdf_text(tmp_path / "page.pdf")
    for size in ("64 B", "16 KiB", "64 KiB"):
        assert f"Synthetic One: encrypt, {size}" in text
    assert "Throughput (MB/s)" in text and "To repeat the run" in text
    assert text.count("AESNI") == 72, "every row of the folded table, as far as its last column"
    assert not re.search("Filter rows|Show all|Download CSV", text)
    assert not page.locator("#mine-aead-results").evaluate("part => part.open"), "it is folded again"


def test_every_link_opens_what_it_names(paper, visit):
    page = visit(paper)
    ids = page.evaluate("[...document.querySelectorAll('[id]:not(svg *)')].map(part => part.id)")
    targets = page.evaluate(
        "[...document.querySelectorAll('a[href^=\"#\"]')].map(link => link.hash.slice(1))"
    )
    assert len(set(ids)) == len(ids) and set(targets) <= set(ids)
    in_a_folded_part = "salkanovic2021-des-ranking-file-roundtrip-100-kb"
    assert not page.locator(f"#{in_a_folded_part}").is_visible()
    page.evaluate(f"location.hash = '{in_a_folded_part}'")
    page.locator(f"#{in_a_folded_part}").wait_for()
    page.reload()
    page.locator(f"#{in_a_folded_part}").wait_for()
    assert 0 <= page.locator(f"#{in_a_folded_part}").bounding_box()["y"] < 800


def test_the_advice_links_to_its_own_ranking(aead, visit):
    page = visit(aead)
    assert "16 KiB" in page.locator(".pick .purpose").inner_text() and "64 KiB" in shown_ranking(page)[0]
    page.get_by_role("link", name="Evidence").click()
    assert shown_ranking(page) == ("encrypt, 16 KiB", "Synthetic One: encrypt, 16 KiB")
    assert page.locator(".pick .from").inner_text() in page.locator(".view:target tbody").inner_text()


def test_menus_filters_and_tables_agree_after_back(aead, visit):
    page = visit(aead)
    menu = page.locator(".gallery", has_text="Whiskers").get_by_role("combobox")
    menu.select_option("encrypt, 16 KiB")
    menu.select_option("encrypt, 64 B")
    assert page.url.endswith(f"#{RANKING_AT_64}")
    page.locator(f"#{RANKING_AT_64}").get_by_role("searchbox").fill("wolfcrypt")
    page.goto("about:blank")
    page.go_back()
    assert shown_ranking(page) == ("encrypt, 64 B", "Synthetic One: encrypt, 64 B")
    is_filtered = page.locator(f"#{RANKING_AT_64}").get_by_role("searchbox").input_value()
    assert page.locator(f"#{RANKING_AT_64} tbody tr:visible").count() == (3 if is_filtered else 10)
    for size in ("16 KiB", "64 KiB"):
        page.go_back()
        assert shown_ranking(page) == (f"encrypt, {size}", f"Synthetic One: encrypt, {size}")


def test_a_filter_finds_the_rows_meant(aead, visit):
    page = visit(aead)
    table = page.locator("#mine-aead-results")
    table.locator("summary").click(position={"x": 5, "y": 5})
    table.get_by_role("button", name="Show all").click()
    meant = {
        "aes": 48,
        "64B": 24,
        "64 B": 24,
        "AES-256-GCM": 24,
        "aes-gcm 64kib": 16,
        "chac wolf": 3,
        "aesni": 72,
    }
    for query, count in meant.items():
        table.get_by_role("searchbox").fill(query)
        assert table.locator("tbody tr:visible").count() == count, query


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8-sig")


def test_a_table_a_figure_and_the_config_download_offline(aead, visit):
    page = visit(aead)
    name, text = downloaded(
        page, page.get_by_role("button", name="Download CSV: Synthetic One: encrypt, 64 KiB", exact=True)
    )
    rows = list(csv.DictReader(text.splitlines()))
    assert name == "20010101-080000-mine-aead-ranking-encrypt-64-kib-synthetic-one.csv"
    assert (len(rows), rows[0]["Rank (number)"]) == (24, "1")
    assert float(rows[0]["MB/s (number)"]) == pytest.approx(
        float(rows[0]["MB/s"].replace(",", "")), rel=0.005
    )
    assert rows[0]["MB/s (95% interval)"].startswith("±") and rows[0]["Algorithm and library (detail)"]

    name, text = downloaded(page, page.get_by_role("button", name="Download SVG").first)
    assert name.endswith(".svg") and "Throughput (MB/s)" in ElementTree.fromstring(text).itertext()
    assert downloaded(page, page.get_by_role("link", name="mine.yaml")) == ("mine.yaml", STUDY)


def test_a_downloaded_name_is_no_formula(hostile, visit):
    page = visit(hostile)
    _, text = downloaded(page, page.get_by_role("button", name="Download CSV: Devices"))
    assert r"../\input{x} 50%_a&b#" in text
    assert page.evaluate("['=1+1', '-2', 'a,b'].map(csvField)") == ["'=1+1", "-2", '"a,b"']


def test_every_figure_stays_in_view_on_a_phone(aead, visit):
    page = visit(aead, 390)
    page.evaluate(SHOW_ALL)
    boxes = page.evaluate(
        "[...document.querySelectorAll('td')].map(cell => cell.getBoundingClientRect().toJSON())"
    )
    assert max(box["right"] for box in boxes) <= 390 and max(box["height"] for box in boxes) < 250
    tile = page.locator(".gallery", has_text="Darker is faster").locator("td[style]").first
    assert tile.evaluate("cell => getComputedStyle(cell, '::before').content") == '"platform"'


def test_the_keyboard_reaches_a_marks_meaning(paper, visit):
    page = visit(paper)
    page.evaluate(SHOW_ALL)
    mark = page.locator(".tag", has_text="broken").first
    mark.focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    assert mark.get_attribute("title") in mark.evaluate("tag => getComputedStyle(tag, '::after').content")


def test_the_counts_agree(paper, visit):
    page = visit(paper)
    on_cards = page.locator(".counts li:not(:last-child) b").all_text_contents()
    in_title = re.search(r"([\d,]+) results", page.locator("header").inner_text())[1]
    listed = page.locator("[id$=-results] tbody tr").count()
    assert sum(map(int, on_cards)) == int(in_title.replace(",", "")) == listed
