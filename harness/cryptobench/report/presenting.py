"""A stored run under another config's tables, claims and names. The store is not changed."""

from collections import Counter
from dataclasses import replace

from cryptobench.errors import UsageError
from cryptobench.report.numbers import listed
from cryptobench.store.run_data import RunData, records
from cryptobench.study.study import Study


def presented_as(data: RunData, study: Study) -> RunData:
    measured = sorted({result.study for result in data.results})
    planned = sorted({planned.study for planned in study.cells})
    if set(measured).isdisjoint(planned):
        raise UsageError(
            f"Run {data.run.id} measured {listed(measured)}, and this config is {listed(planned)}. "
            "Give it the same `name`, or name another run."
        )

    devices = records(data.devices)
    names = [
        study.names.get(it["serial"]) or study.names.get(it["device_id"]) or it["name"] for it in devices
    ]
    uses = Counter(names)
    distinct_names = [
        name if uses[name] == 1 else f"{name} ({device['device_id']})"
        for name, device in zip(names, devices, strict=True)
    ]
    return replace(
        data,
        run=replace(data.run, presentation=study.presentation),
        devices=data.devices.assign(name=distinct_names),
    )
