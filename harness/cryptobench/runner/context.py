"""What the devices of a run have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cryptobench.devices.device import Device
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.launch import Launcher
from cryptobench.proof.verify import Verifier
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.store.records import Run
from cryptobench.store.store import Store
from cryptobench.study.method import Controls
from cryptobench.study.power import PhonePower

MakeLauncher = Callable[[Device, BuildProgress], Launcher]


@dataclass(frozen=True, kw_only=True)
class RunContext:
    run: Run
    options: RunOptions
    controls: Controls
    power: Mapping[str, PhonePower]
    store: Store
    verifier: Verifier
    listener: Listener
    clock: Clock
    make_launcher: MakeLauncher
