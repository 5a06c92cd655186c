"""Verified processes on a device's big core, timed as a run's default method times them."""

import statistics
import sys
from collections.abc import Sequence

from cryptobench.devices.device import Device
from cryptobench.payload.job import Job
from cryptobench.payload.launch import Launch, Launcher
from cryptobench.payload.protocol import Transcript
from cryptobench.payload.turns import Staging
from cryptobench.proof.verify import Verifier
from cryptobench.runner.jobs import JobMaker
from cryptobench.runner.pace import pace_of
from cryptobench.runner.timings import timing_for
from cryptobench.sensors.cpu import read_cpu
from cryptobench.sensors.unavailable import discard_dump, value_or_none
from cryptobench.study.cell import Cell
from cryptobench.study.libraries import library
from cryptobench.study.method import Method

DEADLINE_S = 600


class Bench:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.launcher = Launcher(device)
        self.verifier = Verifier(seed=1)
        self.cores = value_or_none(read_cpu(device, discard_dump).candidates("big")) or ()
        self._jobs = JobMaker(device, self.launcher, self.verifier, DEADLINE_S)

    def job(self, cell: Cell, *, in_turns: bool) -> Job:
        pace = pace_of(library(cell.library), on_workstation=self.device.info.kind == "workstation")
        return self._jobs.to_measure(
            cell, timing_for(Method(), pace, quick=False, in_turns=in_turns), self.cores
        )

    def alone(self, cell: Cell) -> Transcript:
        return self.verified(cell, self._run(self.job(cell, in_turns=False)))

    def in_turns(self, rivals: Sequence[tuple[Cell, Job]]) -> list[Transcript]:
        transcripts = self.launcher.run_in_turns(
            [Launch(cell.library, job, DEADLINE_S) for cell, job in rivals], Staging(side_by_side=2)
        )
        return [self.verified(cell, it) for (cell, _), it in zip(rivals, transcripts, strict=True)]

    def verified(self, cell: Cell, transcript: Transcript) -> Transcript:
        verdict = self.verifier.verify(cell, transcript, self._run)
        if verdict.status != "ok":
            sys.exit(f"{cell} is {verdict.status}: {verdict.reason}")
        return transcript

    def _run(self, job: Job) -> Transcript:
        return self.launcher.run(job["library"], job, DEADLINE_S)


def times_ns(transcript: Transcript) -> list[float]:
    return [sample.wall_ns / sample.ops for sample in transcript.measured]


def value_ns(transcript: Transcript) -> float:
    return statistics.median(times_ns(transcript))


def gcm(library: str, size_bytes: int | None, operation: str = "encrypt") -> Cell:
    return Cell(
        library=library,
        algorithm="AES",
        mode="GCM",
        padding="NoPadding",
        key_bits=128,
        aad_bytes=0 if size_bytes else None,
        size_bytes=size_bytes,
        operation=operation,
    )
