"""Each claim's verdict on each device, as CSV."""

from typing import TextIO

import pandas as pd

from cryptobench.report.content.claim_words import worded_claims
from cryptobench.report.exports.tabular import write_csv
from cryptobench.store.run_data import RunData

COLUMNS = (
    "study", "device", "claim", "source", "verdict", "scope", "ratio", "ratio_low", "ratio_high", "reason",
    "published", "reading", "departures",
)  # fmt: skip


def claims_csv(data: RunData, history: pd.DataFrame, out: TextIO) -> None:
    serials = dict(zip(data.devices["device_id"], data.devices["serial"], strict=True))
    rows = []
    for worded in worded_claims(data, history):
        judged, claim, ratio = worded.judged, worded.judged.claim, worded.ratio
        rows.append(
            (
                *(judged.study, serials[judged.device_id], claim.text, claim.source, judged.verdict),
                worded.scope,
                *((ratio.value, ratio.low, ratio.high) if ratio else (None, None, None)),
                *(worded.reason, worded.published, claim.note, " ".join(claim.departures)),
            )
        )
    write_csv(pd.DataFrame(rows, columns=list(COLUMNS)), out)
