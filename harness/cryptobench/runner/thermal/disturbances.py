"""What the payload's sampler read, and whether it shows that the samples were disturbed. All pure."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from cryptobench.payload.protocol import Done, Reading, Sample, Transcript
from cryptobench.sensors.battery import parse_supply
from cryptobench.sensors.cpuinfo import parse_khz
from cryptobench.sensors.unavailable import value_or_none
from cryptobench.sensors.zones import parse_zone
from cryptobench.study.flags import Flag

_SLEPT_NS = 50_000_000
"""The two clocks are read one after the other, so they always differ a little."""
_CAP_SHARE = 0.97
_CLOCK_SHARE = 0.9
_BUSY_SHARE = 0.95
_RAMP_NS = 300_000_000
_REST_NS = 20_000_000


class Disturbance(NamedTuple):
    flag: Flag
    detail: str


class UsualCap(NamedTuple):
    khz: float
    lowest_khz: float
    """A cap under this is throttling."""

    @classmethod
    def at(cls, khz: float) -> Self:
        return cls(khz, _CAP_SHARE * khz)


class SensorValue(NamedTuple):
    at_ns: int
    sensor: str
    value: float


def decode(
    readings: Sequence[Reading], watch: Sequence[str], sensors: Mapping[str, str]
) -> list[SensorValue]:
    """One value a sensor and round of the sampler. `sensors` says what each path measures."""
    values: list[SensorValue] = []
    this_round: dict[str, int] = {}
    last_index = -1
    for reading in readings:
        if reading.index <= last_index:
            this_round = {}
        last_index = reading.index
        path = watch[reading.index] if 0 <= reading.index < len(watch) else ""
        sensor = sensors.get(path)
        if sensor is None or (value := _value(path, sensor, reading.text)) is None:
            continue
        if sensor not in this_round:
            this_round[sensor] = len(values)
            values.append(SensorValue(reading.at_ns, sensor, value))
        elif value > (hottest := values[this_round[sensor]]).value:
            values[this_round[sensor]] = hottest._replace(value=value)
    return values


def _value(path: str, sensor: str, text: str | None) -> float | None:
    if sensor.endswith("_khz"):
        return value_or_none(parse_khz(text))
    return value_or_none(
        parse_supply({"temp": text}).temperature_c if "power_supply" in path else parse_zone(text)
    )


def clocks_of(samples: Sequence[Sample]) -> list[SensorValue]:
    """The clock as each sample ended. The sampler is too slow to see it fall within ordinary timing."""
    # Rivals warm up on any core, and another core's clock says nothing of this one's.
    cores = {it.ran_on for it in samples if it.phase != "warmup"}
    return [
        SensorValue(it.start_ns + it.wall_ns, "clock_khz", it.clock_khz)
        for it in samples
        if it.clock_khz and it.ran_on in cores
    ]


def suspended(transcript: Transcript) -> str | None:
    slept_ns = transcript.end.slept_ns if isinstance(transcript.end, Done) else None
    return f"the device slept for {slept_ns / 1e9:.2f} s" if slept_ns and slept_ns > _SLEPT_NS else None


def is_lowered(cap_khz: float | None, usual: UsualCap) -> bool:
    return cap_khz is not None and cap_khz < usual.lowest_khz


def lowered_cap(values: Sequence[SensorValue], measured: Sequence[Sample], usual: UsualCap) -> str | None:
    """Whether `scaling_max_freq` was under its usual value at any time in the samples."""
    start_ns, end_ns = _span(measured)
    caps = [value for value in values if value.sensor == "max_clock_khz"]
    # Samples that are shorter than the sampler's period are judged by the readings on either side.
    inside = [cap for cap in caps if start_ns <= cap.at_ns <= end_ns]
    before = [cap for cap in caps if cap.at_ns < start_ns]
    after = [cap for cap in caps if cap.at_ns > end_ns]
    lowest = min((cap.value for cap in inside or before[-1:] + after[:1]), default=None)
    if lowest is None or not is_lowered(lowest, usual):
        return None
    return f"the clock was capped at {lowest / 1000:.0f} MHz, down from {usual.khz / 1000:.0f} MHz"


def clock_drop(values: Sequence[SensorValue], transcript: Transcript) -> str | None:
    """Whether the clock fell, and stayed down, under full load. No governor does that by itself."""
    measured = transcript.measured
    wall_ns = sum(sample.wall_ns for sample in measured)
    cpu_ns = sum(sample.cpu_ns or 0 for sample in measured)
    start_ns, end_ns = _span(measured)
    # A governor takes a while to raise the clock again after a rest.
    warmup_ends = [it.start_ns + it.wall_ns for it in transcript.samples if it.phase in ("first", "warmup")]
    has_rested = start_ns - max(warmup_ends, default=start_ns) > _REST_NS
    loaded_from_ns = start_ns + _RAMP_NS if has_rested else start_ns
    # A thread that waits for files or for the collector lets the governor slow down.
    if cpu_ns < _BUSY_SHARE * wall_ns:
        return None
    # Warm-up is load too, so its clock counts towards the peak.
    clocks = [it for it in values if it.sensor == "clock_khz" and it.at_ns <= end_ns]
    peak = 0.0
    for earlier, later in pairwise(clocks):
        low = max(earlier.value, later.value)
        if earlier.at_ns >= loaded_from_ns and low < _CLOCK_SHARE * peak:
            return f"the clock fell from {peak / 1000:.0f} to {low / 1000:.0f} MHz under load"
        # One high reading can be a boost for a touch or a launch.
        peak = max(peak, min(earlier.value, later.value))
    return None


def _span(measured: Sequence[Sample]) -> tuple[int, int]:
    return measured[0].start_ns, measured[-1].start_ns + measured[-1].wall_ns
