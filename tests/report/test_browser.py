import pytest

from tests.report.reading import HOSTILE, render
from tests.report.synthetic import Invention, gcm, study_of, with_mishaps

SHOW_ALL = """() => {
    document.querySelectorAll('details').forEach(part => part.open = true);
    document.querySelectorAll('.view').forEach(view => view.hidden = false);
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
    assert column(4)[0].split()[1] == "ns" and column(4)[-1] == "unsupported"

    table.get_by_role("searchbox").fill("PLATFORM 16 kib")
    assert column(3) == ["16 KiB"] and "AndroidOpenSSL" in column(1)[0]
    table.get_by_role("searchbox").fill("rot13")
    assert column(3) == [] and table.get_by_text("No row matches.").is_visible()
    table.get_by_role("searchbox").fill("")
    assert len(column(3)) == 9


def test_the_paper_report_reads_at_both_widths(paper, visit):
    page = visit(paper)
    for card in page.locator(".cards .card").all():
        box = card.bounding_box()
        assert box["y"] + box["height"] < 800, "the answer belongs on the first screen"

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
    assert page.locator("section > h2").all_inner_texts()[: len(HOSTILE) - 1] == HOSTILE[:-1]
    assert "$x$ 測試" in page.locator("svg text").all_text_contents()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(MISPLACED_LABELS) == []


def test_print_leaves_out_the_controls(paper, visit):
    page = visit(paper)
    controls = page.locator("nav:visible, .filter:visible, .more:visible")
    assert controls.count() > 0
    page.emulate_media(media="print")
    assert controls.count() == 0
