import dataclasses
import math

import numpy as np
import pytest
from scipy import stats

from cryptobench.analysis import check, history
from cryptobench.sensors.modules import parse_modules
from tests.analysis.nights import simulate
from tests.stored import GCM, add_run, phone


@pytest.mark.parametrize("flagged", [True, False])
@pytest.mark.slow
def test_under_one_false_alert_a_month_and_most_regressions_caught(flagged):
    """Six weeks, to be quick. `make bench` simulates a year."""
    tally = simulate(1, 42, flagged=flagged)
    assert 30 * tally.false_alerts / tally.nights < 1
    assert tally.caught / tally.regressions >= 0.9


def night(store, day, ns_per_op, *, build="build/1", **facts):
    data = add_run(
        store, {phone(fingerprint=build): {GCM: ns_per_op}}, at=f"2026-01-{day:02}T03:00:00+00:00", **facts
    )
    screening = check.screen(store.history(data.run.id), data.run.id)
    findings = check.confirm(screening, dict.fromkeys(screening.suspects, ns_per_op))
    for step in findings.steps:
        store.write.step(step.result_id, step.ratio, step.cause)
    return findings


def test_a_step_is_named_reported_once_and_becomes_the_baseline(store):
    early = [night(store, day, 1000 + day % 3) for day in range(1, 8)]
    assert [each.screening.too_little_history for each in early] == [1, 1, 1, 1, 1, 0, 0]
    (step,) = night(store, 8, 1200, build="build/2").steps
    assert (step.regression, step.cause) == (True, "a system update (build/1 to build/2)")
    assert step.ratio == pytest.approx(1.2, rel=0.01)
    after = night(store, 9, 1201, build="build/2")
    assert (after.steps, after.screening.judged) == ([], 1)
    (step,) = night(store, 10, 900, build="build/2", version="2.0").steps
    assert (step.regression, step.cause) == (False, "a library update (1.0 to 2.0)")


def test_quick_runs_are_no_history_for_others(store):
    for day in range(1, 8):
        night(store, day, 5000, mode="quick")
    assert night(store, 8, 1000).screening.too_little_history == 1


def test_trend_and_time_of_day_agree_with_scipy(store):
    random, times = np.random.default_rng(4), {}
    for day in range(1, 10):
        for hour, factor in ((8, 1.0), (15, 1.3), (23, 1.0)):
            times[day + hour / 24] = value = 1000 * factor * math.exp(0.05 * day + random.normal(0, 0.01))
            data = add_run(store, {phone(): {GCM: value}}, at=f"2026-01-{day:02}T{hour:02}:00:00+02:00")
    past, logs = store.history(data.run.id), np.log(list(times.values()))
    (trend,), (parts,) = history.trends(past).itertuples(), history.times_of_day(past).itertuples()
    line = stats.linregress(list(times), logs)
    assert (trend.ratio, trend.p) == pytest.approx((math.exp(line.slope * trend.days), line.pvalue))
    assert parts.p == pytest.approx(stats.f_oneway(logs[0::3], logs[1::3], logs[2::3]).pvalue)
    assert parts.afternoon / parts.morning == pytest.approx(1.3, rel=0.02)
    assert trend.significant and parts.significant


def test_an_update_of_conscrypts_module_is_named_though_the_build_stays(store):
    cell = dataclasses.replace(GCM, library="platform")
    for day in range(1, 9):
        figure, version = (1200, "341500000") if day == 8 else (1000 + day % 3, "340090000")
        data = add_run(store, {phone(): {cell: figure}}, at=f"2026-01-{day:02}T03:00:00+00:00")
        listing = f"package:com.google.android.conscrypt versionCode:{version}\n"
        store.write.modules(data.run.id, phone().device_id, parse_modules(listing))
        store.database.update("libraries", {"runtime": "ART 2.1.0, JIT"}, run=data.run.id)
    screening = check.screen(store.history(data.run.id), data.run.id)
    (step,) = check.confirm(screening, dict.fromkeys(screening.suspects, 1200)).steps
    assert step.cause == "an update of the Conscrypt module (340090000 to 341500000)"
