"""One small sample for each way in which phones differ."""

import pytest

from cryptobench.sensors import units
from cryptobench.sensors.battery import parse_battery, parse_supply
from cryptobench.sensors.batterystats import parse_checkin, parse_text
from cryptobench.sensors.cpuinfo import parse_core_list, parse_cpuinfo, parse_khz
from cryptobench.sensors.rails import Rail, cpu_rails, parse_rails
from cryptobench.sensors.supplies import choose_supply
from cryptobench.sensors.thermalservice import parse_thermalservice
from cryptobench.sensors.unavailable import Unavailable, value_or_none
from cryptobench.sensors.zones import choose_zones, parse_zone
from tests.sensors import samples

DUMP_PARSERS = [parse_battery, parse_thermalservice, parse_checkin, parse_text]


@pytest.mark.parametrize("parse", [*DUMP_PARSERS, parse_rails, parse_cpuinfo])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "printed nothing"),
        ("Can't find service: x\n", "Can't find service"),
        ("Permission Denial: can't dump from pid=1, uid=2000\n", "Permission Denial"),
        ("\x1b[2Jwelcome\n", "no known form: \\x1b[2Jwelcome"),
    ],
)
def test_a_refusal_is_quoted(parse, text, reason):
    assert reason in parse(text).reason


@pytest.mark.parametrize("ending", ["\r\n", "\r\r\n"])
@pytest.mark.parametrize(
    ("parse", "text"),
    list(
        zip(
            DUMP_PARSERS,
            [
                samples.battery(),
                samples.thermalservice(("CPU", 0, 40.5)),
                samples.checkin(),
                samples.stats_text(),
            ],
            strict=True,
        )
    ),
)
def test_line_ends_make_no_difference(parse, text, ending):
    assert value_or_none(parse(text))
    assert parse(text.replace("\n", ending)) == parse(text)


def test_battery():
    battery = parse_battery(samples.battery())
    assert (battery.chargers, battery.status, battery.level) == (("usb",), "Charging", 80)
    assert (battery.voltage_v, battery.temperature_c, battery.updates_stopped) == (3.85, 30.1, False)
    assert parse_battery(samples.ON_BATTERY).chargers == ()
    assert parse_battery(samples.FROZEN).updates_stopped


def test_battery_ignores_a_vendors_look_alikes():
    before = "Current OEM Battery Service state:\n  level: 3\n  temperature: 555\n"
    inside = "  Capacity level: -1\n  Max charging voltage: 9000000\n no colon here\n  Charger voltage : 5\n"
    text = before + samples.battery(extra=inside) + "Backup\n  level: 4\n  voltage: 4400\n"
    assert parse_battery(text) == parse_battery(samples.battery())


def test_battery_zeros_and_absence_are_no_readings():
    zeros = parse_battery(samples.battery(level=0, voltage=0, temperature=0))
    absent = parse_battery(samples.battery().replace("present: true", "present: false"))
    for battery in (zeros, absent):
        assert [value_or_none(it) for it in (battery.level, battery.voltage_v, battery.temperature_c)] == [
            None
        ] * 3


def test_battery_level_follows_its_scale():
    assert parse_battery(samples.battery(level=500).replace("scale: 100", "scale: 1000")).level == 50


def test_battery_cut_off_gives_neither_half_a_number_nor_unplugged():
    text = samples.battery()
    assert value_or_none(parse_battery(text[: text.index("301") + 2]).temperature_c) is None
    assert value_or_none(parse_battery(text[: text.index("  USB")]).chargers) is None


@pytest.mark.parametrize(
    ("sensors", "cpu_c", "battery_c", "skin_c"),
    [
        ([("CPU0", 0, 40.0), ("CPU7", 0, 44.5), ("GPU", 1, 70.0)], 44.5, None, None),
        ([("AP", 0, 41.0), ("BAT", 2, 30.0), ("SKIN", 3, 33.0), ("SUBBAT", 2, 0.0)], None, 30.0, 33.0),
        ([("TYPE_CPU", 1, 41.0), ("TYPE_GPU", 2, 60.0), ("TYPE_BATTERY", 3, 30.0)], 41.0, 30.0, None),
        (
            [("ocp_cpu1", 7, 90.0), ("soc", 8, 88.0), ("cpu_limit", 6, 99.0), ("BIG", 0, 39.0)],
            39.0,
            None,
            None,
        ),
        ([("soc", 0, 88.0), ("vbat", 2, 4.1)], None, None, None),
        ([("VIRTUAL-SKIN", 3, 30.0), ("VIRTUAL-SKIN-CPU-HIGH", -1, 50.0)], None, None, 30.0),
        ([("core, first", 0, 42.0)], 42.0, None, None),
        ([("CPU0", 0, "NaN"), ("CPU1", 0, -99.9), ("CPU2", 0, 0.0), ("CPU3", 0, "3.4E38")], None, None, None),
    ],
)
def test_thermalservice_sensors(sensors, cpu_c, battery_c, skin_c):
    service = parse_thermalservice(samples.thermalservice(*sensors, cached=[("CPU0", 0, 95.0)]))
    assert [value_or_none(it) for it in (service.cpu_c, service.battery_c, service.skin_c)] == [
        cpu_c,
        battery_c,
        skin_c,
    ]


def test_thermal_status_counts_only_when_it_is_the_hardwares():
    assert parse_thermalservice(samples.thermalservice(status=3)).status == 3
    assert "overridden" in parse_thermalservice(samples.thermalservice(override=True)).status.reason
    assert "not ready" in parse_thermalservice(samples.thermalservice(ready=False)).reason


def test_thermalservice_cut_off_among_its_sensors():
    text = samples.thermalservice(("CPU0", 0, 30.0), ("CPU7", 0, 80.0))
    assert "cut off" in parse_thermalservice(text[: text.index("80.0")]).reason


@pytest.mark.parametrize(
    ("text", "degrees"),
    [("41\n", 41), ("415", 41.5), ("41500", 41.5), ("101000", 101)]
    + [(text, None) for text in ("-274000", "-40000", "-40", "0", "", None, "2000", "255000", "4e4", "hot")],
)
def test_zone_units(text, degrees):
    assert value_or_none(parse_zone(text)) == degrees


def zones_named(*names):
    files = {f"/sys/class/thermal/thermal_zone{at}/type": f"{name}\n" for at, name in enumerate(names)}
    chosen = choose_zones(files)
    return [
        [names[int(path.split("zone")[1].split("/")[0])] for path in paths]
        for paths in (chosen.cpu, chosen.battery, chosen.skin)
    ]


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        (
            ["soc", "vbat", "pm-ibat-lvl0", "cpu-1-0-step", "cpu-1-0-usr", "modem-skin", "bms", "battery"],
            [["cpu-1-0-usr"], ["battery"], []],
        ),
        (["mtktspmic", "mtktscpu", "mtktsbattery"], [["mtktscpu"], ["mtktsbattery"], []]),
        (["BIG", "LITTLE", "G3D", "ocp_cpu1", "skin_therm"], [["BIG", "LITTLE"], [], ["skin_therm"]]),
        (["tsens_tz_sensor1", "pa_therm0"], [["tsens_tz_sensor1"], [], []]),
        (["tsens_tz_sensor1", "cpu0"], [["cpu0"], [], []]),
        (["acpitz", "x86_pkg_temp"], [["x86_pkg_temp"], [], []]),
        (["pm8998_tz", "xo_therm"], [[], [], []]),
    ],
)
def test_zones_are_chosen_by_name(names, chosen):
    assert zones_named(*names) == chosen


def test_many_cpu_zones_are_thinned_from_end_to_end():
    cpu = zones_named(*(f"cpu-{number}" for number in range(40)))[0]
    assert (len(set(cpu)), cpu[0], cpu[-1]) == (16, "cpu-0", "cpu-39")


def test_supply():
    supply = parse_supply({"charger_temp": "500\n", "temp": "288\n", "current_now": "-240\n"})
    assert (supply.temperature_c, supply.current_raw, value_or_none(supply.voltage_v)) == (28.8, -240, None)
    volts = [
        value_or_none(parse_supply({"voltage_now": raw}).voltage_v)
        for raw in ("3900000", "3900", "7800000", "0")
    ]
    assert volts == [3.9, 3.9, 7.8, None]


def test_the_battery_is_told_from_chargers_and_pens():
    def folder(name, **files):
        return {f"/sys/class/power_supply/{name}/{file}": text for file, text in files.items()}

    others = folder("usb", type="USB\n", current_now="5") | folder("pen", type="Battery", scope="Device")
    assert choose_supply(others) is None
    assert choose_supply(others | folder("battery", type=None, current_now=None)) is None
    no_current = folder("battery", type="Battery\n")
    assert choose_supply(others | no_current | folder("bms", type="BMS", current_now="9")).endswith("/bms")


@pytest.mark.parametrize(
    ("raw", "discharging", "counts"),
    [
        (-450, True, 1000),
        (450_000, True, 1_000_000),
        (-450_000, False, 1_000_000),
        (450, False, None),
        (0, True, None),
        (15_000, True, None),
        (2**31 - 1, True, None),
    ],
)
def test_current_unit(raw, discharging, counts):
    assert value_or_none(units.counts_per_amp(raw, discharging=discharging)) == counts


@pytest.mark.parametrize(
    ("changes", "mah"),
    [
        ({}, 2.1),
        ({"mah": "12,1,85.1,0"}, 12),
        ({"mah": "12,1"}, 12),
        ({"mah": "12,1", "version": 11}, 12.1),
        ({"mah": "0,0531", "version": 11}, 0.0531),
        ({"before": "9,2000,l,pwi,scrn,77.0 9,2000,u,pwi,uid,55.0 9,12000,l,pwi,uid,33.0 9,h,1,+r"}, 2.1),
        ({"mah": None}, None),
        ({"mah": "0"}, None),
        ({"mah": "NaN"}, None),
        ({"on_battery_ms": 0}, None),
    ],
)
def test_checkin_charge(changes, mah):
    usage = parse_checkin(samples.checkin(**changes))
    assert (value_or_none(usage.charge_mah), usage.cpu_ms, usage.capacity_mah) == (mah, 20_000, 4000)


STATES = """  UID 2000: 9.00 bg: 9.00 (2s)
      cpu=9.00 cpu:bg=9.00
      (on battery, screen on) cpu=1.50 (1s 5ms) cpu:bg=1.50 wifi=0.250
      (on battery, screen off/doze) cpu=0.250
      (not on battery, screen on) cpu=7.00
  UID u0a7: 5.00
      (on battery, screen on) cpu=5.00
"""


@pytest.mark.parametrize(
    ("entry", "mah"),
    [
        ("    Uid 2000: 2.10\n", 2.1),
        ("    Uid 2000: 2,10\n", 2.1),
        ("    Uid 2000: \u0662\u066b\u0661\u0660\n", 2.1),
        ("    Uid 2000: 2.10 ( cpu=2.10 ) Including smearing: 40.0 ( proportional=37.9 )\n", 2.1),
        ("    UID 2000: 2.10 bg: 1.00 cached: 0.5 ( cpu=2.10 (20s 1ms) cpu:bg=1.00 ) \n", 2.1),
        (STATES, 2.0),
        ("    Uid 2000: 0.00000000\n", None),
        ("", None),
    ],
)
def test_text_charge(entry, mah):
    usage = parse_text(samples.stats_text(entry))
    assert (value_or_none(usage.charge_mah), usage.cpu_ms, usage.on_battery_ms) == (mah, 20_000, 62_005)


def test_text_reads_only_the_first_of_two_sections():
    second = samples.stats_text("    Uid 2000: 7.00\n", since="unplugged")
    assert parse_text(samples.stats_text() + second).charge_mah == 2.1
    assert value_or_none(parse_text(samples.stats_text("") + second).charge_mah) is None


TRACE = "java.lang.IllegalStateException: bad\n\tat com.android.internal.os.Stats.dump(Stats.java:1)\n"


@pytest.mark.parametrize(
    ("parse", "text"), [(parse_checkin, samples.checkin()), (parse_text, samples.stats_text())]
)
def test_batterystats_cut_off_is_a_failed_reading(parse, text):
    timeout = "\n*** SERVICE 'batterystats' DUMP TIMEOUT (10000ms) EXPIRED ***\n\n"
    for broken in (text[: text.index("2.10") + 1], text + TRACE, text + timeout):
        assert "cut off" in parse(broken).reason
    assert parse(TRACE + text).charge_mah == 2.1


def test_rails():
    rails = parse_rails(
        samples.rails(50, S2M_VDD_CPUCL2=7, VSYS_PWR_DISPLAY=9) + samples.rails(60, S3M_CPU=8)
    )
    assert cpu_rails(rails) == {"S2M_VDD_CPUCL2": Rail(50, 7), "S3M_CPU": Rail(60, 8)}


def test_cpuinfo():
    info = parse_cpuinfo(samples.cpuinfo("0xd05", "0xd41"))
    assert (info.cores, info.parts, info.hardware) == ((0, 1), ("0x41:0xd05", "0x41:0xd41"), "Chip 9")
    assert "aes" in info.features
    assert isinstance(parse_cpuinfo("processor : 0\n").features, Unavailable)


def test_core_lists_and_clocks():
    assert parse_core_list("0-2,6\n") == {0, 1, 2, 6}
    assert [value_or_none(parse_core_list(text)) for text in ("", "3-1", "0-", None)] == [None] * 4
    assert [value_or_none(parse_khz(text)) for text in ("1804800\n", "<unknown>", "0")] == [
        1_804_800,
        None,
        None,
    ]
