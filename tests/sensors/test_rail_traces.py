"""Perfetto's traces: its own examples, made-up ones with known answers, and damaged copies of both."""

import itertools
import random

import pytest
from google.protobuf import text_format
from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace

from cryptobench.payload.protocol import Idle
from cryptobench.runner.energy.rails import traced_energy
from cryptobench.runner.energy.window import EnergyWindow
from cryptobench.sensors.rail_trace import parse_trace
from cryptobench.sensors.rails import mean_watts
from cryptobench.sensors.unavailable import Unavailable, part_of
from tests import captures
from tests.sensors.folder_phone import SECOND, transcript

EXAMPLES = captures.CAPTURES.parent / "perfetto"
EXPECTED = {
    "power_rails": {
        "test_rail": [(3_000_000, 0), (3_000_000, 333), (5_000_000, 666)],
        "test_rail2": [(3_000_005, 999)],
    },
    "power_rails_custom_clock": {
        "test_rail": [(104_000_000, 333), (106_000_000, 666), (106_000_000, 999), (109_000_000, 0)]
    },
}
SLEPT_NS = 7000 * SECOND


def encoded(packets):
    return Trace(packet=packets).SerializeToString()


@pytest.mark.skipif(not EXAMPLES.exists(), reason=captures.ABSENT)
@pytest.mark.parametrize("name", EXPECTED)
def test_perfettos_examples_in_any_order_and_cut_anywhere(name):
    packets = text_format.Parse((EXAMPLES / f"{name}.textproto").read_text("utf-8"), Trace()).packet
    for order in itertools.permutations(packets):
        assert parse_trace(encoded(order)).counts == EXPECTED[name]
    whole = encoded(packets)
    for length in range(len(whole)):
        if not isinstance(cut := parse_trace(whole[:length]), Unavailable):
            assert all(set(counts) <= set(EXPECTED[name][rail]) for rail, counts in cut.counts.items())
    assert "does not tie its clock" in parse_trace(whole).boot_offset_ns.reason


def test_a_count_that_falls_is_refused():
    counts = parse_trace(encoded(made_up())).counts["S2M_VDD_CPUCL2"]
    counts[50] = counts[50]._replace(energy_uws=0)
    assert "jumped" in mean_watts("CPU", counts).reason


def made_up(names=("S2M_VDD_CPUCL2", "S4S_VDD2H_MEM", "VSYS_PWR_DISPLAY")):
    """10 s of rest at 0.2 W, and 20 s of load that add 1.5 W to the first rail, 0.3 W to the second."""
    trace = Trace()
    snapshot = trace.packet.add().clock_snapshot
    snapshot.clocks.add(clock_id=6, timestamp=SLEPT_NS)
    snapshot.clocks.add(clock_id=3, timestamp=0)
    descriptors = trace.packet.add().power_rails
    for index, name in enumerate(names):
        descriptors.rail_descriptor.add(index=index, rail_name=name)
    for at_ms in range(30, 32_000, 100):
        packet = trace.packet.add(timestamp=SLEPT_NS + at_ms * 10**6)
        for index, added_w in enumerate((1.5, 0.3, 0)):
            energy_uws = round(200 * at_ms + 1000 * added_w * min(max(at_ms - 10_000, 0), 20_000))
            packet.power_rails.energy_data.add(
                index=index, timestamp_ms=packet.timestamp // 10**6, energy=energy_uws
            )
    return list(trace.packet)


def account(content):
    said = transcript(start_s=10, seconds=20)
    said.idle = Idle(0, 10 * SECOND)
    return part_of(parse_trace(content), lambda trace: traced_energy(trace, EnergyWindow(said, ())))


def test_cpu_and_memory_come_apart_and_every_rail_is_kept():
    packets = made_up()
    random.Random(1).shuffle(packets)
    figure = account(encoded(packets))
    assert (figure.energy_j, figure.memory_j) == pytest.approx((30, 6))
    watts = [value for _, sensor, value in figure.readings if sensor == "rail_w VSYS_PWR_DISPLAY"]
    assert (len(figure.readings), watts) == (6, pytest.approx([0.2, 0.2]))


def test_a_cut_trace_gives_the_right_figure_or_a_reason():
    whole = encoded(made_up())
    lengths = [*range(0, len(whole), 997), *(len(encoded(made_up()[:count])) for count in (2, 90, 150, 280))]
    figures = [account(whole[:length]) for length in lengths]
    assert all(isinstance(it, Unavailable) or it.energy_j == pytest.approx(30) for it in figures)
    assert [isinstance(it, Unavailable) for it in figures[-4:]] == [True, True, True, False]


def test_a_trace_that_cannot_be_trusted_gives_its_reason():
    def reason(packets):
        return account(encoded(packets)).reason

    snapshot, descriptors, *counts = made_up()
    assert "does not tie its clock" in reason([descriptors, *counts])
    assert "and not its name" in reason([snapshot, *counts])
    assert "no rail is the CPU's" in reason(made_up(("Rail1", "Rail2", "Rail3")))
    later = made_up()[0]
    later.clock_snapshot.clocks[0].timestamp += SECOND
    assert "slept" in reason([snapshot, later, descriptors, *counts])
    for data in counts[5].power_rails.energy_data:
        data.timestamp_ms -= SLEPT_NS // 10**6
    assert "not on the trace's clock" in reason([snapshot, descriptors, *counts])
