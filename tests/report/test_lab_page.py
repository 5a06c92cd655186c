import dataclasses

import pytest

from cryptobench.report.write import write_lab_page
from cryptobench.store.store import Store
from tests.report.reading import HOSTILE, render
from tests.report.synthetic import OLD_PHONE, PHONE, Invention, gcm, study_of

STUDY = study_of(gcm(), gcm("openssl"), benchmark="</script>" + HOSTILE[0])


def night(folder, number, boringssl_ns, devices=(PHONE, OLD_PHONE)):
    def model(cell, device):
        return (boringssl_ns if cell.library == "boringssl" else 5000) * (3 if device is OLD_PHONE else 1)

    return Invention(devices=devices, hours=24 * number, model=model, noise=0.0001).add(folder, STUDY)


def alert(folder, run_id, kind, ratio=None):
    with Store.open(folder) as store:
        result_id = store.load(run_id).results[0].result_id if ratio else None
        if ratio:
            store.write.step(result_id, ratio, "a system update")
        device = PHONE if ratio else OLD_PHONE
        store.verdicts.add_alert(run_id, kind, device.device_id, device.model, f"<b>{kind}</b>", result_id)
        store.verdicts.mark_delivered(store.verdicts.alerts())


@pytest.mark.parametrize("width", [1280, 390])
def test_an_alert_leads_to_its_history_and_its_run(tmp_path, browser, width):
    ids = [night(tmp_path, number, 1000 if number < 5 else 1200) for number in range(7)]
    alert(tmp_path, ids[5], "regression", 1.2)
    render(tmp_path, ids[5])
    page, faults = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda request: request.url.startswith(tmp_path.as_uri()) or faults.append(request.url)
    )
    page.goto((tmp_path / "index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert (page.locator(".nights td a").count(), page.locator(".nights a.regression").count()) == (14, 1)

    page.get_by_role("searchbox").fill("OPENSSL")
    (row,) = page.locator("#cells tbody tr").all()
    assert row.locator("td").all_text_contents() == ["5.00 µs1.00\u00d7", "15.0 µs3.00\u00d7"]
    row.get_by_role("link").click()
    page.locator("#history h3", has_text="openssl").wait_for()

    (item,) = page.locator(".alerts li").all()
    assert "<b>regression</b>" in item.inner_text()
    item.get_by_role("link", name="History").click()
    page.get_by_text("20% more time; likely cause: a system update").wait_for()
    assert page.locator("#history circle").count() == 14

    item.get_by_role("link", name=f"Run {ids[5]}").click()
    page.wait_for_url((tmp_path / ids[5] / "index.html").as_uri())
    assert "+20%" in page.content() and faults == []
    page.close()


def test_an_alert_is_open_until_its_cause_has_passed(tmp_path):
    def page():
        with Store.open(tmp_path) as store:
            return write_lab_page(store, tmp_path).read_text("utf-8")

    night(tmp_path, 0, 1000)
    bad = night(tmp_path, 1, 1200, devices=[PHONE])
    alert(tmp_path, bad, "regression", 1.2)
    alert(tmp_path, bad, "absent")
    assert "Open alerts: 2" in page()
    night(tmp_path, 2, 1200, devices=[PHONE, dataclasses.replace(OLD_PHONE, serial="moved")])
    assert "Open alerts: 1" in page()
    alert(tmp_path, night(tmp_path, 3, 1000), "improvement", 0.83)
    assert "Open alerts: none" in page()
