"""A stored run whose figures a test chooses."""

from pathlib import Path

from cryptobench.analysis.estimate import Estimate
from cryptobench.devices.device import DeviceInfo
from cryptobench.payload.protocol import Sample
from cryptobench.store.records import Energy, Process, Run, Summary
from cryptobench.store.store import Store

SPREAD = (0.99, 1.0, 1 / 0.99)


def analyse(
    analysis,
    study,
    time_ns,
    *,
    spread=SPREAD,
    abis=("arm64-v8a",),
    mah_per_op=None,
    windows=None,
    allocated=None,
):
    """`time_ns(cell)` gives a cell's time, or a status. `windows` is a sustained run's (rate, °C) pairs."""
    with Store.open(Path("results"), create=True) as store:
        with store.write.together():
            run = Run(
                id="run", name=study.name, started_at="2026-01-01T00:00:00+00:00", mode="default", seed=1,
                command="", config_digest="", config_sources="{}", presentation=study.presentation,
                tool_version="0",
            )  # fmt: skip
            run = store.write.run(run)
            for abi in abis:
                info = DeviceInfo(serial=abi, device_id=abi, kind="phone", model="Phone", fingerprint="f")
                store.write.device(run.id, info, abi)
                store.write.hardware(run.id, abi, abi=abi, cpu=None)
                for result_id, planned in zip(
                    store.write.pending(run.id, abi, study.cells), study.cells, strict=True
                ):
                    _result(
                        store.write,
                        result_id,
                        time_ns(planned.cell),
                        spread,
                        allocated and allocated(planned.cell),
                    )
                    if mah_per_op:
                        _energy(store.write, result_id, mah_per_op(planned.cell), spread)
                    if windows:
                        _sustained(store.write, result_id, windows)
        return analysis(store.load(run.id))


def _result(write, result_id, ns, spread, allocated):
    if isinstance(ns, str):
        write.result(result_id, Summary(status=ns, reason="the reason"))
        return

    def figures(value):
        return {
            "ns_per_op": value,
            "cpu_ns_per_op": value / 2,
            "cpu_percent": 50,
            "allocated_bytes_per_op": value / ns * (ns if allocated is None else allocated),
            "first_op_ns": 3 * value,
            "peak_rss_bytes": round(1000 * value),
        }

    for factor in spread:
        write.process_ended(
            write.process_started(result_id, "timing"), Process(state="verified", **figures(ns * factor))
        )
    estimate = Estimate.of([ns * factor for factor in spread])
    interval = {"ns_per_op_low": estimate.low, "ns_per_op_high": estimate.high, "log_sd": estimate.log_sd}
    write.result(
        result_id, Summary(status="ok", provider="P", processes=len(spread), **figures(ns), **interval)
    )


def _energy(write, result_id, mah_per_op, spread):
    for factor in spread:
        process_id = write.process_started(result_id, "energy")
        write.process_ended(process_id, Process(state="verified"))
        write.energy(
            process_id,
            Energy(source="batterystats", ops=10, window_s=20, charge_mah=10 * mah_per_op * factor),
        )


def _sustained(write, result_id, windows):
    process_id = write.process_started(result_id, "sustained")
    for n, (rate, cpu_c) in enumerate(windows):
        sample = Sample(
            phase="measure",
            start_ns=n * 10**9,
            ops=rate,
            wall_ns=10**9,
            cpu_ns=None,
            checksum=0,
            allocated_bytes=None,
        )
        write.sample(process_id, n, sample)
        write.readings(process_id, [(n * 10**9 + 5, "cpu_c", cpu_c)])
    write.process_ended(process_id, Process(state="verified"))
