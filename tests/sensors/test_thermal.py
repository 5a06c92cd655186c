"""The gate and the signs of throttling, on a clock of our own."""

from dataclasses import replace
from itertools import pairwise

import pytest

from cryptobench.errors import DeviceError
from cryptobench.payload.protocol import Error, Transcript
from cryptobench.runner.thermal.watching import Thermal
from cryptobench.study.method import Method
from tests.sensors import samples
from tests.sensors.folder_phone import SECOND, FolderPhone, transcript

METHOD = Method(cool_to_c=38, cool_timeout_s=60)
TOP = 2_000_000


@pytest.fixture
def phone(tmp_path):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys battery", samples.battery())
    phone.zone(0, "cpu0", 30000)
    phone.clock_files(0, scaling_cur=TOP, scaling_max=TOP, scaling_min=300_000, cpuinfo_max=TOP)
    return phone


def thermal_of(phone):
    return Thermal(
        phone,
        save_dump=phone.kept.__setitem__,
        warn=phone.warnings.append,
        sleep=phone.sleep,
        clock=lambda: phone.now_s,
    )


def test_the_gate_waits_no_longer_than_needed_and_polls_once_a_second(phone):
    phone.zone(0, "cpu0", 45000)
    phone.as_time_passes = lambda now_s: phone.zone(0, "cpu0", round(45000 - 1000 * now_s))
    before = thermal_of(phone).before(METHOD, cool=True)
    assert (before.cpu_c, before.source, before.flags, before.waited_s) == (38, "zones", (), 7)
    polls = [at_s for at_s, _ in phone.trips if at_s]
    assert [later - earlier for earlier, later in pairwise(polls)] == [1] * 6
    assert not phone.warnings


@pytest.mark.parametrize(
    ("kind", "method", "cool"),
    [
        ("phone", METHOD, False),
        ("phone", replace(METHOD, cool_to_c=None), True),
        ("workstation", METHOD, True),
    ],
)
def test_no_wait_where_none_is_asked_for(phone, kind, method, cool):
    phone.info = replace(phone.info, kind=kind)
    phone.zone(0, "cpu0", 70000)
    before = thermal_of(phone).before(method, cool)
    assert (before.cpu_c, before.flags, before.waited_s) == (70, (), 0)


def test_a_phone_that_never_cools_pays_the_deadline_once(phone):
    phone.zone(0, "cpu0", 47000)
    thermal = thermal_of(phone)
    befores = [thermal.before(METHOD, cool=True) for _ in range(3)]
    assert [(it.waited_s, it.flags) for it in befores] == [(60, ("hot",)), (0, ("hot",)), (0, ("hot",))]
    (message,) = [warning for warning in phone.warnings if "Measuring anyway" in warning]
    assert message.startswith("Model (S1): the CPU is still at 47 °C after 60 s, above the 38 °C limit.")

    # It still sheds the last process's heat, for a while.
    phone.zone(0, "cpu0", 60000)
    phone.sleep(1)
    assert thermal.before(METHOD, cool=True).waited_s == 6
    phone.zone(0, "cpu0", 35000)
    phone.sleep(1)
    assert thermal.before(METHOD, cool=True).flags == ()

    # Having shown that it can get under the limit, it is held to it again.
    phone.zone(0, "cpu0", 40000)
    phone.sleep(1)
    phone.as_time_passes = lambda now_s: phone.zone(0, "cpu0", 38000)
    before = thermal.before(METHOD, cool=True)
    assert (before.waited_s, before.flags) == (1, ())


def show(phone, cpu_c, skin_c):
    phone.write("dumpsys thermalservice", samples.thermalservice(("CPU", 0, cpu_c), ("skin", 3, skin_c)))


@pytest.mark.parametrize(("cpu_c", "skin_c", "looked_s"), [(47, 31, 0), (52, 36, 5), (58, 38.5, 5)])
def test_a_phone_that_idles_warm_is_not_hot(phone, cpu_c, skin_c, looked_s):
    show(phone, cpu_c, skin_c)
    thermal = thermal_of(phone)
    befores = [thermal.before(Method(), cool=True) for _ in range(3)]
    assert [(it.waited_s, it.flags) for it in befores] == [(looked_s, ()), (0, ()), (0, ())]
    assert (befores[0].cpu_c, befores[0].skin_c, phone.warnings) == (cpu_c, skin_c, [])


def test_the_gate_follows_the_skins_rise_and_not_the_die(phone):
    show(phone, 35, 30)
    thermal = thermal_of(phone)
    thermal.before(Method(), cool=True)
    show(phone, 85, 34.5)
    phone.sleep(1)
    assert thermal.before(Method(), cool=True).waited_s == 0

    phone.as_time_passes = lambda now_s: show(phone, 35, 40 - now_s / 2)
    phone.sleep(1)
    before = thermal.before(Method(), cool=True)
    assert (before.skin_c, before.waited_s) == (35, 8)


def test_a_phone_that_is_still_cooling_is_not_taken_to_be_at_rest(phone):
    show(phone, 50, 39)
    phone.as_time_passes = lambda now_s: show(phone, 50, max(31, 39 - now_s / 5))
    assert thermal_of(phone).before(Method(), cool=True).skin_c == 34


def test_the_battery_can_gate_but_is_never_the_cpu(tmp_path):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys battery", samples.battery(temperature=400))
    phone.as_time_passes = lambda now_s: phone.write("dumpsys battery", samples.battery(temperature=370))
    thermal = thermal_of(phone)
    before = thermal.before(METHOD, cool=True)
    assert (before.cpu_c, before.source, before.waited_s) == (None, "battery", 1)
    assert thermal.after(transcript(), thermal.watch(0)).cpu_c is None


def test_no_sensors_is_said_once_and_is_no_alarm(tmp_path):
    phone = FolderPhone(tmp_path)
    thermal = thermal_of(phone)
    for _ in range(2):
        before = thermal.before(METHOD, cool=True)
        after = thermal.after(transcript(), thermal.watch(0))
        assert (before.cpu_c, before.source, before.flags, after.disturbance) == (None, None, (), None)
    assert len(phone.warnings) == 1


def test_many_short_processes_share_their_readings(phone):
    thermal = thermal_of(phone)
    thermal.before(METHOD, cool=True)
    watch = thermal.watch(0)
    phone.trips.clear()
    for _ in range(160):
        thermal.before(METHOD, cool=True)
        phone.sleep(0.25)
        thermal.after(transcript(), thermal.watch(0))
    assert thermal.watch(0) == watch
    assert len(phone.trips) == 40
    assert sum("dumpsys battery" in command for _, command in phone.trips) == 1


@pytest.mark.parametrize(
    ("unfit", "words"), [({"level": 9}, "low, at 9%"), ({"temperature": 480}, "too hot, at 48 °C")]
)
def test_an_unfit_battery_pauses_and_then_stops(phone, unfit, words):
    phone.write("dumpsys battery", samples.battery(**unfit))
    with pytest.raises(DeviceError, match=rf"Model \(S1\): the battery is {words}.*--resume"):
        thermal_of(phone).before(METHOD, cool=True)
    assert phone.now_s == 60
    assert words in phone.warnings[0]


def test_a_charging_battery_gets_the_time_that_it_needs(phone):
    phone.write("dumpsys battery", samples.battery(level=15))
    phone.as_time_passes = lambda now_s: phone.write(
        "dumpsys battery", samples.battery(level=15 + int(now_s / 40))
    )
    assert thermal_of(phone).before(METHOD, cool=True).waited_s == 200


def flag_of(after):
    return after.disturbance and after.disturbance.flag


def judged(phone, clocks, caps=None, **how):
    thermal = thermal_of(phone)
    rounds = [(30000, clock, cap) for clock, cap in zip(clocks, caps or [TOP] * len(clocks), strict=True)]
    return thermal.after(transcript(rounds=rounds, **how), thermal.watch(0))


@pytest.mark.parametrize(
    ("clocks", "how", "disturbance"),
    [
        ([TOP] * 5, {}, None),
        ([300_000, 900_000, TOP, TOP, TOP], {}, None),
        ([TOP, TOP, 900_000, TOP, TOP], {}, None),
        ([TOP, 1_500_000, 1_500_000, 1_500_000], {}, None),
        ([TOP, TOP, None, "<unknown>", 0], {}, None),
        ([TOP, TOP, TOP, 300_000, 300_000], {"seconds": 2.5}, None),
        ([TOP, TOP, 900_000, 900_000], {"busy": 0.6}, None),
        ([TOP, TOP, 1_500_000, 1_500_000], {}, "throttled"),
        ([TOP] * 4, {"slept_ns": 2000}, None),
        ([TOP] * 4, {"slept_ns": None}, None),
        ([TOP] * 4, {"slept_ns": SECOND}, "suspended"),
    ],
)
def test_clock_and_sleep(phone, clocks, how, disturbance):
    assert flag_of(judged(phone, clocks, **how)) == disturbance


def test_a_lowered_cap_is_throttling_even_between_two_readings(phone):
    after = judged(phone, [TOP] * 3, [TOP, 1_800_000, TOP])
    assert after.disturbance == (
        "throttled",
        "the clock was capped at 1800 MHz, down from 2000 MHz",
    )
    assert flag_of(judged(phone, [TOP], [1_000_000], seconds=0.1, first_s=9.9)) == "throttled"
    assert judged(phone, [TOP] * 4, [1_000_000, TOP, TOP, TOP], first_s=9).disturbance is None


@pytest.mark.parametrize(
    ("cap", "floor", "disturbance"),
    [(1_800_000, 300_000, None), (1_000_000, 1_000_000, None), (1_000_000, 300_000, "throttled")],
    ids=["boost rates held back", "fixed performance mode", "throttled before the run"],
)
def test_a_cap_that_was_there_from_the_start(phone, cap, floor, disturbance):
    phone.clock_files(0, scaling_max=cap, scaling_min=floor)
    assert flag_of(judged(phone, [cap] * 3, [cap] * 3)) == disturbance


def test_a_cap_from_before_the_run_is_told_against_the_real_top(phone):
    phone.clock_files(0, scaling_max=600_000, cpuinfo_max=2_400_000)
    after = judged(phone, [600_000] * 3, [600_000] * 3)
    assert after.disturbance.detail == "the clock was capped at 600 MHz, down from 2400 MHz"


def test_the_thermal_status_counts_for_samples_and_not_for_a_crash(phone):
    phone.write("dumpsys thermalservice", samples.thermalservice(("CPU", 0, 35.0), status=2))
    assert judged(phone, [TOP]).disturbance.detail == "Android reports moderate throttling"
    assert thermal_of(phone).after(Transcript(end=Error("died")), ()).disturbance is None


def test_readings_go_by_path_and_keep_the_hottest_zone(phone):
    phone.zone(1, "cpu1", 30000)
    thermal = thermal_of(phone)
    watch = ("/sys/class/power_supply/battery/current_now", *thermal.watch(0))
    rounds = [(-50000, 40000, 455, TOP, TOP), (-50000, 47000, -274000, None, TOP)]
    after = thermal.after(transcript(rounds=rounds), watch)
    assert [(at_ns // SECOND, sensor, value) for at_ns, sensor, value in after.readings] == [
        (10, "cpu_c", 45.5),
        (10, "clock_khz", TOP),
        (10, "max_clock_khz", TOP),
        (11, "cpu_c", 47),
        (11, "max_clock_khz", TOP),
    ]
    assert after.cpu_c == 47


def test_a_sustained_process_is_followed_where_zones_are_denied(tmp_path):
    phone = FolderPhone(tmp_path)
    phone.write("dumpsys thermalservice", samples.thermalservice(("CPU", 0, 52.0)))
    thermal, said = thermal_of(phone), transcript()
    thermal.follow(said.samples[0])
    assert thermal.after(said, thermal.watch(None)).readings == [(14 * SECOND, "cpu_c", 52)]


def test_zones_are_found_again_after_a_restart(phone):
    thermal = thermal_of(phone)
    thermal.after(transcript(start_s=500), thermal.watch(None))
    phone.zone(0, "modem", 60000)
    phone.zone(1, "cpu0", 33000)
    thermal.after(transcript(start_s=20), ())
    assert thermal.watch(None) == ("/sys/class/thermal/thermal_zone1/temp",)


def test_a_redo_waits_for_the_cap_to_lift_but_not_again_and_again(phone):
    thermal = thermal_of(phone)
    watch, capped = thermal.watch(0), transcript(rounds=[(30000, 900_000, 900_000)])

    def waited_after_throttling():
        phone.clock_files(0, scaling_max=900_000)
        assert flag_of(thermal.after(capped, watch)) == "throttled"
        return thermal.before(METHOD, cool=True).waited_s

    phone.as_time_passes = lambda now_s: now_s == 3 and phone.clock_files(0, scaling_max=TOP)
    assert [waited_after_throttling() for _ in range(3)] == [3, 6, 0]
