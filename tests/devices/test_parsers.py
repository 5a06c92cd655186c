import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.devices import properties
from cryptobench.devices.adb_server import AdbServer, default_server, is_wireless, parse_devices, parse_server
from cryptobench.errors import UsageError
from tests.captures import captures

GETPROP = """\
[gsm.imei]: [351234567890123]
[persist.history]: [reboot,1
shutdown,2]
[ro.build.version.sdk]: [34]
[ro.product.cpu.abilist]: [arm64-v8a,armeabi-v7a]
[ro.product.model]: [Pocket [5G]]
[ro.serialno]: [R58M12ABCDE]
[ro.soc.model]: []
"""


def states_in(listing):
    return {each.serial: each.state for each in parse_devices(listing)}


def describe(text):
    return properties.describe(properties.parse_properties(text), "serial", "id")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r\r\n"])
def test_values_can_be_empty_span_lines_and_hold_brackets(newline):
    found = properties.parse_properties(GETPROP.replace("\n", newline))
    assert found["persist.history"] == "reboot,1\nshutdown,2"
    assert (found["ro.product.model"], found["ro.soc.model"], len(found)) == ("Pocket [5G]", "", 7)


def test_a_value_that_is_cut_off_is_left_out():
    assert properties.parse_properties("[a]: [1\n[b]: [2]\n[c]: [3") == {"b": "2"}


def test_the_kept_dump_has_no_identities():
    dump = describe(GETPROP).dumps["getprop"]
    assert "Pocket" in dump
    assert "351234567890123" not in dump
    assert "R58M12ABCDE" not in dump


def test_old_builds_name_their_abis_one_by_one():
    info = describe("[ro.product.cpu.abi]: [armeabi-v7a]\n[ro.product.cpu.abi2]: [armeabi]\n")
    assert (info.abis, info.sdk) == (("armeabi-v7a", "armeabi"), None)


@pytest.mark.parametrize("serial", ["", "unknown", "0123456789ABCDEF", "0000000000", "EMULATOR34X1X19X0"])
def test_a_generic_serial_number_is_no_identity(serial):
    assert properties.own_serial({"ro.serialno": serial}) is None
    assert properties.own_serial({"ro.serialno": serial, "ro.boot.serialno": "ZY22"}) == "ZY22"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(GETPROP.splitlines()) | st.text(max_size=20)), st.integers(0, 400))
def test_no_text_crashes_a_parser(lines, cut):
    text = "\n".join(lines)[:cut]
    assert describe(text).model
    assert all(states_in(text))


def test_serials_and_states_can_hold_spaces():
    listing = (
        "a b (2)._adb-tls-connect._tcp\tdevice\nZX1\tno permissions (udev); see [device]\nZX2\trecovery\n"
    )
    states = {"a b (2)._adb-tls-connect._tcp": "device", "ZX1": "no permissions", "ZX2": "recovery"}
    assert states_in(listing) == states
    assert states_in("my device 1\toffline\n") == {"my device 1": "offline"}


@pytest.mark.parametrize(
    ("serial", "wireless"),
    [
        ("10.0.0.2:5555", True),
        ("[fe80::1]:5555", True),
        ("adb-ZX1-abc (2)._adb-tls-connect._tcp", True),
        ("emulator-5554", False),
        ("28131FDH2000", False),
    ],
)
def test_wireless_serials(serial, wireless):
    assert is_wireless(serial) is wireless


@pytest.mark.parametrize(
    ("environ", "server"),
    [
        ({}, AdbServer("127.0.0.1", 5037)),
        ({"ANDROID_ADB_SERVER_PORT": "5040"}, AdbServer("127.0.0.1", 5040)),
        ({"ANDROID_ADB_SERVER_HOST": "Shelf"}, AdbServer("shelf", 5037)),
        ({"ADB_SERVER_SOCKET": "tcp:5041"}, AdbServer("127.0.0.1", 5041)),
        ({"ADB_SERVER_SOCKET": "tcp:[::1]:5042"}, AdbServer("::1", 5042)),
    ],
)
def test_the_default_server_follows_adbs_variables(environ, server):
    assert default_server(environ) == server


@pytest.mark.parametrize(
    "text", ["", "5037", "shelf:", "shelf:port", "shelf:70000", "a b:1", "http://shelf:1"]
)
def test_a_bad_server_is_a_usage_error(text):
    with pytest.raises(UsageError, match="HOST:PORT"):
        parse_server(text)


@captures("getprop")
def test_real_phones_properties(text, expected):
    info = describe(text)
    found = (info.model, info.release, info.sdk, list(info.abis))
    assert found == tuple(expected[key] for key in ("model", "release", "sdk", "abilist"))
    assert info.kind == ("emulator" if expected["emulator"] else "phone")


@captures("adb_devices")
def test_real_device_lists(text, expected):
    # These were pasted from a terminal, where the server's tab has become spaces.
    listing = re.sub(r" +(?=(device|unauthorized|authorizing)\b(?!:))", "\t", text)
    assert states_in(listing) == {each["serial"]: each["state"] for each in expected["devices"]}
