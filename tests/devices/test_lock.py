import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from cryptobench.devices import lease, lock
from cryptobench.devices.device import InUseError
from cryptobench.devices.discovery import select_devices
from cryptobench.errors import DeviceLostError
from tests.devices.support import has_ended, run_python, start_stubborn
from tests.phone.lab import wait_for


def is_lost(device):
    try:
        device.run(["true"])
    except DeviceLostError:
        return True
    return False


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same-user", "another-workstation"])
def test_a_live_run_is_named_and_a_dead_one_does_not_block(phones, tmp_path, elsewhere):
    phone = phones()[0]
    device = phone.device()
    env = {"CRYPTOBENCH_STATE": str(tmp_path / "elsewhere")} if elsewhere else {}
    code = f"""with lock.hold(device, "it's $nightly"):
        from pathlib import Path
        [program] = device.deploy([Path({str(phone.root / "system/bin/toybox")!r})])
        channel = device.start(["sh", "-c", f"trap '' HUP; exec {{program}} sleep 600"], {{}})
        input()"""
    with run_python(code, **env) as holder:
        [pid] = wait_for(phone.payload_pids)
        with (
            pytest.raises(InUseError, match=rf"by it's \$nightly \(process {holder.pid} "),
            lock.hold(device, "x"),
        ):
            pass
        assert not has_ended(pid)
        holder.kill()
    (phone.tmp / "cryptobench/work/left").touch()
    with lock.hold(device, "the next run"):
        wait_for(lambda: has_ended(pid))
        assert not (phone.tmp / "cryptobench/work").exists()


def test_the_lock_follows_the_phone_and_not_its_serial(phones):
    lab = phones(2)
    lab.proxy({"usb": lab[0]})
    [over_usb] = select_devices([], [], pytest.fail)
    with (
        lock.hold(lab[0].device(), "first"),
        lock.hold(lab[1].device(), "beside it"),
        pytest.raises(InUseError, match="first"),
        lock.hold(over_usb, "second"),
    ):
        pass


def test_of_contenders_at_the_same_moment_never_two_win(phones):
    phone = phones()[0]
    with ExitStack() as leases:

        def wins(number):
            with suppress(InUseError):
                leases.enter_context(phone.device().leased(f"owner{number}", "a run"))
                return True
            return False

        with ThreadPoolExecutor(6) as pool:
            assert sum(pool.map(wins, range(6))) <= 1


def test_a_drop_between_calls_is_noticed_and_the_lease_taken_again(phones):
    phone = phones()[0]
    device = phone.device()
    with lock.hold(device, "first"):
        channel, pid = start_stubborn(phone, device)
        phone.kill_adbd(children=False)
        wait_for(lambda: is_lost(device))
        assert device.reconnect(30)
        wait_for(lambda: has_ended(pid))
        channel.close()
        with pytest.raises(InUseError, match="first"), phone.device().leased("other", "second"):
            pass


def test_a_phone_that_was_taken_while_away_is_left_alone(phones):
    phone = phones()[0]
    device, other = phone.device(), phone.device()
    with lock.hold(device, "first"):
        phone.reboot()
        wait_for(lambda: is_lost(device))
        assert other.reconnect(30)
        with other.leased("other", "second"):
            with pytest.raises(InUseError, match="second"):
                device.reconnect(30)
            assert is_lost(device)


@pytest.mark.parametrize(("heartbeat_s", "expires"), [(0.1, False), (60, True)])
def test_a_silent_workstation_loses_its_lease(phones, monkeypatch, heartbeat_s, expires):
    monkeypatch.setattr(lease, "EXPIRY_S", 1)
    monkeypatch.setattr(lease, "HEARTBEAT_S", heartbeat_s)
    device = phones()[0].device()
    with lock.hold(device, "first"):
        if expires:
            wait_for(lambda: is_lost(device))
        else:
            time.sleep(1.5)
        assert is_lost(device) is expires


def test_a_full_phone_can_still_be_held(phones):
    phone = phones(disk="1m")[0]
    phone.fill_disk()
    device = phone.device()
    with lock.hold(device, "first"), pytest.raises(InUseError), phone.device().leased("other", "second"):
        pass
