"""How quick each runtime is, in round figures. They set warm-ups, deadlines and forecasts, never a result."""

from dataclasses import dataclass, replace

from cryptobench.study.libraries import Library

_MS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Pace:
    warmup_min_ns: int
    warmup_allowed_ns: int
    """However short `max_time` is, a warm-up may take this long."""
    energy_warmup_min_ns: int
    energy_warmup_max_ns: int
    start_s: float
    """On a mid-range phone, as is `bytes_per_s`."""
    bytes_per_s: float
    call_s: float = 0.0
    """What an operation costs at the least."""
    worst_slowdown: int
    """Against native code, under an interpreter."""
    idle_bytes: int
    """The memory of a process that holds no message."""


_NATIVE = Pace(
    warmup_min_ns=50 * _MS,
    warmup_allowed_ns=50 * _MS,
    energy_warmup_min_ns=100 * _MS,
    energy_warmup_max_ns=500 * _MS,
    start_s=0.05,
    bytes_per_s=300e6,
    worst_slowdown=1,
    idle_bytes=10 << 20,
)
_ART = Pace(
    warmup_min_ns=250 * _MS,
    warmup_allowed_ns=4000 * _MS,
    energy_warmup_min_ns=1000 * _MS,
    energy_warmup_max_ns=5000 * _MS,
    start_s=0.8,
    bytes_per_s=30e6,
    worst_slowdown=20,
    idle_bytes=120 << 20,
)
_JVM = replace(_ART, warmup_min_ns=300 * _MS, warmup_allowed_ns=1000 * _MS, start_s=0.4, bytes_per_s=100e6)
# StrongBox takes up to 26 s for 1 MiB.
_KEYSTORE = replace(_ART, start_s=1.5, bytes_per_s=1e6, call_s=0.05, worst_slowdown=60)


def pace_of(library: Library, *, on_workstation: bool) -> Pace:
    if library.runtime == "native":
        return _NATIVE
    if on_workstation:
        return _JVM
    return _KEYSTORE if library.runtime == "keystore" else _ART
