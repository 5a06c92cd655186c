"""Reading, in a browser, the joules that a run on the test phone has stored."""

from playwright.sync_api import sync_playwright

from cryptobench import api
from cryptobench.report import numbers
from tests.report.conftest import OFFLINE
from tests.report.reading import tool


def assert_report_shows_joules(results_dir, sources):
    figures = api.load_energy(results_dir).set_index("source").loc[sources, "j_per_op"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=tool("chromium"), args=OFFLINE.split()).new_page()
        page.goto((results_dir / "latest/index.html").as_uri(), timeout=120_000)
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            for source, joules in figures.items():
                figure = page.locator("td:visible", has_text=numbers.quantity(joules, numbers.ENERGY_UNITS))
                assert figure.count(), source
