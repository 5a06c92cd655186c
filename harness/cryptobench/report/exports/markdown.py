"""A Markdown table of the results."""

import re
from typing import TextIO

from cryptobench.analysis.rows import time_of
from cryptobench.report import numbers
from cryptobench.store.run_data import RunData
from cryptobench.study.flags import flags_text
from cryptobench.text import printable

_HEADER = ("device", "benchmark", "cell", "provider", "time", "95% interval", "throughput", "notes")


def results_table(data: RunData, out: TextIO) -> None:
    out.write(f"# {escaped(data.run.name)}\n\nRun {data.run.id}\n\n")
    out.write(f"| {' | '.join(_HEADER)} |\n|---|---|---|---|--:|--:|--:|---|\n")
    for result in data.results:
        device = result.device_name + ("" if result.kind == "phone" else f" ({result.kind})")
        figures = ["", "", "", f"{result.status}: {result.reason}"]
        if result.status == "ok":
            rate = result.bytes_per_s
            figures = [
                numbers.duration(time_of(result).value),
                numbers.margin(
                    time_of(result).value,
                    result.ns_per_op_low,
                    result.ns_per_op_high,
                ),
                f"{numbers.quantity(rate, numbers.BYTE_UNITS)}/s" if rate else "",
                flags_text(result.flags),
            ]
        fields = (
            device,
            result.benchmark,
            str(result.cell),
            result.provider or "",
            *figures,
        )
        out.write(f"| {' | '.join(map(escaped, fields))} |\n")


def escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|#$~])", r"\\\1", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
