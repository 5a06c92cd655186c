"""A target's payload, run and verified the way that a real run does it."""

import functools
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.cache import cached
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.proof.verify import Verifier
from tests import needs
from tests.conformance.targets import CORTEX_A53

DEADLINE_S = 300
EVERY_SLOT = Timing(batch_ops=3, samples=2)
"""Comes round to a slot again, so that state left over from an earlier message shows."""
ONCE = Timing(long_ns=1)
VERIFIER = Verifier(seed=1)


class Emulated(Workstation):
    """The workstation with another CPU."""

    def __init__(self, platform):
        super().__init__()
        needs.tool(platform.emulator[0])
        self._abi = platform.abi
        self._prefix = [*platform.emulator, *([_hide_hwcap()] if platform == CORTEX_A53 else [])]

    @property
    def info(self):
        return replace(super().info, abis=(self._abi,))

    def command(self, argv):
        is_native = len(argv) == 1
        return [*self._prefix, *argv] if is_native else list(argv)

    def start(self, argv, env):
        return super().start(self.command(argv), env)


class Bench:
    """One device, which remembers how it started the last payload."""

    def __init__(self, device):
        self.device = device
        self.launcher = Launcher(self)
        self.last_start = None

    def __getattr__(self, name):
        return getattr(self.device, name)

    def start(self, argv, env):
        # The optimising compiler is two fifths of the CPU time of such a short JVM.
        env = {**env, "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}
        self.last_start = argv, env
        return self.device.start(argv, env)

    def witness(self, fields):
        return self.launcher.run(fields["library"], fields, DEADLINE_S)


class Payload:
    def __init__(self, target, bench):
        self.target = target
        self.bench = bench
        self.device = bench.device
        try:
            bench.launcher.artifact(target.library)
        except MissingToolError as error:
            pytest.skip(str(error))

    def run(self, fields, on_event=None):
        return self.bench.launcher.run(self.target.library, fields, DEADLINE_S, on_event)

    def job(self, cell, timing=EVERY_SLOT, **extra):
        cell = replace(cell, library=self.target.library)
        return {**cell_fields(cell), **VERIFIER.inputs(cell).fields, **asdict(timing), **extra}

    def verdict(self, cell, transcript):
        return VERIFIER.verify(replace(cell, library=self.target.library), transcript, self.bench.witness)

    def measure(self, cell, timing=EVERY_SLOT, on_event=None, **extra):
        """The transcript of a process that must be verified."""
        transcript = self.run(self.job(cell, timing, **extra), on_event)
        verdict = self.verdict(cell, transcript)
        assert verdict.status == "ok", f"{cell}: {verdict.reason}"
        return transcript

    @functools.cached_property
    def start_arguments(self):
        """What `device.start` takes, for tests that talk to the payload themselves."""
        self.run({})
        return self.bench.last_start

    @property
    def local_command(self):
        argv, _ = self.start_arguments
        return self.device.command(argv) if isinstance(self.device, Emulated) else list(argv)


def _hide_hwcap():
    source = Path(__file__).with_name("hide_hwcap.c")
    flags = [
        "-target",
        "aarch64-linux-musl",
        "-mcpu=generic",
        "-O2",
        "-static",
        "-Wall",
        "-Wextra",
        "-Werror",
    ]

    def build(folder):
        subprocess.run(
            [sys.executable, "-m", "ziglang", "cc", *flags, source, "-o", folder / "loader"], check=True
        )

    return str(cached("hide-hwcap", [source, *flags], build, lambda _: None) / "loader")
