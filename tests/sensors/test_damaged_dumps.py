"""Dumps that are cut, reordered or mixed with junk never crash a parser."""

import dataclasses
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.sensors.battery import parse_battery, parse_supply
from cryptobench.sensors.batterystats import parse_checkin, parse_text
from cryptobench.sensors.cpu import parse_cpu
from cryptobench.sensors.cpuinfo import parse_core_list, parse_cpuinfo, parse_khz
from cryptobench.sensors.rails import parse_rails
from cryptobench.sensors.thermalservice import parse_thermalservice
from cryptobench.sensors.unavailable import Unavailable, value_or_none
from cryptobench.sensors.zones import parse_zone
from tests.captures import EXPECTED, read_capture
from tests.sensors import samples


def parse_uevent(text):
    return parse_supply(samples.supply_files(text))


OURS = {
    parse_battery: samples.battery(),
    parse_thermalservice: samples.thermalservice(("CPU0", 0, 41.5), ("battery", 2, 30.5), status=2),
    parse_checkin: samples.checkin(mah="2.15"),
    parse_text: samples.stats_text("    Uid 2000: 2.15 ( cpu=2.15 )\n"),
    parse_uevent: "POWER_SUPPLY_STATUS=Discharging\nPOWER_SUPPLY_TEMP=300\nPOWER_SUPPLY_CURRENT_NOW=-5\n",
    parse_rails: samples.rails(5, S2M_VDD_CPUCL2=77),
    parse_cpuinfo: samples.cpuinfo("0xd05", "0xd41"),
    parse_core_list: "0-3,6\n",
    parse_khz: "1804800\n",
    parse_zone: "41500\n",
}
REAL = [read_capture(name)[:8000] for name in EXPECTED]
JUNK = st.text(max_size=12) | st.sampled_from(
    [
        "9" * 5000,
        "-1",
        "NaN",
        "1E99",
        "\u00b2",
        "\u0663",
        ":",
        ",",
        "=",
        "\r",
        "\x00",
        "  2000:",
        "9,2000,l,pwi,uid",
    ]
)


@st.composite
def damaged(draw, texts):
    lines = draw(st.sampled_from(texts)).split("\n")
    if draw(st.booleans()):
        draw(st.randoms(use_true_random=True)).shuffle(lines)
    for junk in draw(st.lists(JUNK, max_size=3)):
        lines.insert(draw(st.integers(0, len(lines))), junk)
    text = draw(st.sampled_from(["\n", "\r\n", "\r\r\n"])).join(lines)
    for junk in draw(st.lists(JUNK, max_size=3)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + junk + text[at:]
    return text[: draw(st.none() | st.integers(0, len(text)))]


def fields(result):
    return {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}


def survive(text):
    for parse in OURS:
        result = parse(text)
        for name, value in (fields(result) if dataclasses.is_dataclass(result) else {"": result}).items():
            assert not isinstance(value, float) or (math.isfinite(value) and value > 0), (parse, name)
            assert not isinstance(value, Unavailable) or value.reason
    cpu = parse_cpu(
        {"/proc/cpuinfo": text, "/proc/self/status": text, "/sys/devices/system/cpu/online": text}
    )
    assert cpu.pick("big") in {None, *cpu.usable}


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(damaged([*OURS.values()]))
def test_no_parser_crashes_on_our_samples(text):
    survive(text)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(damaged([*OURS.values(), *REAL]))
def test_no_parser_crashes_on_any_dump(text):
    survive(text)


@pytest.mark.parametrize("parse", [parse_battery, parse_thermalservice, parse_checkin, parse_text])
def test_a_dump_cut_anywhere_gives_the_right_value_or_none(parse):
    text = OURS[parse]
    whole = fields(parse(text))
    for end in range(len(text)):
        if result := value_or_none(parse(text[:end])):
            for name, value in fields(result).items():
                assert value_or_none(value) in (None, whole[name]), text[:end]
