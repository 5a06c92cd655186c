"""The parsers, on what real phones printed."""

import re
from collections import Counter

import pytest

from cryptobench.sensors import units
from cryptobench.sensors.battery import parse_battery, parse_supply
from cryptobench.sensors.batterystats import parse_checkin, parse_text
from cryptobench.sensors.cpuinfo import parse_cpuinfo, parse_khz
from cryptobench.sensors.rails import cpu_rails, parse_rails
from cryptobench.sensors.status import StatusReader
from cryptobench.sensors.thermalservice import parse_thermalservice
from cryptobench.sensors.unavailable import part_of, value_or_none
from cryptobench.sensors.zones import parse_zone
from tests.captures import captures
from tests.sensors.folder_phone import FolderPhone
from tests.sensors.samples import supply_files


def value(whole, name):
    return value_or_none(part_of(whole, lambda it: getattr(it, name)))


@captures("battery")
def test_battery(text, expected):
    battery = parse_battery(text)
    valid = expected.get("readings_valid", True)
    assert list(battery.chargers) == expected["plugged"]
    assert battery.status == {2: "Charging", 3: "Discharging", 5: "Full"}[expected["status"]]
    assert (battery.level, battery.updates_stopped) == (expected["level"], expected["updates_stopped"])
    assert value_or_none(battery.voltage_v) == (expected["voltage_mv"] / 1000 if valid else None)
    assert value_or_none(battery.temperature_c) == (expected["temperature_c"] if valid else None)


@captures("batterystats", "batterystats_checkin")
def test_batterystats(text, expected):
    parse = parse_checkin if text.startswith("9,") else parse_text
    usage, times = parse(text), expected.get("uid_2000_cpu_time_ms")
    by_state = expected.get("uid_2000_cpu_mah_by_state")
    # Where the total includes time on a charger, only the rest is the figure.
    on_battery = by_state and sum(mah for state, mah in by_state.items() if state.startswith("on battery"))
    assert value_or_none(usage.charge_mah) == (
        pytest.approx(on_battery) if by_state else expected["uid_2000_mah"]
    )
    assert value_or_none(usage.cpu_ms) == (times and times["user"] + times["system"])
    assert value_or_none(usage.capacity_mah) == expected["capacity_mah"]
    assert value_or_none(usage.on_battery_ms) == expected.get("time_on_battery_ms")
    for uid, mah in ({} if by_state else expected.get("other_uid_mah", {})).items():
        assert parse(text, int(uid)).charge_mah == mah


@captures("thermalservice")
def test_thermalservice(text, expected):
    service = parse_thermalservice(text)
    meaningful = expected.get("status_meaningful", True)
    assert value(service, "status") == (expected["thermal_status"] if meaningful else None)
    assert value(service, "cpu_c") == expected["cpu_max_c"]
    assert (value(service, "battery_c"), value(service, "skin_c")) == (
        expected["battery_c"],
        expected["skin_c"],
    )
    # A sensor that must be ignored stays ignored when its value looks like a temperature.
    for name in expected.get("must_ignore", ()):
        text = re.sub(rf"mValue=[^,]*(, mType=-?\d+, mName={name},)", r"mValue=77.0\1", text)
    assert parse_thermalservice(text) == service


def zone_listing(text):
    lines = text.splitlines()
    if "cat */type" in text:
        middle = next(at for at, line in enumerate(lines) if "cat */type" in line)
        return list(enumerate(zip(lines[middle + 1 :], lines[1:middle], strict=True)))
    found = (re.fullmatch(r"thermal_zone(\d+) (\S+) ?(.*)", line) for line in lines)
    return [(int(match[1]), (match[2], match[3])) for match in found if match]


@captures("thermal_zones")
def test_zones(text, expected, tmp_path):
    phone, listing = FolderPhone(tmp_path), zone_listing(text)
    for number, (name, raw) in listing:
        phone.zone(number, name, f"{raw}\n")
    reader = StatusReader(phone)
    assert len(listing) == expected["zone_count"]
    assert value_or_none(reader.last.cpu_c) == expected.get("cpu_max_c", expected.get("tsens_max_c"))
    assert value_or_none(reader.last.battery_c) == expected.get("battery_c")
    raw_by_name = dict(zone for _, zone in listing)
    for name, degrees in expected.get("temps_c", {}).items():
        assert parse_zone(raw_by_name[name]) == degrees
    used = {name for number, (name, _) in listing if any(f"zone{number}/" in it for it in reader.zones.paths)}
    assert used.isdisjoint(expected.get("must_ignore", []) + expected.get("unreadable", []))


@captures("power_supply")
def test_power_supply(text, expected):
    supply = parse_supply(supply_files(text))
    if expected.get("denied"):
        assert {value_or_none(value) for value in vars(supply).values()} == {None}
        return
    assert (supply.status, supply.level) == (expected["status"], expected["level"])
    assert (supply.voltage_v, supply.temperature_c) == (expected["voltage_v"], expected["temperature_c"])
    assert supply.current_raw == expected["current_now_raw"]
    counts = value_or_none(
        units.counts_per_amp(supply.current_raw, discharging=supply.status == "Discharging")
    )
    assert {1000: "mA", 1_000_000: "uA", None: None}[counts] == expected["current_unit_inferred"]


@captures("odpm")
def test_rails(text, expected):
    rails = parse_rails(text)
    assert len(rails) == expected["rail_count"]
    assert {name: rail.energy_uws for name, rail in cpu_rails(rails).items()} == expected["cpu_rails_uws"]
    assert sorted({rail.at_ms for rail in rails.values()}) == expected["t_ms"]


@captures("cpuinfo")
def test_cpuinfo(text, expected):
    info = parse_cpuinfo(text)
    assert (list(info.cores), info.hardware) == (expected["processor_ids"], expected["hardware"])
    assert Counter(info.parts) == expected["implementer_part_blocks"]
    for feature in ("aes", "pmull", "sha2"):
        assert (feature in info.features) == expected[feature]


@captures("cpufreq")
def test_every_real_clock_rate_is_accepted(text, expected):
    rates = [parse_khz(line.split()[0]) for line in text.splitlines()[1:]]
    assert (len(rates), min(rates), max(rates)) == (
        expected["steps"],
        expected["min_khz"],
        expected["max_khz"],
    )
