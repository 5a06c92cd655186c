"""The order of a report: the answers, each study with its benchmarks, and the appendix."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import pandas as pd

from cryptobench.analysis.grouping import distinct, grouped
from cryptobench.analysis.recommend import recommend
from cryptobench.report import numbers
from cryptobench.report.content.acceleration import gains
from cryptobench.report.content.alerts import alerts_of
from cryptobench.report.content.answers import answers_of
from cryptobench.report.content.appendix import appendix
from cryptobench.report.content.boxes import boxes
from cryptobench.report.content.brief import brief_of
from cryptobench.report.content.cautions import energy_cautions, run_cautions
from cryptobench.report.content.context import Context, context_of
from cryptobench.report.content.curves import curves
from cryptobench.report.content.energy import energy
from cryptobench.report.content.heat_maps import heat_maps
from cryptobench.report.content.history import Past, confirmed_steps, over_runs, past_of
from cryptobench.report.content.listings import all_results, printed_results
from cryptobench.report.content.papers import Papers, papers_of
from cryptobench.report.content.rankings import rankings
from cryptobench.report.content.results import ReportedResult
from cryptobench.report.content.sustained import over_time
from cryptobench.report.document import Block, Document, Gallery, Section
from cryptobench.report.lab.events import Event
from cryptobench.store.run_data import RunData
from cryptobench.text import counted

MOST_OPEN_BENCHMARKS = 6
MOST_OPEN_RESULTS = 14


def document_of(data: RunData, history: pd.DataFrame, events: Sequence[Event] = ()) -> Document:
    context, run = context_of(data), data.run
    past, papers = past_of(history, run.id), papers_of(context, history)
    crowded = len({(result.study, result.benchmark) for result in context.results}) > MOST_OPEN_BENCHMARKS
    by_study = grouped(context.results, lambda result: result.study)
    studies = [
        _study(context, name, by_study.get(name, []), own, past, folded=crowded)
        for name, own in papers.items()
    ]
    recommendations = recommend(data, rivalry=context.rivalry)
    tests_claims = all(own.result for own in papers.values())
    answers, for_all_devices = answers_of(context, recommendations, tests_claims=tests_claims)
    steps = confirmed_steps(data.steps, context.by_id)
    changes = [Section("Confirmed changes", steps)] if steps else []
    # A bundle has the steps, but not the alerts that tell of them.
    alerts, regressions = alerts_of(events), 0 if events else int((data.steps["ratio"] > 1).sum())
    devices = counted(len(context.devices), "device")
    facts = [
        f"Run {run.id}",
        f"{datetime.fromisoformat(run.started_at):%Y-%m-%d %H:%M}",
        f"{counted(len(context.results), 'result')} on {devices}",
        "each study's own counts and pauses" if run.mode == "as-published" else "",
    ]
    return Document(
        title=f"cryptobench: {run.name}",
        run=run.id,
        subtitle=" · ".join(filter(None, facts)),
        cautions=[
            *(it.tag for it in alerts),
            *run_cautions(run, context.results, regressions=regressions),
            *energy_cautions(data),
        ],
        alerts=alerts,
        verdicts=[own.result for own in papers.values() if own.result],
        brief=brief_of(context, recommendations),
        answers=answers,
        for_all_devices=for_all_devices,
        sections=[*changes, *studies, *appendix(context)],
        config_files=json.loads(run.config_sources),
    )


def _study(
    context: Context,
    name: str,
    results: Sequence[ReportedResult],
    papers: Papers,
    past: Past,
    *,
    folded: bool,
) -> Section:
    benchmarks = [
        _benchmark(context, own, past, folded=folded, printed=not papers.tabulates(own))
        for own in grouped(results, lambda result: result.benchmark).values()
    ]
    across = _with_content([rankings(results, context.rivalry, across_benchmarks=True)])
    if papers.result and across:  # A study that has claims opens with them.
        across, benchmarks = [], [Section("All benchmarks", across, folded=folded), *benchmarks]
    return Section(name, across, [*papers.sections, *benchmarks], summary=papers.citation)


def _benchmark(
    context: Context, results: Sequence[ReportedResult], past: Past, *, folded: bool, printed: bool
) -> Section:
    blocks = _with_content(
        [
            curves(results),
            rankings(results, context.rivalry),
            heat_maps(results),
            boxes(results, context.times_ns),
            *gains(results, context.accelerated, context.rivalry),
            *energy(results, context.energy),
            *over_time(results, context.loads),
            *over_runs(results, past),
        ]
    )
    blocks.append(
        all_results(results, past.again_ns, folded=bool(blocks) and len(results) > MOST_OPEN_RESULTS)
    )
    blocks += printed_results(results) if printed else []
    statuses = Counter("verified" if result.status == "ok" else result.status for result in results)
    algorithms = numbers.listed(distinct(result.cell.algorithm for result in results), 4)
    summary = f"{algorithms}: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}"
    return Section(results[0].benchmark, blocks, summary=summary, folded=folded)


def _with_content(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if not isinstance(block, Gallery) or block.views]
