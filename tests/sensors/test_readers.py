import os

import pytest

from cryptobench.devices.device import ShellResult
from cryptobench.devices.host import Workstation
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.payload.launch import Launcher
from cryptobench.runner.energy.sources import all_sources
from cryptobench.sensors import waking
from cryptobench.sensors.cpu import cpufreq_file, read_cpu, read_cpufreq
from cryptobench.sensors.gather import gather
from cryptobench.sensors.status import StatusReader, read_status
from cryptobench.sensors.unavailable import Unavailable, value_or_none
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from tests.phone.lab import wait_for
from tests.sensors import samples
from tests.sensors.folder_phone import FolderPhone


def survey(device):
    sources = all_sources(device, Launcher(device), None, None, 1, resets_history=False)
    return {source.name: source.check() for source in sources}


@pytest.fixture
def phone(tmp_path, monkeypatch):
    monkeypatch.setattr(waking, "LONGEST_LOAD_S", 0.1)
    return FolderPhone(tmp_path)


def test_the_thermometer_falls_back_and_is_named(phone):
    def seen():
        status = read_status(phone)
        return status.source, status.temperature_c, value_or_none(status.cpu_c)

    assert seen() == (None, None, None)
    phone.write("dumpsys battery", samples.battery())
    assert seen() == ("battery", 30.1, None)
    phone.write("dumpsys thermalservice", samples.thermalservice(ready=False))
    phone.zone(0, "cpu0", 36000)
    phone.zone(1, "cpu1", 375)
    phone.zone(2, "pm8350_tz", 70000)
    assert seen() == ("zones", 37.5, 37.5)
    phone.write("dumpsys thermalservice", samples.thermalservice(("CPU", 0, 41.0)))
    assert seen() == ("thermalservice", 41.0, 41.0)


def test_a_reading_is_one_round_trip_and_the_probe_is_kept(phone):
    phone.write("dumpsys battery", samples.battery())
    phone.write("dumpsys thermalservice", samples.thermalservice(("skin", 3, 33.0)))
    phone.zone(7, "cpu0", 36000)
    phone.supply(type="Battery", temp=300)
    reader = StatusReader(phone, phone.kept.__setitem__)
    assert phone.kept["dumpsys battery"] == samples.battery()
    assert "thermal_zone7/temp: 36000" in phone.kept["sysfs"]
    phone.trips.clear()
    phone.zone(7, "cpu0", 39000)
    status = reader.read()
    assert (status.cpu_c, status.skin_c, status.battery_level, status.plugged) == (39, 33, 80, True)
    assert len(phone.trips) == 1
    assert len(phone.trips[0][1]) < 1000


def test_a_frozen_battery_service_gives_way_to_the_kernel(phone):
    phone.write("dumpsys battery", samples.FROZEN)
    assert "updates are stopped" in read_status(phone).battery_level.reason
    phone.supply(type="Battery", status="Charging", capacity=42, temp=333)
    status = read_status(phone)
    assert (status.plugged, status.battery_level, status.battery_c) == (True, 42, 33.3)


def test_a_source_that_goes_silent_gives_way_and_comes_back(phone):
    phone.write("dumpsys battery", samples.battery())
    phone.zone(0, "cpu0", 36000)
    reader = StatusReader(phone)
    phone.zone(0, "cpu0", "")
    assert [reader.read(battery=False).source for _ in range(2)] == [None, "battery"]
    phone.zone(0, "cpu0", 37000)
    assert reader.read(battery=False).cpu_c == 37


def test_only_a_lost_device_raises(phone):
    def failing(error):
        def call(*_):
            raise error

        phone.run = phone.read_files = call

    failing(DeviceError("refused"))
    assert "refused" in read_status(phone).battery_level.reason
    assert read_cpu(phone).pick("big") is None
    failing(DeviceLostError("gone"))
    for read in (read_status, read_cpu, survey):
        with pytest.raises(DeviceLostError):
            read(phone)


def test_output_that_stops_before_its_mark_is_cut_off(phone):
    phone.run = lambda *_: ShellResult(0, samples.battery())
    gathered = gather(phone, ["dumpsys battery"], ["/sys/a"])
    assert "cut off" in gathered.dumps["dumpsys battery"].reason
    assert not gathered.files


def test_a_sensors_path_stays_data(phone):
    paths = ["/sys/class/a/b c", "/sys/class/$(echo x)'/d", "/sys/class/none"]
    phone.write(paths[0], 1)
    phone.write(paths[1], "2")
    assert list(gather(phone, ["true"], paths).files.values()) == ["1", "2", None]


def cores(phone, *max_khz, online=None, parts=("0xd05",), allowed=None):
    phone.write("proc/cpuinfo", samples.cpuinfo(*parts))
    phone.write("sys/devices/system/cpu/present", f"0-{len(max_khz) - 1}\n")
    phone.write("sys/devices/system/cpu/online", online or f"0-{len(max_khz) - 1}\n")
    if allowed:
        phone.write("proc/self/status", f"Name:\tcat\nCpus_allowed_list:\t{allowed}\n")
    for core, khz in enumerate(max_khz):
        if khz:
            phone.clock_files(core, cpuinfo_max=khz)
    return read_cpu(phone)


def test_cores_are_ranked_by_clock_not_by_number(phone):
    cpu = cores(phone, 2_400_000, 2_400_000, 1_800_000, 1_800_000)
    assert [cpu.pick(core) for core in ("big", "little", "any", "3")] == [1, 2, None, 3]
    assert "usable cores are 0, 1, 2, 3" in cpu.pick("4").reason
    assert cpu.description == "Chip 9, 2 x 1.80 GHz + 2 x 2.40 GHz"


@pytest.mark.parametrize("khz", [2_000_000, None])
def test_of_equal_cores_big_is_the_last(phone, khz):
    cpu = cores(phone, *[khz] * 4)
    assert (cpu.pick("big"), cpu.pick("little")) == (3, 0)


@pytest.mark.parametrize(
    ("big_khz", "limit"),
    [(2_400_000, {"online": "0-1"}), (None, {"online": "0-1"}), (2_400_000, {"allowed": "0-1"})],
)
def test_a_little_core_never_passes_for_big(phone, big_khz, limit):
    cpu = cores(phone, 1_800_000, 1_800_000, big_khz, big_khz, **limit)
    assert (cpu.pick("big"), cpu.pick("little")) == (None, 0)
    assert isinstance(cpu.pick("3"), Unavailable)


def test_cores_that_differ_and_cannot_be_ranked_are_not_guessed(phone):
    cpu = cores(phone, None, None, parts=("0xd44", "0xd41"))
    assert cpu.pick("big") is None
    assert isinstance(cpu.pick("little"), Unavailable)


def test_the_candidates_are_the_equally_fast_cores(phone):
    cpu = cores(phone, 1_800_000, 1_800_000, 2_400_000, 2_400_000)
    assert [cpu.candidates(core) for core in ("big", "little", "any", "2")] == [(3, 2), (0, 1), (), (2,)]
    assert isinstance(cpu.candidates("4"), Unavailable)


@pytest.mark.parametrize("khz", [(2_000_000, 1_800_000), (None, None)])
def test_an_in_order_core_is_little_whatever_its_clock(phone, khz):
    cpu = cores(phone, *khz, parts=("0xd05", "0xd0a"))
    assert (cpu.candidates("big"), cpu.candidates("little")) == ((1,), (0,))


def test_the_schedulers_rating_outranks_the_clock(phone):
    for core, capacity in enumerate((1024, 870)):
        phone.write(f"sys/devices/system/cpu/cpu{core}/cpu_capacity", capacity)
    cpu = cores(phone, 2_800_000, 3_000_000, parts=("0xd48", "0xd47"))
    assert (cpu.pick("big"), cpu.pick("little")) == (0, 1)


@pytest.mark.parametrize("profile", ["pixel", "snapdragon", "old"])
def test_a_big_core_that_rests_is_found_and_read(phones, profile):
    phone = phones(profile=profile)[0]
    device, big = phone.device(), max(os.sched_getaffinity(0))

    def rest():
        folder = phone.root / f"sys/devices/system/cpu/cpu{big}/cpufreq"
        wait_for(lambda: profile != "old" or big == 0 or not folder.exists(), 4)

    rest()
    assert read_cpu(device).candidates("big") == (big,)
    rest()
    found = read_cpufreq(device, big, ["cpuinfo_max_freq", "absent"])
    assert found == {cpufreq_file(big, "cpuinfo_max_freq"): "2400000\n"}
    rest()


def test_the_workstation_keeps_to_its_allowed_cores(tmp_path, monkeypatch):
    workstation = FolderPhone(tmp_path, kind="workstation")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {1, 2}, raising=False)
    cpu = cores(workstation, *[3_000_000] * 4)
    assert (cpu.pick("big"), value_or_none(cpu.pick("0"))) == (2, None)
    monkeypatch.delattr(os, "sched_getaffinity")
    cpu = read_cpu(workstation)
    assert cpu.pick("big") is None
    assert "cannot pin" in cpu.pick("0").reason


def test_this_workstation():
    assert read_cpu(Workstation()).description
    assert isinstance(read_status(Workstation()).thermal_status, Unavailable)
    refusals = survey(Workstation())
    assert "workstation" in refusals["batterystats"].reason
    assert refusals["gauge"]


def test_every_source_of_energy_has_one_reader():
    assert sorted(survey(Workstation())) == sorted(ENERGY_SOURCE_NAMES)
