"""The power rails in a Perfetto trace."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cryptobench.sensors.rails import Count
from cryptobench.sensors.unavailable import Unavailable

if TYPE_CHECKING:
    from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import TracePacket

_MONOTONIC, _BOOTTIME = 3, 6
_MS = 1_000_000
_MOST_SLEEP_NS = 50 * _MS
_MOST_STALE_NS = 5000 * _MS


@dataclass(frozen=True)
class RailTrace:
    counts: Mapping[str, Sequence[Count]]
    """By rail, in order of time, on the boot clock."""
    boot_offset_ns: int | Unavailable
    """How far the boot clock is ahead of the monotonic clock, which the payloads use."""


def trace_config(poll_ms: int, duration_s: float) -> str:
    """A buffer that discards keeps the first packet, which alone names the rails."""
    return (
        "buffers { size_kb: 16384 fill_policy: DISCARD } "
        'data_sources { config { name: "android.power" '
        f"android_power_config {{ battery_poll_ms: {poll_ms} collect_power_rails: true }} }} }} "
        f"duration_ms: {round(duration_s * 1000)}"
    )


def parse_trace(content: bytes) -> RailTrace | Unavailable:
    """Packets may come in any order."""
    # These take a tenth of a second to import.
    from google.protobuf.message import DecodeError
    from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace

    try:
        packets = Trace.FromString(content).packet
    except DecodeError:
        return Unavailable("the trace is cut off or damaged")
    names = _names(packets)
    if isinstance(names, Unavailable):
        return names
    offsets = _clock_offsets(packets)

    counts: dict[str, list[Count]] = {}
    for packet in packets:
        clock = packet.timestamp_clock_id or _BOOTTIME
        packet_ns = None
        if packet.HasField("timestamp") and clock in offsets:
            packet_ns = packet.timestamp + offsets[clock][0]
        for data in packet.power_rails.energy_data:
            at_ns = data.timestamp_ms * _MS if data.HasField("timestamp_ms") else packet_ns
            if data.index not in names:
                return Unavailable(f"the trace has counts of rail {data.index}, and not its name")
            if at_ns is None:
                return Unavailable("the trace has counts whose time cannot be told")
            if packet_ns is not None and abs(packet_ns - at_ns) > _MOST_STALE_NS:
                return Unavailable("the rails' own times are not on the trace's clock")
            counts.setdefault(names[data.index], []).append(Count(at_ns, data.energy))
    if not counts:
        return Unavailable("Perfetto shows no power rails")
    return RailTrace({name: sorted(own) for name, own in counts.items()}, _boot_offset_ns(offsets))


def _names(packets: Sequence["TracePacket"]) -> dict[int, str] | Unavailable:
    names: dict[int, str] = {}
    for packet in packets:
        for rail in packet.power_rails.rail_descriptor:
            if names.setdefault(rail.index, rail.rail_name) != rail.rail_name:
                return Unavailable(f"the trace gives rail {rail.index} two names")
    uses = Counter(names.values())
    return {index: f"{name}" if uses[name] == 1 else f"{name} #{index}" for index, name in names.items()}


def _clock_offsets(packets: Sequence["TracePacket"]) -> dict[int, list[int]]:
    """For each clock, what each snapshot adds to it to give the boot clock."""
    offsets = {_BOOTTIME: [0]}
    for packet in packets:
        clocks = {
            clock.clock_id: clock.timestamp
            for clock in packet.clock_snapshot.clocks
            if not clock.is_incremental and clock.unit_multiplier_ns <= 1
        }
        if _BOOTTIME in clocks:
            for clock_id, at_ns in clocks.items():
                offsets.setdefault(clock_id, []).append(clocks[_BOOTTIME] - at_ns)
    return {clock_id: sorted(own) for clock_id, own in offsets.items()}


def _boot_offset_ns(offsets: Mapping[int, Sequence[int]]) -> int | Unavailable:
    if _MONOTONIC not in offsets:
        return Unavailable("the trace does not tie its clock to the payload's")
    least, most = offsets[_MONOTONIC][0], offsets[_MONOTONIC][-1]
    return Unavailable("the phone slept during the trace") if most - least > _MOST_SLEEP_NS else least
