import json

from cryptobench.analysis.summary import summarise
from tests.stored import GCM, add_run, cell, phone, timed, verified

CHACHA = cell(algorithm="ChaCha20-Poly1305", mode=None, padding=None, key_bits=256)
PLATFORM = cell(library="platform")


def test_compare_gives_ratios_and_what_differed(store, cli):
    def warm(ns_per_op, cpu_c):
        return summarise([verified(ns_per_op + step, cpu_start_c=cpu_c) for step in (-2, 0, 2)], ())

    add_run(store, {phone(): {GCM: warm(1000, 30), CHACHA: 2000, PLATFORM: 5}})
    assert cli("compare").exit_code == 2
    add_run(store, {phone(fingerprint="build/2"): {GCM: warm(1200, 41), CHACHA: 2010}}, version="2.0")
    found = json.loads(cli("compare", "--json").stdout)
    slower, same = found["cells"]
    assert (slower["verdict"], same["verdict"], found["unmatched"]) == ("slower", "no change", 1)
    assert slower["ratio_low"] < 1.2 < slower["ratio_high"]
    assert [(each["base"], each["new"]) for each in found["differences"]] == [
        ("build/1", "build/2"),
        ("1.0", "2.0"),
        ("30.0 °C", "41.0 °C"),
    ]
    assert "1 slower, 1 no change" in cli("compare").stdout


def test_a_wide_interval_is_not_called_no_change(store, cli):
    add_run(store, {phone(): {GCM: timed(1000, 0.5), CHACHA: timed(1000, 0.5)}})
    add_run(store, {phone(): {GCM: timed(1200, 0.5), CHACHA: timed(1000, 0.5)}})
    assert "Cells: 2 inconclusive." in cli("compare").stdout
