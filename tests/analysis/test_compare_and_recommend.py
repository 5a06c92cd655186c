import json

import pytest

from cryptobench.analysis.purposes import PURPOSES
from cryptobench.analysis.recommend import recommend
from cryptobench.analysis.summary import summarise
from cryptobench.cli import recommend as command
from cryptobench.store.records import Energy, Process
from tests.stored import GCM, add_run, cell, phone, timed, verified

CHACHA = cell(algorithm="ChaCha20-Poly1305", mode=None, padding=None, key_bits=256)
PLATFORM = cell(library="platform")
JNI = cell(library="platform", algorithm="JNI", mode=None, padding=None, key_bits=None, operation="jni_copy")


def aead(data, **options):
    return recommend(data, purposes=["aead"], **options)[0]


def test_what_is_unsafe_or_doubtful_is_never_recommended(store):
    fastest = {
        cell(mode="CTR"): 1,
        cell(mode="ECB"): 1,
        cell(algorithm="RC4", mode=None): 1,
        cell(algorithm="MD5", mode=None, operation="hash"): 1,
        cell(algorithm="DH", mode=None, key_bits=2048, size_bytes=None, operation="agree"): 1,
        cell(library="openssl"): timed(1, flags=["too-fast"]),
        cell(accel="off"): 1,
    }
    found = recommend(add_run(store, {phone(): fastest | {GCM: 1000}}))
    assert [[advice.best.cell for advice in each.devices] for each in found] == [[GCM], *[[]] * 6]


def test_margin_platform_jni_level_and_size(store):
    small = cell(library="platform", size_bytes=64)
    data = add_run(store, {phone(): {GCM: 1000, CHACHA: 1500, PLATFORM: 3000, JNI: 700, small: 200}})
    (advice,) = aead(data).devices
    assert [c.cell for c in (advice.best, advice.runner_up, advice.platform, advice.jni)] == [
        GCM,
        CHACHA,
        PLATFORM,
        JNI,
    ]
    assert advice.margin.low < advice.margin.value == pytest.approx(1.5)
    assert not advice.tie
    assert aead(data, level="advanced").devices[0].best.cell == CHACHA
    assert aead(data, size_bytes=100).devices[0].best.cell == small


def test_files_decide_only_where_no_message_was_encrypted(store):
    file = cell(library="platform", operation="file_roundtrip")
    found = aead(add_run(store, {phone(1): {file: 10, GCM: 1000}, phone(2): {file: 10}}))
    assert [advice.best.cell for advice in found.devices] == [GCM, file]


def test_the_single_choice_is_the_least_behind_at_worst(store):
    data = add_run(store, {phone(1): {GCM: 1000, CHACHA: 1500}, phone(2): {GCM: 9000, CHACHA: 3000}})
    common = aead(data).common
    assert (common.cell, common.worst_ratio) == (CHACHA, pytest.approx(1.5))


def test_energy_sources_are_never_compared_with_each_other(store):
    data = add_run(store, {phone(): {GCM: 1000, CHACHA: 1500}})
    for result_id, joules in zip(
        data.table["result_id"], ({"batterystats": 9, "rails": 1}, {"batterystats": 5}), strict=True
    ):
        process_id = store.write.process_started(result_id, "energy")
        store.write.process_ended(process_id, Process(state="verified"))
        for source, energy_j in joules.items():
            store.write.energy(process_id, Energy(source=source, ops=10, window_s=1, energy_j=energy_j))
    best = aead(store.load(), by="energy").devices[0].best
    assert (best.cell, best.energy_source, best.cost.value) == (CHACHA, "batterystats", 0.5)


def test_the_recommend_command(store, cli):
    add_run(store, {phone(): {GCM: timed(1000), CHACHA: timed(1010)}})
    text = cli("recommend", "--size", "20 KiB").stdout
    assert "ID1: AES-128/GCM in boringssl" in text
    assert all(part in text for part in ("a tie", "the nearest size measured", "JNI        not measured"))
    (table,) = json.loads(cli("recommend", "--purpose", "aead", "--json").stdout)["recommendations"]
    assert table["devices"][0]["best"]["ns_per_op"] == pytest.approx(1000)
    assert tuple(PURPOSES) == command.PURPOSES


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
