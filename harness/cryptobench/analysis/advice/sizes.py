"""What each library of a run adds to an app that uses it for all that the run measured in it."""

import pandas as pd

from cryptobench.analysis.advice.options import as_shipped
from cryptobench.store.run_data import RunData, records
from cryptobench.study.app_sizes import app_bytes
from cryptobench.study.purposes import use_cases


def libraries_with_sizes(data: RunData) -> pd.DataFrame:
    """`RunData.libraries` with `app_bytes`, for each device's ABI."""
    abis = {row["device_id"]: row["abi"] for row in records(data.devices)}
    uses: dict[str, set[str]] = {}
    for result in data.results:
        # A stream could also answer for a long message, but it is there for files.
        names = [name for name, purpose in use_cases().items() if purpose.covers(result)]
        uses.setdefault(result.library, set()).update(["files"] if "files" in names else names)
    sizes = [
        app_bytes(
            as_shipped(it["library"]), it["version"], abis[it["device_id"]], uses.get(it["library"], ())
        )
        for it in records(data.libraries)
    ]
    return data.libraries.assign(app_bytes=pd.array(sizes, dtype="Int64"))
