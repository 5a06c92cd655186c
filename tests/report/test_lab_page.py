import json
import re

import pytest

from cryptobench import api
from cryptobench.report.content.outline import document_of
from cryptobench.report.document import Figure
from cryptobench.report.write import write_lab_page
from cryptobench.store.store import Store
from tests.benchmarks.large_lab import invent
from tests.report.reading import HOSTILE, pdf_text
from tests.report.story import ABSENT, DISTURBED, HALF_MENDED, LOST, MENDED, REGRESSED, day, tell
from tests.stored import GCM, add_run, cell, phone, timed

REGRESSING = "boringssl AES-128/GCM, encrypt, 16 KiB"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return tell(
        tmp_path_factory.mktemp("lab"), reported=(REGRESSED, MENDED, DISTURBED, ABSENT[0], ABSENT[2], LOST)
    )


def rendered(store):
    write_lab_page(store, store.folder)
    return store.folder


def is_in_view(part):
    box, window = part.bounding_box(), part.page.viewport_size
    return 0 <= box["y"] + 1 < window["height"] and 0 <= box["x"] <= window["width"] - box["width"]


@pytest.mark.parametrize("width", [1280, 390])
def test_each_event_leads_to_its_cell_size_cause_and_run_and_back(lab, visit, width):
    events = [
        (REGRESSED, "Regression: Pixel 9", REGRESSING, r"as long \(8\d\.\d µs to 4\.9\d ms", "-O2 to -O0"),
        (MENDED, "Improvement: Pixel 9", REGRESSING, r"3[34]% less time", "-O1 to -O2"),
        (DISTURBED, "No verdict: Moto G", ", encrypt, ", r"2\.4\d times as long", "disturbed (hot)"),
        (LOST, "Lost: Pixel 9", "libsodium AES-128/GCM, encrypt, 1 KiB", "unsupported", "has no AES"),
    ]  # fmt: skip
    page = visit(lab, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for night, heading, name, size, cause in events:
        alert = page.locator(".alerts > li", has_text=heading).filter(has_text=f"Run {day(night)}")
        line, anchor = alert.locator("li").first, alert.get_attribute("id")
        assert name in line.inner_text() and cause in line.inner_text()
        assert re.search(size, line.inner_text())
        title = line.get_by_role("link").first.inner_text()

        line.get_by_role("link").first.click()
        page.locator("#shown h3", has_text=title).wait_for()
        mark = page.locator("#shown li", has_text=day(night))
        assert cause in mark.inner_text() and is_in_view(page.locator("#shown h3"))
        mark.get_by_role("link").first.click()
        assert page.url.endswith(f"#{anchor}")

        line.get_by_role("link", name="In the report").click()
        row = page.locator("tr:target")
        row.wait_for()
        assert f"/{day(night)}/" in page.url and is_in_view(row.locator("td").first)
        assert all(word in row.inner_text() for word in title.replace(",", "").split())
        page.evaluate("scrollTo(0, 0)")
        told = page.locator(".alert", has_text=heading)
        assert is_in_view(told) and cause in told.inner_text() and re.search(size, told.inner_text())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        told.get_by_role("link", name=title).click()
        assert is_in_view(row.locator("td").first)
        told.get_by_role("link", name="On the lab's page").click()
        page.locator(f"#{anchor}:target").wait_for()


def test_last_night_comes_first(lab, visit):
    last = visit(lab, 390).locator("#last-night")
    assert is_in_view(last.locator(".devices li").last) and day(LOST) in last.locator("h2").inner_text()
    assert [it.inner_text() for it in last.locator("strong").all()] == ["Lost: Pixel 9."]
    assert "Moto G, nightly: 12 measured. 12 checked against history, with no alert." in last.inner_text()


def test_every_night_of_an_absence_is_marked_and_told(lab, visit):
    page = visit(lab)
    alert = page.locator(".alerts > li", has_text="Absent: Moto G")
    assert f"missed 3 runs, from {day(ABSENT[0])} to {day(ABSENT[2])}" in alert.inner_text()
    assert f"Back on {day(ABSENT[2] + 1)}" in alert.inner_text()
    squares = page.locator(".nights a.absent")
    assert [it.get_attribute("title")[:10] for it in squares.all()] == [day(night) for night in ABSENT][::-1]
    alert.get_by_role("link", name=f"Run {day(ABSENT[0])}").click()
    assert "Absent: Moto G. It usually takes part, and missed 1 run" in page.locator(".alert").inner_text()
    page.go_back()
    squares.first.click()
    assert "missed 3 runs" in page.locator(".alert").inner_text() and is_in_view(page.locator(".alert"))


def test_a_step_counts_everywhere_and_is_open_until_its_level_is_back(tmp_path, visit):
    page = visit(tell(tmp_path, range(REGRESSED - 6, REGRESSED + 1)))
    assert page.locator("#shown h3").inner_text().startswith(REGRESSING)
    assert (page.locator("#shown .doubt").count(), page.locator("#shown .mark.regression").count()) == (0, 1)
    figure = page.locator("#cells tr", has_text=REGRESSING).locator("td").first
    assert re.match(
        rf"4\.9\d ms ±0\.\d%\s+{day(REGRESSED)}\s+\d\d\.\d\u00d7 ±\S+, slower", figure.inner_text()
    )

    tell(tmp_path, [HALF_MENDED])
    page.reload()
    assert "Improvement" in page.locator("#last-night").inner_text()
    assert "Still slower" in page.locator("#alerts .regression").inner_text()
    tell(tmp_path, [MENDED])
    page.reload()
    assert f"Back at its level on {day(MENDED)}" in page.locator("#earlier .regression").inner_text()


def test_trends_count_the_nights_that_the_baseline_counts_on_their_own_dates(store):
    figures = [
        1000,
        1004,
        998,
        2500,
        1002,
        999,
        1001,
        1003,
        timed(2400, flags=["hot"]),
        2400,
        timed(2400, flags=["hot"]),
    ]
    for night, figure in enumerate(figures):
        data = add_run(store, {phone(): {GCM: figure}}, at=f"{day(night)}T23:30:00+00:00")
    store.verdicts.add_recheck(10, 1000, None, 2.4)
    (trend,) = api.load_trends(store.folder).itertuples()
    assert (trend.runs, trend.ratio) == (8, pytest.approx(1, abs=0.005))

    items = document_of(data, store.history(data.run.id)).items()
    (chart,) = (it.chart for it in items if isinstance(it, Figure) and "trend" in it.name)
    points, dates = chart.panels[0].series[0].points, dict(chart.x.ticks)
    assert [dates[point.x] for point in points] == [f"{n:02} Jan" for n in (1, 2, 3, 5, 6, 7, 8, 10)]
    assert [point.y for point in points] == pytest.approx([100] * 8, rel=0.005)


def test_devices_side_by_side_are_dated_and_judged_on_one_scale(store, visit):
    one, two, close = phone(1), phone(2), cell(library="openssl")
    add_run(store, {two: {GCM: 3000, close: 1010}}, at="2026-01-01T03:00:00+00:00")
    add_run(
        store,
        {one: {GCM: 1000, close: 1000}, two: {GCM: timed(9000, flags=["hot"])}},
        at="2026-01-09T03:00:00+00:00",
    )
    page = visit(rendered(store))
    shown = [" ".join(text.split()) for text in page.locator("#cells td").all_inner_texts()]
    assert shown == [
        "3.00 µs ±0.5% 2026-01-01 3.00\u00d7 ±0.5%, slower",
        "1.00 µs ±0.5% 2026-01-09 lowest",
        "1.01 µs ±0.5% 2026-01-01 1.01\u00d7 ±0.5%, the same",
        "1.00 µs ±0.5% 2026-01-09 lowest",
    ]

    def axes():
        return {tuple(it.locator("text").all_text_contents()) for it in page.locator("#shown svg").all()}

    assert len(axes()) == 1 and page.locator("#shown .doubt").count() == 1
    page.get_by_label("own scale").check()
    assert len(axes()) == 2


def test_runs_shows_alerts_and_a_lab_that_has_stopped_says_so(lab, visit, cli):
    listed = cli("runs", "--results", lab)
    lines = listed.stdout.splitlines()[1:]
    assert lines[REGRESSED].endswith("1 regression") and lines[DISTURBED].endswith("12 no verdict")
    assert [night for night, line in enumerate(lines) if line.endswith("1 absent")] == list(ABSENT)
    assert json.loads(cli("runs", "--results", lab, "--json").stdout)[LOST]["alerts"] == {"lost": 1}
    assert listed.stderr.startswith("This lab has stopped")

    page = visit(lab)
    for days, has_stopped in ((1, False), (22, True)):
        page.clock.set_fixed_time(f"{day(LOST + days)}T12:00:00Z")
        page.reload()
        assert (
            page.get_by_text("This lab has stopped. Its last run began 21 days ago.").is_visible()
            == has_stopped
        )


def test_the_labs_filter_takes_a_configs_spellings(lab, visit):
    page = visit(lab)
    meant = {
        "16 KiB": 6,
        "size=16384": 6,
        "AES-128-GCM": 6,
        "AES/GCM/NoPadding 1kib": 3,
        "sodium": 4,
        "chacha": 6,
        "des": 0,
    }
    for query, count in meant.items():
        page.get_by_role("searchbox").fill(query)
        assert page.locator("#cells tbody tr").count() == count, query


def test_a_shared_link_shows_its_cell_or_says_that_it_cannot(lab, visit):
    page, title = visit(lab), "openssl ChaCha20-Poly1305, encrypt, 1 KiB"
    page.get_by_role("link", name=title).last.click()
    for name in ("Runs", "History"):
        page.locator("nav").get_by_role("link", name=name).click()
    page.reload()
    assert page.locator("#shown h3").inner_text().startswith(title)

    page.evaluate("location.hash = 'cell-0123456789'")
    page.get_by_text("Not on this page").wait_for()
    assert is_in_view(page.get_by_text("Not on this page")) and page.locator("#shown h3").count() == 0


def test_a_lab_of_40_cells_and_60_nights_prints_whole(tmp_path, visit):
    invent(tmp_path, phones=2, nights=60, cells=40)
    with Store.open(tmp_path) as store:
        page = visit(rendered(store))
    page.get_by_role("searchbox").fill("7 B")
    page.pdf(path=tmp_path / "lab.pdf", format="A4")
    text = pdf_text(tmp_path / "lab.pdf")
    assert {int(size) for size in re.findall(r"MD5, hash, (\d+) B", text)} == set(range(40))
    signs = sum(map(text.partition("Measured, with")[0].partition("Devices by nights")[2].count, "•▲"))
    assert signs == 2 * 60 + 2, "each square has a sign, as has the legend"
    assert text.count("No report") == 60 and re.search(r"histories of \d+ more cells", text)


def test_awkward_names_stay_text(store, visit):
    name = "</script>" + " ".join(HOSTILE[:-1])
    data = add_run(
        store, {phone(device_id=name): {cell(library=name): 1000}}, study=name, benchmark=name, name=name
    )
    store.write.step(1, 2.0, name, name)
    store.verdicts.add_alert(data.run.id, "regression", name, name, name, 1)
    page = visit(rendered(store), 390)
    assert page.evaluate("window.hacked") is None and page.locator("img").count() == 0
    assert (
        name in page.locator(".alerts strong").inner_text() and name in page.locator("#shown li").inner_text()
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
