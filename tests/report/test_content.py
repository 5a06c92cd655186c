import re

import pytest

from cryptobench.config.load import load_study
from cryptobench.report import numbers
from cryptobench.report.content.labels import shortened
from cryptobench.report.content.outline import document_of
from cryptobench.report.document import Figure, Table
from cryptobench.store.records import Summary
from cryptobench.store.store import Store
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from tests.report.reading import compile_tex, page_text, render
from tests.report.synthetic import OLD_PHONE, PHONE, WORKSTATION, Invention, gcm, invented_time, study_of


def document(results_dir):
    with Store.open(results_dir) as store:
        data = store.load()
        return document_of(data, store.history(data.run.id))


def item(results_dir, title):
    (found,) = [each for each in document(results_dir).items() if each.title == title]
    return found


def texts(table):
    return [[entry.text for entry in row] for row in table.rows]


def test_a_ranking_shows_ties_and_holds_only_like_work(tmp_path):
    times = {
        "openssl": 1000,
        "boringssl": 1001,
        "mbedtls": 4000,
        "wolfcrypt": 10,
        "cryptopp": 10,
        "platform": 10,
    }
    rsa = Cell(library="platform", algorithm="RSA", key_bits=2048, size_bytes=128, operation="encrypt")
    cells = [gcm(library, 128) for library in ("mbedtls", "boringssl", "openssl")]
    cells += [gcm("wolfcrypt", 64), gcm("cryptopp", 128, operation="decrypt"), rsa]
    Invention(model=lambda cell, _: times[cell.library]).add(tmp_path, study_of(*cells))
    ranking = item(tmp_path, "Ranking on Synthetic One: encrypt, 128 B").table
    assert [row[0].text for row in ranking.rows] == ["=1", "=1", "3"]
    assert ranking.rows[2][1].library == "mbedtls"
    assert ranking.rows[2][2].value == pytest.approx(32, rel=0.02)
    assert sum(each.title.startswith("Ranking") for each in document(tmp_path).items()) == 1


def test_the_answer_is_never_the_fast_broken_cipher(tmp_path):
    rc4 = Cell(library="openssl", algorithm="RC4", key_bits=128, size_bytes=16384, operation="encrypt")
    times = {"RC4": 10, "CTR": 20, "GCM": 16384}
    study = study_of(rc4, gcm(mode="CTR"), gcm("platform"))
    Invention(model=lambda cell, _: times[cell.mode or "RC4"], noise=0).add(tmp_path, study)
    ((pick,),) = [answer.picks for answer in document(tmp_path).answers]
    assert (pick.choice, pick.library, pick.figure) == (
        "Android's built-in AES-128-GCM",
        "platform",
        "16.4 µs",
    )
    rows = item(tmp_path, "Ranking on Synthetic One: encrypt, 16 KiB").table.rows
    assert [[tag.name for tag in row[1].tags] for row in rows] == [["broken"], ["unauthenticated"], []]


def test_what_is_not_a_phones_real_speed_says_so(tmp_path):
    study = study_of(gcm("platform"), gcm())
    Invention(devices=[WORKSTATION], mode="quick").add(tmp_path, study)
    folder = render(tmp_path)
    assert "Quick run" in page_text(folder) and "Workstation, not a phone" in page_text(folder)
    table = (folder / "tables" / "test-bench-throughput-desk-workstation.tex").read_text(encoding="utf-8")
    assert "Desk (workstation)" in table and "quick: One short" in table
    assert "Student" not in page_text(folder), "a quick run has no intervals to describe"

    for hours, runtime, cautions in [
        (1, "ART, interpreter only", ["Java is only interpreted"]),
        (2, "ART, JIT", []),
    ]:
        Invention(runtime=runtime, hours=hours).add(tmp_path, study)
        assert [tag.name for tag in document(tmp_path).answers[0].cautions] == cautions


def test_the_gain_from_acceleration(tmp_path):
    study = study_of(gcm(), gcm(accel="off"), gcm(size_bytes=64, accel="off"))
    Invention(model=lambda cell, _: 1000 if cell.accel == "on" else 7000, noise=0).add(tmp_path, study)
    (row,) = item(tmp_path, "Gain from acceleration in bench").rows
    assert row[-1].value == pytest.approx(7)


def test_energy_sources_stay_apart_and_the_model_is_named(tmp_path):
    Invention().add(tmp_path, study_of(gcm(), gcm("openssl"), method=Method(energy=True)))
    titles = [each.title for each in document(tmp_path).items() if each.title.startswith("Energy on")]
    assert [title.split(", by ")[1] for title in titles] == ["fuel gauge", "batterystats (a model estimate)"]
    reasons = texts(item(tmp_path, "Cells without a figure, by reason"))
    assert [row[:3] for row in reasons] == [["no energy", "rails: the phone has no power rails", "2"]]


def test_a_sustained_run_shows_its_throttling(tmp_path):
    Invention().add(tmp_path, study_of(gcm(), method=Method(windows=12, window_s=30)))
    chart = item(tmp_path, "Sustained load on Synthetic One: boringssl AES-128/GCM, encrypt, 16 KiB").chart
    assert [panel.y.label for panel in chart.panels] == ["MB/s", "CPU (°C)", "Clock (GHz)"]
    assert texts(item(tmp_path, "Sustained load in bench"))[0][5:7] == ["70%", "180 s"]
    assert "12 windows of 30 s" in compile_tex(render(tmp_path) / "report.tex")


def test_history_shows_a_trend_a_slow_night_and_a_confirmed_step(tmp_path):
    study = study_of(gcm(), gcm("openssl"))
    for run in range(9):
        times = {"boringssl": 1000 * 1.03**run, "openssl": 1300 if run % 3 == 2 else 1000}
        Invention(hours=32 * run, model=lambda cell, _, times=times: times[cell.library]).add(tmp_path, study)
    trends, hours = item(tmp_path, "Trends in bench"), item(tmp_path, "Time of day in bench")
    assert {row[1].library: row[-1].text for row in trends.rows} == {
        "boringssl": "slower",
        "openssl": "none shown",
    }
    assert {row[1].library: row[-1].text for row in hours.rows} == {
        "boringssl": "none shown",
        "openssl": "they differ",
    }
    with Store.open(tmp_path) as store:
        store.write.step(int(store.load().table["result_id"][0]), 1.25, "a system update")
    assert "+25% regression a system update" in page_text(folder := render(tmp_path))
    assert "Trend of bench on Synthetic One" in compile_tex(folder / "report.tex")


def test_a_replication_advises_no_app(tmp_path):
    Invention().add(tmp_path, load_study("perez2018.yaml", only=["benchmark=aes,key-agreement"]))
    report = document(tmp_path)
    assert report.verdicts and [(it.picks, it.remark) for it in report.answers] == [([], "")]


def test_the_studies_bring_their_claims_tables_and_errors(paper):
    text = page_text(paper)
    assert "Blowfish is faster than DES. not measured on Synthetic One and Synthetic Two Why" in text
    assert "Padding Mode Key bits 0.01 MB 0.1 MB 1 MB 10 MB" in text
    assert "Ours / theirs Order" in text and "OpenSSL.cpp:1224" in text and "runs-as-cbc" in text
    assert "unsupported BoringSSL has no RFC 5114 group 2" in text
    assert not re.search(r"\b(nan|None|inf)\b", text)


def all_failed(cell, device):
    return Summary(status="failed", reason="wrong ciphertext")


def cut_off(cell, device):
    return (
        invented_time(cell, device)
        if device is PHONE and cell.size_bytes == 64
        else Summary(status="pending", reason="not measured yet")
    )


THREE = study_of(gcm(size_bytes=64), gcm(), gcm("openssl"))


@pytest.mark.parametrize(
    ("invention", "study", "said"),
    [
        (Invention(), study_of(gcm()), "only safe choice that was measured"),
        (Invention(model=all_failed), THREE, "The commonest reason: wrong ciphertext"),
        (
            Invention(devices=[PHONE, OLD_PHONE], model=cut_off, state="interrupted"),
            THREE,
            "was interrupted, with 5 of 6 results to measure",
        ),
        (Invention(devices=[], state="running"), THREE, "The run ended before it reached a device"),
    ],
    ids=["one cell", "only failures", "cut off", "no device"],
)
def test_a_run_with_little_to_show(tmp_path, invention, study, said):
    invention.add(tmp_path, study)
    folder = render(tmp_path)
    assert said in page_text(folder) and said in compile_tex(folder / "report.tex")
    assert list((folder / "tables").iterdir())
    items = list(document(tmp_path).items())
    assert not any(isinstance(each, Figure) for each in items)
    assert all(each.rows for each in items if isinstance(each, Table))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (numbers.number(999.6), "1,000"),
        (numbers.number(0.00012345), "0.000123"),
        (numbers.number(1234567), "1,230,000"),
        (numbers.duration(999.7), "1.00 µs"),
        (numbers.duration(3.6e12), "3,600 s"),
        (numbers.margin(100, 99.999, 100.001), "±0.1%"),
        (numbers.margin(100, 50, 200), f"{numbers.MINUS}50% +100%"),
        (numbers.margin(100, None, None), ""),
        (numbers.tick(0.30000000000000004), "0.3"),
        (numbers.listed(list("abcde"), 3), "a, b and 3 more"),
    ],
)
def test_numbers(text, expected):
    assert text == expected


def test_a_label_has_a_padding_as_people_say_it():
    assert shortened("RSA-2048/OAEPWithSHA-1AndMGF1Padding") == "RSA-2048/OAEP-SHA-1"
    assert shortened("AES-128/CBC/PKCS5Padding") == "AES-128/CBC/PKCS5"
