import json
import subprocess

import pytest

from cryptobench.devices import phone as phone_module
from cryptobench.devices.discovery import select_devices
from cryptobench.errors import NoDeviceError

SPACED = "adb-TEST0001-x (2)._adb-tls-connect._tcp"
NOBODY = "127.0.0.1:5999"


def select(serials=(), servers=()):
    warnings = []
    return [device.info.serial for device in select_devices(serials, servers, warnings.append)], warnings


def test_every_phone_by_default_and_the_workstation_only_by_name(phones):
    lab = phones(2)
    assert select() == ([lab[0].serial, lab[1].serial], [])
    assert select([lab[1].serial, "host", "host"]) == (["host", lab[1].serial], [])


def test_a_phone_is_named_as_for_adb_or_by_its_id(phones, monkeypatch):
    lab = phones(2)
    first, second = ([lab[0].serial], []), ([lab[1].serial], [])
    assert (select(["model:Test_Phone_2"]), select([lab[1].device_id, lab[1].serial])) == (second, second)
    monkeypatch.setenv("ANDROID_SERIAL", lab[1].serial)
    assert (select(), select([lab[0].device_id])) == (second, first)
    monkeypatch.setenv("ANDROID_SERIAL", "ZX1")
    with pytest.raises(NoDeviceError, match="ANDROID_SERIAL names ZX1"):
        select()


def test_the_server_is_chosen_as_for_adb(phones):
    lab = phones()
    listed = lab.cryptobench("devices", env={"ANDROID_ADB_SERVER_PORT": "", "ANDROID_SERIAL": "ZX1"})
    assert lab[0].serial in listed.stdout, listed.stderr
    socket = f"localfilesystem:{lab.folder}/adb.socket"
    for arguments in (
        ["disconnect"],
        ["-L", socket, "start-server"],
        ["-L", socket, "connect", lab[0].serial],
    ):
        subprocess.run(["adb", *arguments], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    listed = lab.cryptobench("devices", "--json", env={"ADB_SERVER_SOCKET": socket})
    assert [(it["device_id"], it["adb_server"]) for it in json.loads(listed.stdout)] == [("TEST0001", socket)]


@pytest.mark.parametrize(
    ("attached", "serials", "message"),
    [
        ({}, [], "No phone is attached.*--device host"),
        ({"ZX1": "unauthorized"}, [], "ZX1: unauthorized. Unlock the phone"),
        ({"ZX1": "offline"}, ["ZX1"], "ZX1: offline. Plug it in again"),
        ({"ZX1": "no permissions (udev); see [x]"}, [], "ZX1: no permissions. Install udev rules"),
        ({"ZX1": "recovery"}, [], "ZX1: recovery. Restart the phone into Android"),
        ({"ZX123": "offline"}, ["ZX124"], "ZX124: no such phone is attached. Did you mean ZX123"),
        ({}, [NOBODY], f"{NOBODY}: cannot connect .*refused"),
    ],
)
def test_no_usable_phone_says_what_to_do(phones, attached, serials, message):
    phones(0).proxy(attached)
    with pytest.raises(NoDeviceError, match=message):
        select(serials)


def test_a_named_phone_that_is_away_is_reported_and_the_others_go_on(phones):
    lab, warnings, missing = phones(), [], []
    [device] = select_devices(["hots", lab[0].serial], [], warnings.append, missing.append)
    assert (device.info.serial, missing) == (lab[0].serial, ["hots"])
    assert "Did you mean host?" in warnings[0]


def test_troubled_phones_hold_up_no_other(phones, monkeypatch):
    monkeypatch.setattr(phone_module, "IDENTIFY_TIMEOUT_S", 2)
    lab = phones(4)
    lab[0].freeze()
    lab[1].set_properties({"sys.boot_completed": None})
    lab[2].set_properties({"ro.build.version.sdk": 19})
    serials, warnings = select()
    assert serials == [lab[3].serial]
    assert [warning.split(": ")[1].split(".")[0] for warning in warnings] == [
        "not answering",
        "booting",
        "too old",
    ]


def test_a_phone_attached_twice_is_used_once_over_usb(phones):
    lab = phones()
    lab.proxy({SPACED: lab[0], "usb1": lab[0]})
    assert select() == (["usb1"], [f"Test Phone 1 (usb1) is also attached as {SPACED}. It is used once."])
    [device] = select_devices([SPACED], [], pytest.fail)
    assert (device.info.wireless, device.run(["echo", "hi"]).output) == (True, "hi\n")


def test_a_usb_phone_comes_back(phones):
    lab = phones()
    lab.proxy({"usb 1": lab[0]})
    [device] = select_devices([], [], pytest.fail)
    lab[0].unplug()
    assert not device.reconnect(0.2)
    lab[0].plug()
    assert device.reconnect(30)


def test_an_address_is_connected_on_demand_and_a_dead_server_started(phones):
    lab = phones()
    lab.adb("kill-server")
    assert select([lab[0].serial]) == ([lab[0].serial], [])


def test_several_servers_of_which_one_is_down(phones):
    lab = phones(2)
    second = lab.second_server(lab[1])
    assert select(servers=[second]) == ([lab[1].serial], [])
    serials, [warning] = select(servers=[lab.server, NOBODY, second, "localhost:5037"])
    assert serials == [lab[0].serial, lab[1].serial]
    assert f"adb server at {NOBODY} does not answer" in warning
    with pytest.raises(NoDeviceError, match="does not answer"):
        select(servers=[NOBODY])


def test_the_devices_command(phones):
    lab = phones()
    lab[0].set_battery(level=64, temp_c=30.5, plugged=False)
    lab.proxy({SPACED: lab[0], "ZX1": "unauthorized"})
    listed = lab.cryptobench("devices", "--json")
    locked, usable = json.loads(listed.stdout)
    expected = {"serial": SPACED, "state": "device", "model": "Test Phone 1", "sdk": 30, "abis": ["x86_64"]}
    expected |= {"plugged": False, "battery_level": 64, "battery_c": 30.5, "cpu_c": 31.5, "skin_c": 29.0}
    assert usable.items() >= expected.items()
    assert locked.items() >= (dict.fromkeys(expected) | {"serial": "ZX1", "state": "unauthorized"}).items()
    assert (listed.returncode, "Unlock the phone" in listed.stderr) == (0, True)
    assert "64% on battery" in lab.cryptobench("devices").stdout


def test_the_devices_command_with_no_phone(phones):
    lab = phones(0)
    listed = lab.cryptobench("devices", "--json")
    assert (listed.returncode, json.loads(listed.stdout)) == (0, [])
    assert "No phone is attached" in listed.stderr
    assert lab.cryptobench("devices", "--adb-server", NOBODY).returncode == 3
