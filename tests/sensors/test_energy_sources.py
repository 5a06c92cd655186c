"""Each source of energy figures, on made-up windows with known answers."""

import contextlib

import pytest

from cryptobench.errors import DeviceError
from cryptobench.payload.protocol import Idle
from cryptobench.runner.energy import batterystats
from cryptobench.runner.energy.batterystats import BatteryStats
from cryptobench.runner.energy.durations import duration_s
from cryptobench.runner.energy.gauge import Gauge
from cryptobench.runner.energy.rails import Rails
from cryptobench.runner.energy.window import EnergyWindow
from cryptobench.sensors.battery import parse_battery
from cryptobench.sensors.cells import sign_in
from cryptobench.sensors.rails import described
from cryptobench.sensors.unavailable import Unavailable
from cryptobench.study.method import Method
from tests.sensors import samples
from tests.sensors.folder_phone import SECOND, FolderPhone, Said, transcript

CHECKIN = "dumpsys batterystats -c com.android.shell"


@pytest.fixture
def phone(tmp_path, monkeypatch):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys battery", samples.ON_BATTERY)
    phone.supply(type="Battery", status="Discharging", current_now=1, voltage_now=4_000_000)
    phone.write("dumpsys batterystats -h", "Battery stats (batterystats) dump options:\n")
    phone.write("dumpsys batterystats --reset", "Battery stats reset.\n")

    @contextlib.contextmanager
    def unplugged(_, keeps_history):
        phone.trips.append((phone.now_s, "unplug"))
        yield
        phone.trips.append((phone.now_s, "plug"))

    monkeypatch.setattr(batterystats, "battery_unplugged", unplugged)
    return phone


def account(source, rounds=()):
    """Ten seconds of rest and twenty of load, with a round of readings in the middle of each second."""
    said = transcript(start_s=10, seconds=20, rounds=rounds, first_s=0.5)
    said.idle = Idle(0, 10 * SECOND)
    assert source.check() is None
    source.start(60)
    source.begin(0)
    source.end()
    source.close()
    return source.account(EnergyWindow(said, source.watch))


def gauge_of(phone, helper=None, battery_cells=1):
    return Gauge(phone, phone.kept.__setitem__, lambda: helper or Unavailable("no Java"), battery_cells)


def currents(*raws, status="Discharging"):
    return [(raw, 4_000_000, status) for raw in raws]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("unit", [1, 1000])
def test_half_an_amp_at_four_volts_for_twenty_seconds(phone, unit, sign):
    # The gauge lags: it shows the warm-up for the first of the rest, and the rest for the first of the load.
    milliamps = [600] * 3 + [100] * 10 + [600] * 17
    figure = account(gauge_of(phone), currents(*(sign * unit * it for it in milliamps)))
    assert figure.energy_j == pytest.approx(40)
    assert figure.charge_mah == pytest.approx(500 * 20 / 3600)
    assert (figure.flags, figure.readings[-1][2]) == (frozenset(), pytest.approx(2.4))


def test_the_unit_settled_under_load_holds_for_a_tiny_idle_current(phone):
    figure = account(gauge_of(phone), currents(*[-5000] * 10, *[-505_000] * 20))
    assert figure.energy_j == pytest.approx(40)
    assert phone.kept["gauge"].endswith("µA, negative on battery\n")


def test_the_sign_is_settled_once(phone):
    gauge = gauge_of(phone)
    assert account(gauge, currents(*[-100] * 10, *[-600] * 20)).energy_j
    assert "charging" in account(gauge, currents(*[100] * 10, *[600] * 20)).reason


@pytest.mark.parametrize(
    ("rounds", "reason"),
    [
        (currents(*[300] * 30), "no more under load"),
        (currents(*[300] * 10, *[301] * 20), "no more under load"),
        (currents(*[0] * 30), "neither in mA nor in µA"),
        (currents(*[0] * 10, *[600] * 20), "no current at all"),
        (currents(*[None] * 30), "too few readings"),
        (currents(*[None] * 10, *[600] * 20), "too few readings at rest"),
        (currents(*[100] * 10, *[600] * 19) + currents(600, status="Charging"), "on a charger"),
    ],
)
def test_a_senseless_gauge_gives_a_reason(phone, rounds, reason):
    assert reason in account(gauge_of(phone), rounds).reason


def test_a_slow_gauge_is_flagged(phone):
    assert account(gauge_of(phone), currents(*[100] * 22, *[600] * 8)).flags == {"energy-unsteady"}


@pytest.mark.parametrize(
    ("battery", "kernel", "reason"),
    [
        (samples.battery(), "Charging", "on a charger"),
        (samples.battery(status=3), "Discharging", "on a charger"),
        (samples.ON_BATTERY, "Full", "on a charger"),
        (samples.FROZEN, "Discharging", "updates are stopped"),
        ("", "Not charging", "nothing shows"),
    ],
)
def test_the_gauge_needs_a_phone_that_truly_discharges(phone, battery, kernel, reason):
    phone.write("dumpsys battery", battery)
    phone.supply(status=kernel)
    assert reason in gauge_of(phone).check().reason


def test_a_phone_with_no_gauge(tmp_path):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys battery", samples.ON_BATTERY)
    assert "neither in power_supply nor by BatteryManager: no Java" in gauge_of(phone).check().reason


def test_a_gauge_at_rest_may_read_the_wrong_way_now_and_then(phone):
    figure = account(gauge_of(phone), currents(*[-121, -20, 2, -233, -25] * 2, *[-580] * 20))
    assert figure.energy_j == pytest.approx((0.580 - 0.0794) * 4 * 20)


@pytest.mark.parametrize("odd", [0, -300, 9000, 2**31 - 1])
def test_a_single_odd_reading_changes_nothing(phone, odd):
    rest = [100] * 7 + [odd if odd > 1000 else 100] + [100] * 2
    figure = account(gauge_of(phone), currents(*rest, *[600] * 12, odd, *[600] * 7))
    assert (figure.energy_j, figure.flags) == (pytest.approx(40), frozenset())


@pytest.mark.parametrize("microvolts", [4_000_000, 8_000_000])
def test_two_cells_in_series_give_their_whole_power_whichever_voltage_is_reported(phone, microvolts):
    rounds = [(raw, microvolts, "Discharging") for raw in [100] * 10 + [600] * 20]
    assert account(gauge_of(phone, battery_cells=2), rounds).energy_j == pytest.approx(80)


@pytest.mark.parametrize("status", [3, -(2**63), 2])
def test_the_gauge_through_battery_manager_skips_stray_lines(tmp_path, status):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys battery", samples.ON_BATTERY)
    lines = [f"gauge {at * 10**8 + 1} {-100_000 if at < 100 else -600_000} {status}" for at in range(300)]
    figure = account(gauge_of(phone, Said("WARNING: odd", *lines, "gauge 12", "end")))
    if status == 2:
        assert "on a charger" in figure.reason
    else:
        assert figure.energy_j == pytest.approx(0.5 * 3.85 * 20, rel=0.01)


def rail_rounds(idle_w, load_w):
    def joules(at_s):
        return idle_w * min(at_s, 10) + load_w * max(at_s - 10, 0)

    return [
        (
            samples.rails(round(at * 1000), S1M_VDD_MIF=round(joules(at) * 1e5), MODEM=round(at * 1e6)),
            samples.rails(
                round(at * 1000), S2M_VDD_CPUCL2=round(joules(at) * 1e6), DISPLAY=round(at**3 * 1e3)
            ),
        )
        for at in (number + 0.5 for number in range(30))
    ]


def test_rails_count_the_cpu_alone_and_less_its_rest(phone):
    phone.write("sys/bus/iio/devices/iio:device0/energy_value", samples.rails(1, MODEM=1))
    phone.write("sys/bus/iio/devices/iio:device1/energy_value", samples.rails(1, S2M_VDD_CPUCL2=1))
    rails = Rails(phone, phone.kept.__setitem__, phone.sleep)
    figure = account(rails, rail_rounds(0.25, 1.75))
    assert (figure.energy_j, figure.charge_mah) == (pytest.approx(30), None)
    assert figure.memory_j == pytest.approx(3)
    assert "not updated" in account(rails, rail_rounds(1, 2)[:1] * 30).reason
    assert "jumped" in account(rails, rail_rounds(100, -1)).reason
    assert "no more under load" in account(rails, rail_rounds(1, 1.001)).reason


@pytest.mark.parametrize(
    ("cpu", "memory", "other"),
    [
        (
            "S2M_VDD_CPUCL2 S3M_VDD_CPUCL1 S4M_VDD_CPUCL0 S9M_VDD_CPUCL0_M",
            "L15M_VDD_SLC_M S10S_VDD2L S1M_VDD_MIF S4S_VDD2H_MEM S5S_VDDQ_MEM",
            "S10M_VDD_TPU VSYS_PWR_MODEM S5M_VDD_INT L2S_VDD_AOC_RET S2S_VDD_G3D S6M_LLDO1 L22M_DISP",
        ),
        (
            "S11M_VDD_CPU_M S12M_VDD_CPU1_M S2M_VDD_CPU2 S3M_VDD_CPU1 S4M_VDD_CPU",
            "S4S_VDD2H_MEM S5S_VDDQ_MEM S8S_VDD_GMC",
            "S1M_VDD_AMB S5M_VDD_AUR S10S_VDD_INFRA_MM_GPU_M S11S_UFS_VCC S1S_VDD_MM S7S_MLDO",
        ),
        (
            "S11M_VDD_DSU_M S13M_VDD_CPU0 S2M_VDD_CPU2 S5M_VDD_DSU",
            "S8S_VDD_GMC",
            "S10M_VDD_AOSS_OD S2S_VDD_GPU",
        ),
    ],
    ids=["Pixel 6", "Pixel 10", "Pixel 11"],
)
def test_each_pixels_rails_are_known(cpu, memory, other):
    said = described(dict.fromkeys(f"{other} {memory} {cpu}".split()))
    assert said == f"CPU: {cpu.replace(' ', ', ')}. Memory: {memory.replace(' ', ', ')}."


@pytest.mark.parametrize("rises", [True, False])
def test_a_rail_that_is_not_known_is_named(phone, rises):
    rounds = []
    for at in (number + 0.5 for number in range(30)):
        uws = round(1e6 * (at + max(at - 10, 0)))
        rounds.append([samples.rails(round(at * 1000), S2M_VDD_CPUCL2=uws, S14M_VDD_NEW=uws * rises)])
    phone.write("sys/bus/iio/devices/iio:device0/energy_value", rounds[0][0])
    figure = account(rails := Rails(phone, phone.kept.__setitem__, phone.sleep), rounds)
    assert figure.energy_j == pytest.approx(20)
    assert described(rails.names) == "CPU: S2M_VDD_CPUCL2. Not known, and left out: S14M_VDD_NEW."
    assert ("S14M_VDD_NEW" in (figure.warning or "")) == rises


def test_rails_that_are_denied_on_a_phone_without_perfetto(phone):
    (phone.root / "sys/bus/iio/devices/iio:device0/energy_value").mkdir(parents=True)
    assert "has no Perfetto" in Rails(phone, None, None).check().reason


def test_an_emulators_rails_give_no_figure_whatever_their_names(tmp_path):
    phone = FolderPhone(tmp_path, kind="emulator")
    phone.write("sys/bus/iio/devices/iio:device0/energy_value", samples.rails(1, S2M_VDD_CPUCL2=1))
    assert "made up" in Rails(phone, None, None).check().reason


def stats_of(phone, checkin):
    """It resets, so one dump tells all."""
    phone.write(CHECKIN, checkin)
    return BatteryStats(phone, phone.kept.__setitem__, phone.sleep, resets=True)


def between(phone, before, after, **options):
    """The account of a window between two dumps."""
    phone.write(CHECKIN, before)
    stats = BatteryStats(phone, phone.kept.__setitem__, phone.sleep, **options)
    begin = stats.begin
    stats.begin = lambda rested_s: (begin(rested_s), phone.write(CHECKIN, after))
    return account(stats)


EARLIER = samples.checkin(mah="5.50", cpu="50000,5000,0", on_battery_ms=100_000)


def later(mah="7.50", cpu="69000,6000,0", on_battery_ms=122_000):
    return samples.checkin(mah=mah, cpu=cpu, on_battery_ms=on_battery_ms)


def test_two_dumps_are_subtracted_and_nothing_is_reset(phone):
    figure = between(phone, EARLIER, later())
    assert (figure.charge_mah, figure.flags) == (pytest.approx(2), {"energy-model"})
    assert not any("--reset" in command for _, command in phone.trips)


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (later(mah="123"), later("125", "88000,7000,0", 144_000), "--reset-battery-history"),
        (EARLIER, samples.checkin(), "Android reset batterystats during the window"),
        (EARLIER, later(on_battery_ms=110_000), "only a part of the window"),
    ],
)
def test_two_dumps_that_cannot_show_the_window_give_a_reason(phone, before, after, reason):
    assert reason in between(phone, before, after).reason


def test_cells_that_are_not_settled_leave_the_charge_and_no_joules(phone):
    statistics = between(phone, EARLIER, later(), battery_cells=None)
    gauge = account(gauge_of(phone, battery_cells=None), currents(*[100] * 10, *[600] * 20))
    assert (statistics.charge_mah, gauge.charge_mah) == pytest.approx((2, 500 * 20 / 3600))
    assert (statistics.energy_j, gauge.energy_j, gauge.readings) == (None, None, [])


@pytest.mark.parametrize(
    ("counter", "voltage", "design_mah", "properties", "sign"),
    [
        (1_800_000, 3850, 4500, {}, "counts 2,250 mAh when full, and its design has 4,500"),
        (1_800_000, 3850, 2250, {"ro.product.first_api_level": "31"}, "half of a usual battery"),
        (0, 3850, 0, {"ro.product.brand": "OnePlus", "ro.product.first_api_level": "33"}, "OnePlus"),
        (0, 3850, 0, {"persist.vendor.dual_cell": "true"}, "persist.vendor.dual_cell"),
        (1_800_000, 7700, 4500, {"ro.product.brand": "OnePlus", "ro.product.first_api_level": "33"}, None),
        (2_600_000, 3850, 4500, {"ro.product.first_api_level": "31"}, None),
        (1_800_000, 3850, 2600, {"ro.product.first_api_level": "23"}, None),
        (3200, 3850, 4000, {}, None),
    ],
)
def test_signs_of_two_cells(counter, voltage, design_mah, properties, sign):
    battery = parse_battery(samples.battery(voltage=voltage, extra=f"  Charge counter: {counter}\n"))
    found = sign_in(battery, design_mah, properties)
    assert sign in found if sign else found is None


@pytest.mark.parametrize(("sdk", "wait_s"), [(33, 1.1), (28, 10.1)])
def test_batterystats_unplugs_once_and_books_the_warm_up_before_it_resets(phone, sdk, wait_s):
    phone.info = FolderPhone(phone.root, sdk=sdk).info
    phone.write("dumpsys battery", samples.battery())
    stats = stats_of(phone, samples.checkin(mah="1.00"))
    figure = account(stats)
    assert (figure.charge_mah, figure.energy_j, figure.flags) == (1, pytest.approx(13.86), {"energy-model"})
    assert [(at_s, command.partition(" 2>")[0]) for at_s, command in phone.trips[-4:]] == [
        (0, "unplug"),
        (wait_s, "dumpsys -t 60 batterystats --write"),
        (wait_s, "dumpsys -t 60 batterystats --reset"),
        (wait_s, "dumpsys -t 60 batterystats -c com.android.shell"),
    ]
    phone.write("dumpsys battery", samples.FROZEN)
    assert account(stats) == figure
    stats.finish()
    assert [command for _, command in phone.trips if command.endswith("plug")] == ["unplug", "plug"]
    assert phone.kept["dumpsys batterystats -c"] == samples.checkin(mah="1.00")


def test_a_dump_that_came_too_soon_after_androids_own_booking_is_repeated(phone):
    stats = stats_of(phone, samples.checkin(mah=None, cpu=None))
    phone.as_time_passes = lambda now_s: now_s > 2 and phone.write(CHECKIN, samples.checkin())
    assert account(stats).charge_mah == 2.1


def test_a_phone_on_battery_is_not_frozen(phone):
    assert account(stats_of(phone, samples.checkin())).charge_mah == 2.1
    assert "unplug" not in [command for _, command in phone.trips]


@pytest.mark.parametrize(("cpu", "flag"), [("9000,1000", "energy-cpu-mismatch"), (None, "energy-unchecked")])
def test_batterystats_is_checked_against_cpu_time(phone, cpu, flag):
    assert account(stats_of(phone, samples.checkin(cpu=cpu))).flags == {"energy-model", flag}


def test_a_broken_checkin_falls_back_to_text(phone):
    phone.write("dumpsys batterystats --charged", samples.stats_text("    Uid 2000: 3.30\n"))
    assert account(stats_of(phone, samples.checkin()[:-9])).charge_mah == 3.3


@pytest.mark.parametrize("voltage", [0, 3])
def test_a_voltage_in_whole_volts_gives_way_to_the_kernels_or_gives_no_joules(phone, voltage):
    phone.write("dumpsys battery", samples.battery(voltage=voltage))
    phone.supply(voltage_now=3950)
    assert account(stats_of(phone, samples.checkin())).energy_j == pytest.approx(2.1 * 3.6 * 3.95)
    phone.supply(voltage_now="")
    figure = account(stats_of(phone, samples.checkin()))
    assert (figure.charge_mah, figure.energy_j) == (2.1, None)


def test_under_a_root_adbd_the_figure_is_uid_0s_with_a_caveat(phone):
    phone.write("id", "uid=0(root) gid=0(root)\n")
    rows = samples.checkin(mah=None, cpu=None, before="9,0,l,pwi,uid,0.105,0,0,0 9,0,l,cpu,19000,1000,0")
    figure = account(stats_of(phone, rows))
    assert (figure.charge_mah, figure.flags) == (0.105, {"energy-model", "energy-root"})


@pytest.mark.parametrize(
    ("entry", "mah"),
    [
        ("    Uid 2000: 2.10 ( cpu=2.00 wake=0.100 )\n", 2),
        ("    UID 2000: 2.10 fg: 1 ( cpu=2.00 (20s 1ms) cpu:fg=1 wakelock=0.100 (22s 5ms) )\n", 2),
        (None, None),
    ],
)
def test_the_wake_locks_own_charge_is_taken_out(phone, entry, mah):
    if entry:
        phone.write("dumpsys batterystats --charged", samples.stats_text(entry))
    held = "9,2000,l,wl,cryptobench,0,f,0,0,0,0,22000,p,1,0,0,0,0,bp,0,0,0,0,0,w,0,0,0,0"
    figure = account(stats_of(phone, samples.checkin(before=held)))
    assert figure.charge_mah == pytest.approx(mah) if entry else "Can't find service" in figure.reason


@pytest.mark.parametrize(("kind", "flag"), [(2, "energy-shared-out"), (3, "energy-model")])
def test_a_phone_that_measures_its_cpu_is_not_called_a_model(phone, kind, flag):
    phone.write("dumpsys powerstats", f"  EnergyConsumerId: 0, Ordinal: 0, Type: {kind}, Name: X\n")
    assert account(stats_of(phone, samples.checkin())).flags == {flag}


@pytest.mark.parametrize("mah", ["0.0001", "900"])
def test_a_charge_that_does_not_fit_the_cpu_time_is_no_figure(phone, mah):
    assert "would be a core at" in account(stats_of(phone, samples.checkin(mah=mah))).reason


def test_a_placeholder_profile_is_no_figure(phone):
    assert "placeholder" in account(stats_of(phone, samples.checkin(mah="0.0015", capacity=1000))).reason


def test_a_refused_reset_gives_no_figure_from_old_counts(phone):
    phone.write("dumpsys batterystats --reset", "Permission Denial: can't dump BatteryStats\n")
    assert "Permission Denial" in account(stats_of(phone, samples.checkin())).reason


def test_a_refused_unplugging_is_named_as_the_cause(phone, monkeypatch):
    def refuse(_, keeps_history):
        raise DeviceError("Model (S1): `dumpsys battery unplug` had no effect.")

    monkeypatch.setattr(batterystats, "battery_unplugged", refuse)
    phone.write("dumpsys battery", samples.battery())
    reason = account(stats_of(phone, samples.checkin(on_battery_ms=0))).reason
    assert reason == "batterystats counted no time on battery; `dumpsys battery unplug` had no effect"


def test_batterystats_that_never_gives_a_charge_is_given_up(phone):
    stats = stats_of(phone, samples.checkin(mah=None))
    assert all("no charge" in account(stats).reason for _ in range(3))
    assert "given up" in stats.check().reason


def test_a_phone_without_the_service(tmp_path):
    assert "Can't find service" in BatteryStats(FolderPhone(tmp_path), None, None).check().reason


def test_the_forecast():
    gauge_only = Method(energy=True, energy_sources=("gauge",), energy_window_s=10, energy_repeats=2)
    assert (duration_s(Method()), duration_s(gauge_only)) == (0, 2 * (10 + 5 + 1))
