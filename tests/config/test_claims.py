import pytest

from cryptobench.analysis.claims import judge_claims
from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.store.store import Store
from tests.config.configs import benchmark, load
from tests.config.stored import analyse
from tests.report.synthetic import Invention

AXES = {"library": "[openssl, mbedtls, wolfcrypt]", "size": "[100, 200, 400]"}
SPEEDS = {"openssl": 1, "mbedtls": 2, "wolfcrypt": 4}
A, B, C = (f"{{library: {library}}}" for library in SPEEDS)
HOLDS, FAILS, OPEN, ABSENT = "holds", "does not hold", "inconclusive", "not measured"


def judged(claim, speeds=SPEEDS, only=(), **options):
    def time_ns(cell):
        speed = speeds.get((cell.library, cell.size_bytes), speeds[cell.library])
        return speed if isinstance(speed, str) else speed * cell.size_bytes

    study = load(benchmark(**AXES) + f"claims: [{{text: t, for_each: size, {claim}}}]", only=only)
    (judgement,) = analyse(judge_claims, study, time_ns, **options)
    return judgement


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
        (f"best: {A}, abi: ARMv7", {}, ABSENT),
        (f"best: {A}, needs: {C}", {"wolfcrypt": "unsupported"}, ABSENT),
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


def test_the_evidence_gives_the_figures_that_decide():
    assert judged(f"best: {B}, where: {{size: 100}}").evidence == (
        "mbedtls AES-128/GCM encrypt 100 B (200 ns, 195.1 to 205.1) against "
        "openssl AES-128/GCM encrypt 100 B (100 ns, 97.53 to 102.5)."
    )


def test_figures_without_intervals_decide_nothing():
    for claim in (f"best: {A}", f"best: {C}", f"ratio: [{C}, {A}], at_least: 2"):
        judgement = judged(claim, spread=(1,))
        assert (judgement.verdict, "no interval" in judgement.evidence) == (OPEN, True)


def test_winning_a_part_of_the_study_proves_nothing():
    judgement = judged(f"best: {B}", only=["library=mbedtls,wolfcrypt"])
    assert (judgement.verdict, judgement.evidence[:22]) == (OPEN, "Only 6 of its 9 cells ")


@pytest.mark.parametrize(
    ("windows", "verdict"),
    [
        ([(1000 + n % 2, 30 + 2 * n) for n in range(10)], HOLDS),
        ([(1000 - 30 * n, 30 + 2 * n) for n in range(10)], FAILS),
        ([(1000 + n % 2 * 300, 30 + 2 * n) for n in range(10)], OPEN),
        ([(1000, 30)] * 10, OPEN),
    ],
)
def test_heat(windows, verdict):
    assert judged("unaffected_by_heat: 5%", windows=windows).verdict == verdict


@pytest.mark.parametrize(("bound", "verdict"), [("at_most: 2", HOLDS), ("at_most: 1", FAILS)])
def test_bounds_on_the_figures_themselves(bound, verdict):
    assert judged(f"unit: µs, {bound}").verdict == verdict


def test_an_unjudged_claim_gives_its_reason():
    judgement = judged("unjudged: It is not defined.")
    assert (judgement.verdict, judgement.evidence) == ("not judged", "It is not defined.")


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


def test_one_timing_run_can_decide_every_claim_but_three():
    def cost(cell):
        return 1000 + int.from_bytes(cell.key.encode()) % 9973

    study = load_study("paper", only=["study=perez2018,saraiva2019,rachmat2019,alenezi2020"])
    options = {"abis": ("arm64-v8a", "armeabi-v7a"), "mah_per_op": cost, "spread": (1, 1.000001) * 3}
    judgements = analyse(judge_claims, study, cost, **options)
    decided = {j.text for j in judgements if j.verdict in (HOLDS, FAILS)}
    assert {j.text for j in judgements} - decided == {
        "Temperature does not affect speed.",
        "The time of day does not affect speed.",
        "Rijndael uses the least CPU.",
    }
    assert len(decided) == 39
