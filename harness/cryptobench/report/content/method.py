"""The method in a few sentences, each of which the run's own records bear out."""

import json
import math
import statistics
from collections.abc import Iterable, Iterator

from cryptobench.analysis.comparison.outcome import RIVALS
from cryptobench.analysis.estimate import CONFIDENCE
from cryptobench.analysis.grouping import distinct
from cryptobench.proof.check_function import OWN_INVERSE, OWN_OTHER_PROCESS
from cryptobench.proof.check_key_store import OWN_OUTPUTS
from cryptobench.report import numbers
from cryptobench.report.content.context import Context
from cryptobench.study.method import CLAIM_LOOKS, CLAIM_ROUNDS, DEFAULT_PRECISION, Method
from cryptobench.study.presentation import Presentation
from cryptobench.study.work import varies
from cryptobench.text import counted


def method_paragraphs(context: Context) -> list[str]:
    methods = [Method.from_stored(json.loads(text)) for text in context.data.table["method"].unique()]
    paragraphs = (
        [*_scope(context), *_timing(context, methods), *_proof(context)],
        [*_runtime_and_counters(context), *_conditions(context, methods)],
    )
    return [text for sentences in paragraphs if (text := " ".join(sentences))]


def _span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    least, most = ordered[0], ordered[-1]
    return numbers.tick(least) if least == most else f"{numbers.tick(least)} to {numbers.tick(most)}"


def _scope(context: Context) -> Iterator[str]:
    run, results = context.data.run, context.results
    devices = [f"{d.name}, {d.system}" if d.system else d.name for d in context.devices]
    cells = counted(len({(r.study, r.benchmark, r.cell) for r in results}), "cell")
    yield (
        f"On {run.started_at[:10]}, cryptobench {run.tool_version} ran {cells} on "
        f"{counted(len(devices), 'device')}" + (f" ({'; '.join(devices)})." if devices else ".")
    )
    yield f"Of the {counted(len(results), 'result')}, {sum(r.ok for r in results):,} gave a figure."


def _timing(context: Context, methods: list[Method]) -> Iterator[str]:
    measured, mode = [result for result in context.results if result.ok], context.data.run.mode
    if not measured:
        return
    if mode == "quick":
        yield "This was a quick run: each figure is one short sample from one process, and has no interval."
        return
    yield "Each value comes from a fresh process, which timed the operation on the device itself."
    if shared := _studies_that_share(context):
        yield (
            f"The exception is {numbers.listed(shared)}: in each round, one warm Java process served all "
            "the sizes and keys of a code path. No first call's time or peak of memory was taken from those."
        )
    if any(method.cold for method in methods):
        yield (
            "A first call is timed in a fresh process that starts from idle and is not pinned, with the "
            "library's loading. Its figure is the median of those processes."
        )
    if any(not (method.repeats or method.windows or method.cold) for method in methods):
        yield "A process warms up, and its value is then the median of its samples."
    processes = _span(result.processes or 1 for result in measured)
    yield f"A figure is the geometric mean of its processes' values ({processes} per cell)."
    if repeats := [method.repeats for method in methods if method.repeats]:
        yield f"Where a study fixes a count, a value is the mean of so many operations ({_span(repeats)})."
    if pauses := [method.pause_s for method in methods if method.pause_s]:
        yield f"A study's pause of {_span(pauses)} s was kept."
    if widths := [width for result in measured if (width := result.time.half_width) is not None]:
        yield f"A figure's {CONFIDENCE:.0%} interval is Student's t on the logarithms of the values."
        yield from _turns(context)
        if any(varies(result) for result in measured):
            yield "Where a call's time varies by design, the figure is the plain mean of calls timed singly."
        stopping = [method for method in methods if not method.repeats and not method.windows]
        if adaptive := [method for method in stopping if method.until == "precise"]:
            precision = _span(100 * (method.precision or DEFAULT_PRECISION) for method in adaptive)
            limit = f"the cell had been measured for {_span(method.max_time_s for method in adaptive)} s"
            if "--budget" in context.data.run.command:
                limit = "the run's budget was spent"
            yield f"Processes were added until the interval was within ±{precision}% or {limit}."
        if counts := [method.processes for method in stopping if method.processes]:
            yield f"Where a study limits a cell's processes, it got up to {_span(counts)}."
            if Presentation.from_json(context.data.run.presentation).claims:
                yield (
                    f"Cells that left a claim open then got {CLAIM_ROUNDS} more rounds, up to "
                    f"{CLAIM_LOOKS} times."
                )
        reach = math.exp(statistics.median(widths))
        yield f"The median interval of a time is {numbers.margin(1, 1 / reach, reach)}."
    if alone := len(measured) - len(widths):
        yield f"One process, and so no interval, stands behind {counted(alone, 'figure')}."
    if redone := int((context.data.processes["state"] == "discarded").sum()):
        yield f"Disturbed and discarded: {counted(redone, 'process', 'processes')}."


def _studies_that_share(context: Context) -> list[str]:
    table = context.data.table
    methods = {text: Method.from_stored(json.loads(text)) for text in table["method"].unique()}
    sharing = [text for text, it in methods.items() if it.share_processes and not (it.repeats or it.windows)]
    return distinct(table.loc[table["method"].isin(sharing), "study"])


def _turns(context: Context) -> Iterator[str]:
    processes = context.data.processes
    if sets := processes.loc[processes["state"] == "verified", "set_id"].nunique():
        yield (
            "Cells that do the same work took turns of a few milliseconds on one core, in "
            f"{counted(sets, 'set')} of processes. Their ratios in those turns put their figures on one "
            "scale. A ratio's interval comes from the rounds in which both took turns: it is Yuen's for a "
            "trimmed mean, at a nominal 97.5%, to allow for stopping when it is narrow. A rival is slower if "
            "that interval lies above 1, and the same if it lies within "
            f"{RIVALS.share:.0%} of 1."
        )


def _runtime_and_counters(context: Context) -> Iterator[str]:
    measured = [result for result in context.results if result.ok]
    for threshold in distinct(result.jit_thresholds for result in measured if result.jit_thresholds):
        count = counted(sum(result.jit_thresholds == threshold for result in measured), "result")
        how = (
            "kept the phone's own thresholds"
            if threshold == "stock"
            else f"had a threshold of {threshold} calls"
        )
        yield f"For {count}, ART's JIT {how}."
    if any(result.cycles_per_op for result in measured):
        yield "Cycles and instructions are the kernel's counts for the measuring thread, outside the kernel."
    if reasons := distinct(result.counters_reason for result in measured if result.counters_reason):
        yield f"Where cycles are empty: {'; '.join(reasons).replace('`', '')}."


def _proof(context: Context) -> Iterator[str]:
    results = context.data.table
    if (results["status"] == "ok").any():
        references = results.loc[results["status"] == "ok", "reference"]
        is_own = references == OWN_OUTPUTS
        is_function = references.isin((OWN_INVERSE, OWN_OTHER_PROCESS))
        names = distinct(references[~(is_own | is_function)].dropna())
        named = f" ({numbers.listed(names, 8)})" if names else ""
        if own := int(is_own.sum()):
            were = f"{counted(own, 'result was', 'results were')} checked only against {OWN_OUTPUTS}"
            yield f"Keystore lets no new secret key be read, so {were}."
        if functions := int(is_function.sum()):
            were = counted(functions, "result of a user's function was", "results of users' functions were")
            yield f"{were} checked only against the same library, by an inverse or in a separate process."
        if not (is_own | is_function).all():
            every = "every other" if own or functions else "every"
            yield f"What {every} timed loop wrote was checked against an independent implementation{named}."


def _conditions(context: Context, methods: list[Method]) -> Iterator[str]:
    results = context.data.table
    if context.loads:
        windows = _span(len(load.windows) for load in context.loads.values())
        lengths = [method.window_s for method in methods if method.windows]
        yield f"Sustained runs had {windows} windows" + (f" of {_span(lengths)} s." if lengths else ".")
    temperatures = [round(c) for column in ("cpu_start_c", "cpu_end_c") for c in results[column].dropna()]
    if temperatures:
        sources = numbers.listed(distinct(results["temperature_source"].dropna()))
        yield f"CPU temperatures were {_span(temperatures)} °C" + (
            f" (source: {sources})." if sources else "."
        )
    if skin := [round(celsius) for celsius in results["skin_start_c"].dropna()]:
        yield f"Skin temperatures were {_span(skin)} °C."
    on_phones = any(device.kind != "workstation" for device in context.devices)
    if on_phones and (temperatures or skin) and context.data.run.mode != "quick":
        if any(method.cool_to_c == "auto" for method in methods):
            yield "Before a process, a phone was given time to cool to near its own temperature at rest."
        if limits := [method.cool_to_c for method in methods if isinstance(method.cool_to_c, int | float)]:
            yield f"Before a process, a phone was given time to cool to {_span(limits)} °C."
    sources = numbers.listed(
        distinct(a.source_name for own in context.energy.values() for a in own if a.cost[0])
    )
    if sources:
        yield f"Energy was taken in a pass of its own, from: {sources}."
