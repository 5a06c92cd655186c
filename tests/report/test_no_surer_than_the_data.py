"""The report says no more than its figures show, and shows like things alike."""

import contextlib
import dataclasses
import re
import sqlite3

import pytest

from cryptobench.analysis.estimate import median_interval
from cryptobench.analysis.metrics import MetricValues
from cryptobench.report.figures.files import svgs
from cryptobench.store.records import Summary
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method
from tests.report.reading import page_text, render
from tests.report.synthetic import OLD_PHONE, PHONE, Invention, gcm, study_of
from tests.report.test_content import document, item, texts


def change(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / "results.db")) as connection, connection:
        connection.execute(statement)


def summed_up(ns, log_sd):
    return Summary(status="ok", provider="x", processes=5, ns_per_op=ns, log_sd=log_sd)


def test_every_tie_is_named_and_each_ratio_has_its_interval(tmp_path, cli):
    """The second is surely slower than the best, and the third is too noisy to tell."""
    figures = {
        "openssl": summed_up(100, 0.001),
        "boringssl": summed_up(105, 0.001),
        "mbedtls": summed_up(110, 0.3),
    }
    invention = Invention(devices=[PHONE, OLD_PHONE], model=lambda cell, _: figures[cell.library])
    invention.add(tmp_path / "reports", study_of(*map(gcm, figures)))
    report = document(tmp_path / "reports")
    for said in (
        report.answers[0].picks[0].remarks,
        report.for_all_devices[0].remarks,
        [cli("recommend").stdout],
    ):
        assert re.search(
            r"BoringSSL's AES-128-GCM takes over 105 ns, 1.050. \(1.048 to 1.052\)", " ".join(said)
        )
        assert "Mbed TLS's AES-128-GCM takes over 110 ns, undecided (too close to call" in " ".join(said)


def test_a_flag_of_both_timing_and_energy_is_counted_once(tmp_path):
    Invention().add(tmp_path, study_of(gcm(), gcm("openssl"), method=Method(energy=True)))
    for table in ("results", "processes", "energy"):
        change(tmp_path, f"UPDATE {table} SET flags = '{Flag.PREEMPTED}'")
    marks = texts(item(tmp_path, "What the marks mean"))
    assert [row[2] for row in marks if row[0] == "preempted"] == ["2"]


def test_the_method_gives_the_runs_own_interval_and_limit(tmp_path):
    Invention(noise=0.5).add(tmp_path, study_of(gcm(), method=Method(until="precise")))
    change(tmp_path, "UPDATE runs SET command = command || ' --budget 1min'")
    with Store.open(tmp_path) as store:
        (result,) = store.load().results
    below, above = 1 - result.ns_per_op_low / result.ns_per_op, result.ns_per_op_high / result.ns_per_op - 1
    text = page_text(render(tmp_path))
    assert f"The median interval of a time is \N{MINUS SIGN}{below:.0%} +{above:.0%}." in text
    assert "or the run's budget was spent" in text and "20 s" not in text


def test_a_median_or_a_maximum_has_its_own_interval_or_none(tmp_path):
    Invention(noise=0.1).add(tmp_path, study_of(gcm()))
    with Store.open(tmp_path) as store:
        values = MetricValues(store.load())
    units = {"cpu_percent": "%", "memory": "MB", "first_time": "ms", "cpu_time": "ms"}
    lows = {metric: values.entry(values.results[0], metric, unit, "").low for metric, unit in units.items()}
    assert [metric for metric, low in lows.items() if low] == ["cpu_time"]


@pytest.mark.parametrize(("count", "ends"), [(0, None), (5, None), (6, (1, 6)), (10, (2, 9)), (20, (6, 15))])
def test_the_interval_of_a_median_is_the_sign_tests(count, ends):
    assert median_interval(range(1, count + 1)) == ends


def test_a_trend_across_a_confirmed_step_is_a_step(tmp_path):
    for night in range(12):
        ns = 1000 if night < 6 else 1300
        Invention(hours=24 * night, model=lambda *_, ns=ns: ns).add(tmp_path, study_of(gcm()))
        if night == 6:
            with Store.open(tmp_path) as store:
                store.write.step(store.load().results[0].result_id, 1.3, "a system update")
            assert texts(item(tmp_path, "Trends in bench"))[0][-1] == "a step"
    (row,) = texts(item(tmp_path, "Trends in bench"))
    assert (row[3], row[4], row[-1]) == ("+30% on 2001-01-07", "6", "none shown")


def test_the_trends_of_two_phones_have_one_legend_and_scale(tmp_path):
    for night in range(6):

        def model(cell, device, night=night):
            return 1000 * (1.05**night if (device is PHONE) == (cell.library == "openssl") else 1)

        invention = Invention(devices=[PHONE, OLD_PHONE], hours=24 * night, model=model)
        invention.add(tmp_path, study_of(gcm(), gcm("openssl")))
    one, two = (item(tmp_path, f"Trend of bench on Synthetic {name}").chart for name in ("One", "Two"))
    assert (one.x, one.panels[0].y) == (two.x, two.panels[0].y) and one.panels[0].y.holds
    styles = [[dataclasses.replace(it, points=()) for it in chart.panels[0].series] for chart in (one, two)]
    assert styles[0] == styles[1]


def test_two_algorithms_of_a_library_and_long_names_are_told_apart(tmp_path):
    phones = [
        dataclasses.replace(
            PHONE, serial=word, device_id=word, model=f"Galaxy S24 Ultra on shelf {word} of the lab"
        )
        for word in ("five", "nine")
    ]
    cells = [
        gcm(name, size, key_bits=bits)
        for name in ("openssl", "mbedtls")
        for bits in (128, 256)
        for size in (64, 99)
    ]
    Invention(devices=phones).add(tmp_path, study_of(*cells))
    curve, spread = (
        next(it.chart for it in document(tmp_path).items() if kind in (it.name or ""))
        for kind in ("size", "spread")
    )
    assert len({(series.colour, series.dashes) for series in curve.panels[0].series}) == 4
    (picture,) = svgs([spread])
    assert picture.count("five") == picture.count("nine") == 4 and "…" not in picture
