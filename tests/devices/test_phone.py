"""Commands and programs on a phone, through a real adb server and adbd."""

import os
import signal
import threading

import pytest

from cryptobench.errors import DeviceError, DeviceLostError
from tests.devices.support import has_ended, start_stubborn
from tests.phone.lab import wait_for

AWKWARD = [
    "a b",
    "it's",
    '"; touch /data/local/tmp/x; "',
    "$(id)",
    "`id`",
    "*",
    "\\n",
    "two\nlines",
    "é",
    "",
    "#",
]


def test_identity(phones):
    info = phones()[0].device().info
    assert (info.device_id, info.model, info.sdk, info.abis) == ("TEST0001", "Test Phone 1", 30, ("x86_64",))
    assert (info.kind, info.wireless) == ("phone", True)


def test_phones_that_share_a_serial_number_get_ids_of_their_own(phones):
    lab = phones(2)
    for phone in lab.phones:
        phone.set_properties({"ro.serialno": "0123456789ABCDEF"})
    first, second, again = (lab[index].device().info.device_id for index in (0, 1, 0))
    assert first == again != second


def test_arguments_arrive_as_data(phones):
    device = phones()[0].device()
    assert device.run(["printf", "<%s>", *AWKWARD]).output == "".join(f"<{text}>" for text in AWKWARD)
    for text in AWKWARD[:7]:
        channel = device.start(["printenv", "VALUE"], {"VALUE": text})
        assert channel.read_line(10) == text
        channel.close()


@pytest.mark.parametrize(
    ("argv", "exit_code", "output"),
    [
        (["sh", "-c", "echo out; echo err >&2; exit 3"], 3, "out\nerr\n"),
        (["printf", "a\\r\\r\\nb"], 0, "a\nb"),
        (["sh", "-c", "kill -9 $$"], 137, ""),
        (["cat"], 0, ""),
    ],
)
def test_exit_codes_and_output(phones, argv, exit_code, output):
    result = phones()[0].device().run(argv)
    assert (result.exit_code, result.output) == (exit_code, output)


def test_missing_commands_long_output_and_long_commands(phones):
    device = phones()[0].device()
    assert device.run(["no-such-command"]).exit_code == 127
    assert device.run(["seq", "200000"]).output.splitlines() == [str(n + 1) for n in range(200_000)]
    with pytest.raises(DeviceError, match="longer than"):
        device.run(["echo", "x" * 5000])


def test_output_that_is_cut_short_is_a_loss(phones):
    device = phones()[0].device()
    with pytest.raises(DeviceLostError, match=r"Test Phone 1 .* cut short"):
        device.run(["sh", "-c", "echo half; kill -9 $(cat /data/phone/adbd.pid); sleep 5"])


def test_the_deadline_is_for_the_whole_call(phones):
    with pytest.raises(DeviceLostError, match="no answer in time"):
        phones()[0].device().run(["sh", "-c", "while :; do echo alive; sleep 0.05; done"], timeout_s=0.4)


def test_read_files(phones):
    phone = phones()[0]
    phone.write("sys/x/a b", "back\\slash\n  two ")
    phone.write("sys/x/denied", "secret")
    (phone.root / "sys/x/denied").chmod(0)
    (phone.root / "sys/x/empty").touch()
    absent = [f"/sys/absent/$(id)/{number:0100}" for number in range(100)]
    assert phone.device().read_files([*absent, "/sys/x/*", "/sys/class/thermal/thermal_zone[0-0]/temp"]) == {
        "/sys/x/a b": "back\\slash\n  two \n",
        "/sys/x/denied": None,
        "/sys/x/empty": "",
        "/sys/class/thermal/thermal_zone0/temp": "31500\n",
    }


def test_a_channel_carries_long_lines_unchanged_and_keeps_its_input_open(phones):
    channel = (
        phones()[0].device().start(["sh", "-c", "head -n 1; read -r x; echo $x >&2; printf end; exit 5"], {})
    )
    line = "\x03\x04\x11\x13\x1a" + "x" * 100_000
    channel.write(line + "\n")
    assert channel.read_line(10) == line
    with pytest.raises(TimeoutError):
        channel.read_line(0.05)
    channel.write("go\n")
    assert [channel.read_line(10) for _ in range(4)] == ["go", "end", None, None]
    assert channel.exit_code == 5
    channel.write("too late\n")
    channel.close()


def test_a_program_that_never_reads_its_job_still_gives_its_reason(phones):
    channel = phones()[0].device().start(["/data/local/tmp/absent"], {})
    channel.write(("x" * 999 + "\n") * 100)
    assert "absent" in channel.read_line(10)
    assert (channel.read_line(10), channel.exit_code) == (None, 127)
    channel.close()


def test_close_from_another_thread_ends_a_stopped_program(phones):
    phone = phones()[0]
    channel, pid = start_stubborn(phone, phone.device())
    os.kill(pid, signal.SIGSTOP)
    threading.Timer(0.05, channel.close).start()
    assert (channel.read_line(30), channel.exit_code) == (None, 137)
    wait_for(lambda: has_ended(pid))


def test_clean_up_spares_a_process_that_has_the_pid_of_an_old_one(phones):
    phone = phones()[0]
    device = phone.device()
    channel, pid = start_stubborn(phone, device)
    started = phone.tmp / "cryptobench/started"
    own_pid, born = started.read_text().split()
    started.write_text(f"{own_pid} {int(born) - 1}\n")
    device.clean_up()
    assert not has_ended(pid)
    channel.close()


@pytest.mark.parametrize("fault", ["adbd", "server", "unplugged"])
def test_a_drop_is_a_loss_and_the_phone_comes_back(phones, fault):
    lab = phones()
    device = lab[0].device()
    channel = device.start(["cat"], {})
    channel.write("here\n")
    assert channel.read_line(10) == "here"
    {"adbd": lab[0].kill_adbd, "server": lab.kill_server, "unplugged": lab[0].unplug}[fault]()
    with pytest.raises(DeviceLostError):
        channel.read_line(10)
    channel.close()
    if fault == "unplugged":
        assert not device.reconnect(0.2)
        lab[0].plug()
    assert device.reconnect(30)
    assert device.run(["echo", "back"]).output == "back\n"


def test_a_frozen_phone_misses_its_deadline(phones):
    phone = phones()[0]
    device = phone.device()
    phone.freeze()
    with pytest.raises(DeviceLostError, match="no answer in time"):
        device.run(["true"], timeout_s=0.2)
    phone.thaw()
    assert device.reconnect(30)


def test_reconnect_waits_for_the_boot_and_for_the_same_phone(phones):
    phone = phones()[0]
    device = phone.device()
    phone.set_properties({"sys.boot_completed": None})
    assert not device.reconnect(0)
    phone.set_properties({"sys.boot_completed": 1, "ro.serialno": "ANOTHER"})
    assert not device.reconnect(0)
    phone.set_properties({"ro.serialno": phone.device_id, "ro.build.fingerprint": "updated"})
    assert device.reconnect(0)
    assert device.info.fingerprint == "updated"


def test_a_server_on_another_port_may_be_a_tunnel_and_is_not_restarted(phones):
    lab = phones()
    lab.second_server(lab[0])
    device = lab[0].device()
    lab.adb("-P", "5038", "kill-server")
    assert not device.reconnect(0)
    with pytest.raises(DeviceLostError, match=r"server at 127\.0\.0\.1:5038 is down"):
        device.run(["true"])
