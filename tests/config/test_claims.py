import dataclasses
import json
import zlib

import pytest

from cryptobench.analysis.claims import judge_claims
from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.report.content.claim_words import worded_claims
from cryptobench.store.store import Store
from tests.config.configs import benchmark, load
from tests.config.stored import analyse
from tests.report.synthetic import Invention

AXES = {"library": "[openssl, mbedtls, wolfcrypt]", "size": "[100, 200, 400]"}
SPEEDS = {"openssl": 1, "mbedtls": 2, "wolfcrypt": 4}
A, B, C = (f"{{library: {library}}}" for library in SPEEDS)
HOLDS, FAILS, OPEN, ABSENT = "holds", "does not hold", "inconclusive", "not measured"
PART, ELSEWHERE = "holds in part", "does not apply"


def worded(claim, speeds=SPEEDS, only=(), exclude=None, **options):
    def time_ns(cell):
        speed = speeds.get((cell.library, cell.size_bytes), speeds[cell.library])
        return speed if isinstance(speed, str) else speed * cell.size_bytes

    study = load(
        benchmark(**AXES, exclude=exclude) + f"claims: [{{text: t, for_each: size, {claim}}}]", only=only
    )
    (it,) = analyse(lambda data: worded_claims(data, None), study, time_ns, **options)
    return it


def judged(*arguments, **options):
    return worded(*arguments, **options).judged


@pytest.mark.parametrize(
    ("claim", "changes", "verdict"),
    [
        (f"best: {A}", {}, HOLDS),
        (f"best: {A}, metric: throughput", {}, HOLDS),
        (f"best: {B}", {}, FAILS),
        (f"best: {B}, places: 2", {}, HOLDS),
        (f"best: {A}", {"mbedtls": 1.01}, OPEN),
        (f"best: {A}", {("mbedtls", 100): 0.5}, FAILS),
        (f"best: {A}, most: true", {("mbedtls", 100): 0.5}, HOLDS),
        (f"best: {A}, most: true", {("mbedtls", 100): 0.5, ("mbedtls", 200): 1}, OPEN),
        (f"worst: {C}", {}, HOLDS),
        (f"worst: {C}, metric: throughput", {}, HOLDS),
        (f"worst: {A}, places: 2", {}, FAILS),
        (f"order: [{A}, {B}, {C}]", {}, HOLDS),
        (f"order: [{A}, {C}, {B}]", {}, FAILS),
        (f"order: [[{A}, {B}], {C}]", {"mbedtls": 3.99}, OPEN),
        (f"ratio: [{C}, {A}], at_least: 3, at_most: 5", {}, HOLDS),
        (f"ratio: [{C}, {A}], at_least: 4", {}, OPEN),
        (f"ratio: [{C}, {A}], at_most: 3", {}, FAILS),
        ("effect_of: size, metric: throughput, at_least: 0.9, at_most: 1.1", {}, HOLDS),
        ("effect_of: size, metric: throughput, at_least: 0.9, at_most: 1.1", {("openssl", 400): 2}, FAILS),
        (f"effect_of: size, order: [{A}, {B}]", {("mbedtls", 100): 1}, HOLDS),
        (f"best: {A}, abi: ARMv7", {}, ELSEWHERE),
        (f"best: {A}, needs: {C}", {"wolfcrypt": "unsupported"}, ELSEWHERE),
        (f"best: {A}, needs: {C}", {"wolfcrypt": "pending"}, ABSENT),
        (f"best: {B}", {"wolfcrypt": "pending"}, FAILS),
        (f"best: [{A}, {B}]", {"mbedtls": "pending"}, HOLDS),
        (f"best: [{B}, {C}]", {"mbedtls": "pending"}, OPEN),
        (f"best: {A}, places: 2", {"mbedtls": 1.001}, HOLDS),
        (f"best: {A}, most: true", {("mbedtls", 100): "pending"}, HOLDS),
        (f"best: {A}", {("mbedtls", 100): "pending"}, PART),
        (f"best: {A}, metric: charge", {}, ABSENT),
        (f"best: {A}", {"openssl": "failed"}, ABSENT),
        (f"best: {A}", {"wolfcrypt": "unsupported"}, HOLDS),
        (f"best: {A}", {"wolfcrypt": "pending"}, OPEN),
        (f"order: [{B}, {A}, {C}]", {("wolfcrypt", 100): "failed"}, FAILS),
        ("unaffected_by_heat: 5%", {}, ABSENT),
    ],
    ids=str,
)
def test_verdicts(claim, changes, verdict):
    assert judged(claim, SPEEDS | changes).verdict == verdict


def test_the_evidence_is_the_ratio_that_decides():
    it = worded(f"best: {B}, where: {{size: 100}}")
    assert it.reason == "mbedtls takes 2.00\u00d7 (1.94 to 2.06) as long as openssl: 200 ns against 100 ns."
    assert (it.scope, it.ratio.value) == ("100 B; against openssl and wolfcrypt; 3 cells", pytest.approx(2))


@pytest.mark.parametrize(("gap", "verdict"), [(2, OPEN), (4, HOLDS)])
def test_without_intervals_only_a_gap_beyond_doubt_decides(gap, verdict):
    it = worded(f"order: [{A}, {B}]", SPEEDS | {"mbedtls": gap}, spread=(1,))
    assert (it.judged.verdict, "(no interval)" in it.reason) == (verdict, True)


def test_winning_a_part_of_the_study_proves_nothing():
    it = worded(f"best: {B}", only=["library=mbedtls,wolfcrypt"])
    assert it.judged.verdict == OPEN
    assert it.scope.endswith("against wolfcrypt; 6 cells; not measured: openssl")


@pytest.mark.parametrize(
    ("options", "gap"),
    [
        ({"only": ["size=100"]}, "not measured: 200 B and 400 B"),
        (
            {"speeds": SPEEDS | {("wolfcrypt", size): "unsupported" for size in (200, 400)}},
            "unsupported: wolfcrypt at 200 B and wolfcrypt at 400 B",
        ),
        (
            {"exclude": "[{library: wolfcrypt, size: [200, 400]}]"},
            "not measured: wolfcrypt at 200 B and wolfcrypt at 400 B",
        ),
    ],
)
def test_a_verdict_covers_only_the_sizes_that_were_measured(options, gap):
    it = worded(f"worst: {C}", **options)
    assert (it.judged.verdict, it.scope) == (PART, f"100 B; against openssl and mbedtls; 3 cells; {gap}")


def test_a_store_that_did_not_keep_the_claims_cells_is_judged_by_their_number():
    study = load(benchmark(**AXES) + f"claims: [{{text: t, best: {A}}}]", only=["size=100"])
    older = {key: it for key, it in json.loads(study.presentation).items() if key != "claimed"}
    study = dataclasses.replace(study, presentation=json.dumps(older))
    (it,) = analyse(lambda data: worded_claims(data, None), study, lambda cell: SPEEDS[cell.library])
    assert (it.judged.verdict, it.scope.endswith("6 more not in the run")) == (OPEN, True)


def test_a_lacking_rival_is_named():
    it = worded(f"order: [{A}, {B}]", SPEEDS | {"mbedtls": "failed"})
    assert it.reason == "Not measured: mbedtls. mbedtls, 100 B failed: the reason."


@pytest.mark.parametrize(("least", "words"), [(4096, "0.0714\u00d7"), (0, "0 B against 57.3 kB")])
def test_allocation_is_decided_from_three_processes(least, words):
    def allocated(cell):
        return least if cell.library == "openssl" else 57344

    it = worded(f"best: {A}, metric: allocated", allocated=allocated)
    assert (it.judged.verdict, words in it.reason) == (HOLDS, True)


@pytest.mark.parametrize("metric", ["first_time", "memory", "cpu_time", "charge"])
def test_other_figures_are_decided_by_their_own_spread(metric):
    options = {"mah_per_op": lambda cell: SPEEDS[cell.library]}
    assert judged(f"best: {A}, metric: {metric}", **options).verdict == HOLDS
    assert judged(f"best: {A}, metric: {metric}", spread=(0.5, 1, 2), **options).verdict == OPEN


@pytest.mark.parametrize(("slower_sizes", "verdict"), [(40, HOLDS), (30, OPEN)])
def test_many_open_comparisons_decide_most_only_beyond_chance(slower_sizes, verdict):
    claim = f"claims: [{{text: t, for_each: size, most: true, order: [{A}, {B}]}}]"
    study = load(benchmark(library="[openssl, mbedtls]", size=str([*range(1, 41)])) + claim)

    def time_ns(cell):
        return 100 if cell.library == "openssl" else 103 if cell.size_bytes <= slower_sizes else 97

    (it,) = analyse(judge_claims, study, time_ns, spread=(0.9, 1, 1.1))
    assert ({each.passed for each in it.comparisons}, it.verdict) == ({None}, verdict)


@pytest.mark.parametrize(
    ("windows", "verdict"),
    [
        ([(1000 + n % 2, 30 + 2 * n) for n in range(10)], HOLDS),
        ([(1000 - 30 * n, 30 + 2 * n) for n in range(10)], FAILS),
        ([(1000 + n % 2 * 300, 30 + 2 * n) for n in range(10)], OPEN),
        ([(1000, 30)] * 10, ABSENT),
    ],
)
def test_heat(windows, verdict):
    assert judged("unaffected_by_heat: 5%", windows=windows).verdict == verdict


@pytest.mark.parametrize(("bound", "verdict"), [("at_most: 2", HOLDS), ("at_most: 1", FAILS)])
def test_bounds_on_the_figures_themselves(bound, verdict):
    assert judged(f"unit: µs, {bound}").verdict == verdict


def test_an_unjudged_claim_gives_its_reason():
    judgement = judged("unjudged: It is not defined.")
    assert (judgement.verdict, judgement.obstacle) == ("not judged", "It is not defined.")


@pytest.mark.parametrize(
    ("test", "fault"),
    [
        ("unit: J, at_most: 1", "time is given in"),
        (f"unit: ms, best: {A}", "unit goes with at_least or at_most"),
        (f"unjudged: why, best: {A}", "exactly one test"),
    ],
)
def test_a_claim_that_makes_no_sense_is_refused(test, fault):
    with pytest.raises(ConfigError, match=fault):
        judged(test)


@pytest.mark.parametrize(
    ("runs", "at_night", "drift", "verdict"),
    [(9, 1, 1.001, HOLDS), (9, 1.3, 1.001, FAILS), (9, 1, 1.03, OPEN), (5, 1.3, 1.001, ABSENT)],
)
def test_time_of_day(tmp_path, runs, at_night, drift, verdict):
    study = load(benchmark() + "claims: [{text: t, unaffected_by_time_of_day: 5%}]")
    for run in range(runs):
        ns = 1000 * drift**run * (at_night if run % 3 == 2 else 1)
        Invention(hours=8 * run, noise=0, model=lambda *_, ns=ns: ns).add(tmp_path, study)
    with Store.open(tmp_path) as store:
        data = store.load()
        (judgement,) = judge_claims(data, store.history(data.run.id))
    assert judgement.verdict == verdict


def test_one_timing_run_can_decide_every_claim_but_four():
    def cost(cell):
        return 1000 + zlib.crc32(cell.key.encode()) % 999_983

    study = load_study("paper", only=["study=perez2018,saraiva2019,rachmat2019,alenezi2020"])
    options = {"abis": ("arm64-v8a", "armeabi-v7a"), "mah_per_op": cost, "spread": (1, 1.000001, 1)}
    judgements = analyse(judge_claims, study, cost, **options)
    decided = {j.claim.text for j in judgements if j.verdict in (HOLDS, FAILS)}
    assert {j.claim.text for j in judgements} - decided == {
        "Temperature does not affect speed.",
        "The time of day does not affect the speed of AES-CBC or RSA.",
        "Rijndael (AES) uses the least CPU.",
        "The ciphers hardly differ in their use of the CPU.",
    }
    assert len(decided) == 48
