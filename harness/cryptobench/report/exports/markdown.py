"""A Markdown table of the results."""

import re
from typing import TextIO

from cryptobench.analysis.rows import cell_of, none_if_missing
from cryptobench.report import numbers
from cryptobench.store.run_data import RunData
from cryptobench.text import printable

_HEADER = ("device", "benchmark", "cell", "provider", "time", "95% interval", "throughput", "notes")


def results_table(data: RunData, out: TextIO) -> None:
    out.write(f"# {_escaped(data.run.name)}\n\nRun {data.run.id}\n\n")
    out.write(f"| {' | '.join(_HEADER)} |\n|---|---|---|---|--:|--:|--:|---|\n")
    for row in data.results.to_dict("records"):
        device = row["device_name"] + ("" if row["kind"] == "phone" else f" ({row['kind']})")
        figures = ["", "", "", f"{row['status']}: {row['reason']}"]
        if row["status"] == "ok":
            rate = none_if_missing(row["bytes_per_s"])
            figures = [
                numbers.duration(row["ns_per_op"]),
                numbers.margin(
                    row["ns_per_op"],
                    none_if_missing(row["ns_per_op_low"]),
                    none_if_missing(row["ns_per_op_high"]),
                ),
                f"{numbers.quantity(rate, numbers.BYTE_UNITS)}/s" if rate else "",
                row["flags"],
            ]
        fields = (
            device,
            row["benchmark"],
            str(cell_of(row)),
            none_if_missing(row["provider"]) or "",
            *figures,
        )
        out.write(f"| {' | '.join(map(_escaped, fields))} |\n")


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|#$~])", r"\\\1", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
