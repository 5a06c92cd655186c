"""A lab of two phones and 40 nights. The times are INVENTED, and the real check judges each night."""

import math
import random
from datetime import date, timedelta
from unittest import mock

from cryptobench.report.write import write_lab_page, write_run_report
from cryptobench.runner import attendance, recheck
from cryptobench.runner.task import Task
from cryptobench.store.records import Process, Summary
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method
from cryptobench.study.study import PlannedCell
from tests.stored import add_run, cell, phone, timed, verified

NEW, OLD = phone(device_id="Pixel 9"), phone(2, device_id="Moto G")
CHACHA = {"algorithm": "ChaCha20-Poly1305", "mode": None, "padding": None, "key_bits": 256}
NS_PER_BYTE = {"boringssl": 5, "openssl": 6, "libsodium": 9}
CELLS = [
    cell(library=library, size_bytes=size, **algorithm)
    for library in NS_PER_BYTE
    for algorithm in ({}, CHACHA)
    for size in (1024, 16384)
]
REGRESSING, VANISHING = cell(), cell(library="libsodium", size_bytes=1024)
REGRESSED, HALF_MENDED, MENDED, DISTURBED, ABSENT, LOST = 12, 16, 20, 25, range(29, 32), 39


def day(night):
    """Also the id of that night's run."""
    return str(date(2026, 1, 1) + timedelta(night))


def true_ns(night, device, each):
    ns = each.size_bytes * NS_PER_BYTE[each.library] * (3 if device is OLD else 1)
    if device is NEW and each == REGRESSING and REGRESSED <= night < MENDED:
        return ns * (60 if night < HALF_MENDED else 1.5)
    return ns * (2.4 if device is OLD and night == DISTURBED else 1)


def add_night(store, night):
    chance, devices = random.Random(night), [NEW] if night in ABSENT else [NEW, OLD]

    def noisy(device, each):
        return true_ns(night, device, each) * math.exp(chance.gauss(0, 0.004))

    def flags(device):
        return frozenset([Flag.HOT] if device is OLD and night == DISTURBED else [])

    def first(device, each):
        if (night, device, each) == (LOST, NEW, VANISHING):
            return Summary(status="unsupported", reason="this CPU has no AES instructions")
        is_flagged = (night, device, each) == (REGRESSED, NEW, REGRESSING)
        return timed(noisy(device, each), flags=[Flag.PREEMPTED] if is_flagged else flags(device))

    figures = {device: {each: first(device, each) for each in CELLS} for device in devices}
    data = add_run(
        store, figures, at=f"{day(night)}T23:30:00+00:00", name="nightly", study="nightly", benchmark="aead"
    )
    level = "-O0" if REGRESSED <= night < HALF_MENDED else "-O1" if HALF_MENDED <= night < MENDED else "-O2"
    built = {"build_flags": f"zig {level}", "payload_sha256": level}
    store.database.update("libraries", built, run=data.run.id, device_id=NEW.device_id, library="boringssl")

    attendance.note_absent_phones(store, data.run, {device.device_id for device in devices})
    for device in devices:
        tasks = [
            Task(it.result_id, PlannedCell("nightly", "aead", it.cell, Method()))
            for it in data.results
            if it.device_id == device.device_id
        ]
        for task in tasks:
            if reason := figures[device][task.cell].reason:
                task.processes.append(Process(state="unsupported", reason=reason))

        def measure(tasks, device=device):
            processes = {task: verified(noisy(device, task.cell), flags=flags(device)) for task in tasks}
            for task, process in processes.items():
                store.write.process_ended(store.write.process_started(task.result_id, "recheck"), process)
            return processes

        recheck.check(store, data.run, device.device_id, device.device_id, tasks, measure)
    store.verdicts.mark_delivered([alert for alert in store.verdicts.alerts() if not alert.delivered_at])


def tell(folder, nights=range(40), reported=()):
    with Store.open(folder, create=True) as store, mock.patch("cryptobench.report.write.MAX_PDF_FIGURES", 0):
        for night in nights:
            add_night(store, night)
            if night in reported:
                write_run_report(store, day(night), folder)
        write_lab_page(store, folder)
    return folder
