"""Phones that are noisy, share a serial, block the shell, or are no phones at all."""

import json

import pytest
from adbutils import AdbConnection

from cryptobench.devices import controls, journal, lock, storage, switches, vendors
from cryptobench.devices.adb_server import Transport, parse_long_list
from cryptobench.devices.connection import Connection
from cryptobench.devices.discovery import select_devices
from cryptobench.devices.host import Workstation
from cryptobench.devices.kinds import kind_of
from cryptobench.devices.properties import describe
from cryptobench.sensors.status import read_status
from cryptobench.study.method import Controls

EVERYTHING = Controls(
    airplane_mode=True, screen="off", stay_awake=True, fixed_performance=True, perf_counters=True
)
XIAOMIS_SWITCH = '"USB debugging (Security settings)"'


def make_chatty(phone):
    """A vendor's line of no known form, beside the linker's."""
    phone.make_noisy()
    with (phone.root / "system/services/common.sh").open("a") as tools:
        tools.write("echo 'libperf: config 7 not found, using 1 2 3'\n")


def number_of(device):
    return device.read_files(["/data/phone/setting.secure.android_id"]).popitem()[1].strip()[-1]


def test_a_noisy_phone_with_a_generic_serial_is_one_phone_under_two_serials(phones):
    lab, warnings = phones(), []
    lab[0].set_properties({"ro.serialno": "0123456789ABCDEF"})
    quiet_id = lab[0].device().info.device_id
    make_chatty(lab[0])
    lab.proxy({"usb": lab[0], "10.0.0.2:5555": lab[0]})
    [device] = select_devices([], [], warnings.append)
    assert (device.info.serial, device.info.device_id) == ("usb", quiet_id)
    assert "It is used once" in warnings[0]


def test_noise_changes_no_control_and_no_reading(phones):
    lab = phones()
    lab.proxy({"usb": lab[0]})
    [device] = select_devices([], [], pytest.fail)
    before, status = lab[0].state(), read_status(device)
    make_chatty(lab[0])
    with controls.applied(device, EVERYTHING, pytest.fail) as effective, controls.battery_unplugged(device):
        assert (len(effective), lab[0].state()["perf_harden"]) == (5, "0")
    assert (lab[0].state(), journal.unrestored()) == (before, {})
    assert read_status(device) == status
    assert storage.free_bytes(device) > 0


def test_the_linkers_warnings_reach_no_caller(phones):
    phone = phones()[0]
    phone.make_noisy()
    device, argv = phone.device(), ["getprop", "ro.build.version.sdk"]
    channel = device.start(argv, {})
    assert (device.run(argv).output, channel.read_line(10), channel.read_line(10)) == ("30\n", "30", None)
    channel.close()


@pytest.mark.parametrize("noise", ["", "WARNING: linker: a: unused DT entry\n", "vendor: cores 4 2 1 up\n"])
@pytest.mark.parametrize(
    ("table", "free_bytes"),
    [
        ("Filesystem 1K-blocks Used Available Use%\n/dev/dm-5 900 100 800 12% /data\n", 800 * 1024),
        ("Filesystem Size Used Free Blksize\n/data/local/tmp 12.5G 11.0G 1.5G 4096\n", 1.5 * 2**30),
        ("Filesystem 1K-blocks Used Available\n/dev/block/a-long-name\n 900 100 0 100% /data\n", 0),
        ("df: not found\n", None),
    ],
)
def test_free_space(noise, table, free_bytes):
    assert storage.parse_free_bytes(noise + table + noise) == free_bytes


@pytest.mark.parametrize("on_phone", [True, False])
def test_a_channel_knows_its_programs_pid(phones, on_phone):
    device = phones(profile="old")[0].device() if on_phone else Workstation()
    channel = device.start(["sh", "-c", "echo $$"], {})
    assert int(channel.read_line(10)) == channel.pid
    channel.close()


@pytest.mark.parametrize("alike", ["usb serial", "serial number", "android id"])
def test_two_phones_with_one_serial_are_two_phones(phones, alike):
    lab = phones(2)
    for phone in lab.phones:
        if alike != "usb serial":
            phone.set_properties({"ro.serialno": "TWIN"})
        if alike == "android id":
            phone.write("data/phone/setting.secure.android_id", "c10ed0000000000f")
    lab.proxy({"TWIN": lab.phones})
    first, second = select_devices(["TWIN"], [], pytest.fail)
    assert (first.info.model, second.info.model) == ("Test Phone 1", "Test Phone 2")
    assert first.info.device_id != second.info.device_id
    assert (first.info.device_id == "TEST0001") == (alike == "usb serial")
    with lock.hold(first, "a run"), lock.hold(second, "a run"):
        assert second.run(["getprop", "ro.product.model"]).output == "Test Phone 2\n"


def test_a_twin_that_comes_back_is_not_taken_for_the_other(phones):
    lab = phones(2)
    for phone in lab.phones:
        phone.set_properties({"ro.serialno": "TWIN", "ro.product.model": "Same"})
    lab.proxy({"TWIN": lab.phones, "10.0.0.2:5555": lab[1]})
    warnings = []
    first, second = select_devices([], [], warnings.append)
    assert (first.info.label != second.info.label, len(warnings)) == (True, 1)
    rows = json.loads(lab.cryptobench("devices", "--json").stdout)
    assert [row["state"] for row in rows if row["serial"] == "TWIN"] == ["device", "device"]
    lab[0].unplug()
    assert not first.reconnect(1)
    lab[0].plug()
    assert first.reconnect(30)
    assert (number_of(first), number_of(second)) == ("1", "2")


def test_the_long_list():
    listing = (
        "a b                    device usb:1-2 product:x model:y device:z transport_id:7\n"
        "a b                    no permissions (udev); see [x] usb:1-3 transport_id:9\n"
        "other                  device 2-1 transport_id:3\n"
    )
    expected = [Transport("a b", "device", 7, "usb:1-2"), Transport("a b", "no permissions", 9)]
    assert parse_long_list(listing, ["a b"]) == expected


def test_stay_awake_off_the_charger_is_a_warning(phones):
    phone, warnings = phones()[0], []
    phone.set_battery(plugged=False)
    with controls.applied(phone.device(), Controls(stay_awake=True), warnings.append):
        assert ["acts only on a charger" in warning for warning in warnings] == [True]


def test_xiaomis_switch_is_named_until_it_is_on(phones):
    lab, warnings = phones(profile="snapdragon"), []
    phone, wanted = lab[0], Controls(stay_awake=True, screen="off")
    with controls.applied(phone.device(), wanted, warnings.append) as effective:
        assert (effective, [XIAOMIS_SWITCH in warning for warning in warnings]) == ({}, [True, True])
    phone.allow_security_settings()
    assert journal.change(phone.device(), switches.STAY_AWAKE, "7") is None
    phone.set_properties({"persist.security.adbinput": 0})
    assert XIAOMIS_SWITCH in lab.cryptobench("restore").stderr


@pytest.mark.parametrize(
    ("maker", "refusal", "named"),
    [
        ("OPPO", "java.lang.SecurityException: Permission denial: writing to settings", True),
        ("realme", "it reads back as off", True),
        ("OnePlus", "java.lang.SecurityException: Permission Denial: not allowed to send broadcast", False),
        ("OnePlus", "Unknown command: set-fixed-performance-mode-enabled", False),
        ("Google", "java.lang.SecurityException", False),
    ],
)
def test_a_switch_is_named_only_where_it_can_be_the_cause(maker, refusal, named):
    advice = vendors.advice_on(refusal, describe({"ro.product.manufacturer": maker}, "serial", "id"))
    assert ("Disable permission monitoring" in (advice or "")) == named


def test_counters_that_a_killed_run_opened_are_locked_again(phones):
    lab = phones()
    assert journal.change(lab[0].device(), switches.PERF_COUNTERS, "on") is None
    assert lab[0].state()["perf_harden"] == "0"
    assert (lab.cryptobench("restore").returncode, lab[0].state()["perf_harden"]) == (0, "1")


def test_counters_that_were_never_locked_are_left_alone(phones):
    phone = phones(profile="old")[0]
    with controls.applied(phone.device(), Controls(perf_counters=True), pytest.fail):
        assert phone.calls() == []


@pytest.mark.parametrize(
    ("properties", "kind"),
    [
        ({"ro.hardware": "qcom", "ro.build.characteristics": "tablet", "qemu.hw.mainkeys": "0"}, "phone"),
        ({"ro.boot.qemu": "1", "ro.build.characteristics": "tv"}, "emulator"),
        ({"ro.hardware": "redroid"}, "emulator"),
        ({"ro.product.device": "waydroid_arm64"}, "emulator"),
        ({"ro.hardware": "windows_x86_64"}, "emulator"),
        ({"ro.product.manufacturer": "Genymobile"}, "emulator"),
        ({"ro.product.manufacturer": "samsung", "bst.version": "5"}, "emulator"),
        ({"ro.build.characteristics": "nosdcard,tv"}, "tv"),
        ({"ro.build.characteristics": "mbx"}, "tv"),
        ({"ro.hardware": "rpi4", "ro.build.characteristics": "tv"}, "board"),
        ({"ro.product.manufacturer": "Khadas"}, "board"),
        ({"ro.build.characteristics": "nosdcard,watch"}, "other"),
        ({"ro.hardware.type": "automotive"}, "other"),
    ],
)
def test_devices_that_are_not_phones(properties, kind):
    assert kind_of(properties, "serial") == kind


def test_no_private_method_of_adbutils_is_overridden():
    shared = vars(Connection).keys() & vars(AdbConnection).keys()
    assert [name for name in shared if name.startswith("_") and not name.endswith("__")] == []
