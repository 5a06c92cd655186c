"""Stores with made-up figures, for tests of what reads them."""

import dataclasses
import math
from pathlib import Path

from cryptobench.analysis.summary import summarise
from cryptobench.devices.device import DeviceInfo
from cryptobench.payload.artifact import Artifact
from cryptobench.store.records import Process, Run, Summary
from cryptobench.study.cell import Cell
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell

GCM = Cell(
    library="boringssl", algorithm="AES", mode="GCM", padding="NoPadding", key_bits=128, aad_bytes=0,
    size_bytes=16384, operation="encrypt",
)  # fmt: skip


def cell(**axes):
    return dataclasses.replace(GCM, **axes)


def phone(number=1, **changes):
    fields = {
        "serial": f"usb{number}",
        "device_id": f"ID{number}",
        "model": "Model",
        "fingerprint": "build/1",
    }
    return DeviceInfo(kind="phone", **fields | changes)


def verified(ns_per_op, **fields):
    return Process(state="verified", ns_per_op=ns_per_op, **{"provider": "Provider"} | fields)


def timed(ns_per_op, spread=0.002, flags=()):
    return summarise([verified(ns_per_op * math.exp(step * spread)) for step in (-1, 0, 1)], flags)


def add_run(
    store,
    figures,
    *,
    at="2026-01-01T03:00:00+00:00",
    version="1.0",
    study="s",
    benchmark="b",
    mode="default",
    method=None,
    name="made-up",
    seed=1,
):
    """`figures` maps each device to its cells, and each cell to a time or a Result."""
    facts = dict.fromkeys(("command", "config_digest", "tool_version"), "x")
    run = Run(
        id=at[:10],
        name=name,
        started_at=at,
        mode=mode,
        seed=seed,
        config_sources="{}",
        presentation="{}",
        **facts,
    )
    run = store.write.run(run)
    artifact = Artifact(name="x", target="x86_64", files=(Path(__file__),), version=version, build_flags="")
    for info, cells in figures.items():
        store.write.device(run.id, info, info.device_id)
        ids = store.write.pending(
            run.id, info.device_id, [PlannedCell(study, benchmark, c, method or Method()) for c in cells]
        )
        for result_id, (each, figure) in zip(ids, cells.items(), strict=True):
            store.write.library(run.id, info.device_id, each.library, artifact)
            store.write.result(result_id, figure if isinstance(figure, Summary) else timed(figure))
    store.write.run_state(run.id, "complete")
    return store.load(run.id)
