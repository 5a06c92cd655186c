import dataclasses

import pytest
from playwright.sync_api import sync_playwright

from cryptobench.config.load import load_study
from cryptobench.store.records import Summary
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell, Study
from tests.needs import tool
from tests.report.reading import HOSTILE, render
from tests.report.synthetic import OLD_PHONE, PHONE, Invention, gcm, invented_time, with_mishaps

OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="session")
def paper(tmp_path_factory):
    """The report of a part of each of the five studies, on two devices."""
    results = tmp_path_factory.mktemp("paper")
    only = ["benchmark=des,md5,key-agreement,aead,aes-in-software,messages,ciphers"]
    Invention(devices=[PHONE, OLD_PHONE], model=with_mishaps).add(
        results, load_study("paper.yaml", only=only)
    )
    return render(results)


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """A report in which every name that a user or a device can choose is an awkward one."""
    results = tmp_path_factory.mktemp("hostile") / "results"
    everything = " ".join(HOSTILE)
    cells = [gcm(), gcm("openssl", input="/data/$x$ <b>.bin"), gcm("mbedtls")]
    planned = [PlannedCell(name, name, gcm(), Method()) for name in HOSTILE]
    planned += [PlannedCell(everything, "x" * 150, cell, Method()) for cell in cells]
    devices = [
        dataclasses.replace(PHONE, device_id=name, serial=name, model=name, fingerprint=name)
        for name in (HOSTILE[0], "$x$ 測試", r"../\input{x} 50%_a&b#")
    ]

    def model(cell, device):
        return (
            Summary(status="failed", reason=everything)
            if cell.library == "mbedtls"
            else invented_time(cell, device)
        )

    study = Study(name=everything, cells=tuple(planned))
    Invention(devices=devices, model=model, provider=HOSTILE[-2], run_id="../escape").add(results, study)
    return render(results)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tool("chromium"), args=OFFLINE.split())


def is_own_page(request, folder):
    return request.is_navigation_request() and request.url.startswith(f"{folder.as_uri()}/")


@pytest.fixture
def visit(browser):
    """Opens a report. Afterwards, checks that its script never failed and that it fetched nothing."""
    faults, context = [], browser.new_context()
    context.set_default_timeout(120_000)

    def open_page(folder, width=1280):
        page, address = context.new_page(), (folder / "index.html").as_uri()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("request", lambda it: is_own_page(it, folder) or faults.append(it.url))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert faults == []
