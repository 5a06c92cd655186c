"""The wake lock, a charger that the run switches, and what a killed run leaves of them."""

import json
import sys
from types import SimpleNamespace

import pytest

from cryptobench.config.load import load_study
from cryptobench.devices import chargers, lease, lock, wifi
from cryptobench.devices.discovery import select_devices
from cryptobench.doctor.energy import check_energy
from cryptobench.errors import ConfigError
from cryptobench.payload.launch import Launcher
from cryptobench.runner.clock import Clock
from cryptobench.runner.energy import power as keeping
from cryptobench.runner.energy.wake_lock import WakeLock, could_suspend
from cryptobench.runner.options import RunOptions
from cryptobench.sensors.battery import parse_battery
from cryptobench.sensors.unavailable import discard_dump
from cryptobench.store.store import Store
from cryptobench.study.power import Charger
from tests.phone import hub
from tests.phone.lab import wait_for
from tests.sensors import samples
from tests.sensors.folder_phone import FolderPhone

CELL = {"library": "boringssl", "algorithm": "SHA-256", "size": 64, "operation": "hash"}
TIMING = {"repeats": 100, "cool_to": "off"}
ENERGY = TIMING | {"energy": True, "energy_repeats": 1, "energy_window": "1s"}
ALLOW = "--allow-charger-commands"
COMMANDS = {"charger_off": ["hub", "-a", "off"], "charger_on": ["hub", "-a", "on"]}


def config(folder, name="lab.yaml", **keys):
    (folder / name).write_text(json.dumps({"benchmarks": [CELL]} | keys), encoding="utf-8")
    return str(folder / name)


def switched(phone):
    return {
        phone.device_id: {
            f"charger_{to}": [sys.executable, hub.__file__, str(phone.root), to] for to in ("on", "off")
        }
    }


def hub_log(phone):
    log = phone.root / "hub.log"
    return log.read_text(encoding="utf-8").split() if log.exists() else []


def test_only_the_named_configs_commands_count(tmp_path):
    config(tmp_path, "other.yaml", power={"A": COMMANDS | {"battery_cells": 2}})
    power = load_study(config(tmp_path, include="other.yaml", power={"B": COMMANDS})).power
    assert (power["A"].charger, power["A"].ignored_charger_in, power["A"].battery_cells) == (
        None,
        "other.yaml",
        2,
    )
    assert power["B"].charger == Charger(off=("hub", "-a", "off"), on=("hub", "-a", "on"))


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        (COMMANDS | {"charger_off": "hub -a off; reboot"}, "no shell reads it"),
        ({"charger_off": ["hub"]}, "give both"),
        (COMMANDS | {"recharge_at": "90%"}, "must be under recharge_to"),
        ({"battery_cells": 9}, "from 1 to 4"),
        ({"charger_of": ["hub"]}, "charger_off"),
    ],
)
def test_a_wrong_power_block(tmp_path, block, fault):
    with pytest.raises(ConfigError, match=fault):
        load_study(config(tmp_path, power={"A": block}))


def test_a_charger_is_switched_with_no_shell_and_restored_once_its_run_is_dead(tmp_path, monkeypatch):
    monkeypatch.setattr(chargers.time, "sleep", lambda _: None)
    phone, said = FolderPhone(tmp_path), []
    marker = tmp_path / "on; $(x) > y"
    on = (sys.executable, "-Sc", "import sys; open(sys.argv[1], 'x').close()", str(marker))
    with lock.hold(phone, "a run"):
        assert "could not be started" in chargers.switch_off(
            phone.info, Charger(off=(str(tmp_path / "no"),), on=on)
        )
        assert chargers.restore_all(said.append) == []
    marker.touch()
    assert chargers.restore_all(said.append) == [False]
    marker.unlink()
    assert chargers.restore_all(said.append) == [True]
    monkeypatch.setattr(chargers.switches, "is_off_the_charger", lambda _: True)
    assert "still shows no charger" in chargers.confirm(phone)
    monkeypatch.setattr(chargers.switches, "is_off_the_charger", lambda _: False)
    assert (chargers.confirm(phone), chargers.restore_all(said.append)) == (None, [])
    assert (marker.exists(), "may still be off" in said[0], "on again" in said[1]) == (True, True, True)


@pytest.mark.parametrize(
    ("text", "wireless", "expected"),
    [
        (samples.ON_BATTERY, False, True),
        (samples.battery(), True, False),
        (samples.ON_BATTERY.replace("AC powered: false", "AC powered: true"), True, True),
        (samples.ON_BATTERY.replace("AC powered: false", "AC powered: true"), False, False),
    ],
)
def test_when_a_phone_could_suspend(text, wireless, expected):
    assert could_suspend(parse_battery(text), wireless=wireless) == expected


@pytest.mark.parametrize(("profile", "runtime"), [("old", "jvm"), ("pixel", "art")])
def test_the_wake_lock_is_held_released_or_refused_with_a_warning(phones, profile, runtime):
    phone, said = phones(profile=profile, runtime=runtime, payloads=["java"])[0], []
    phone.set_compile_time(0)
    device = phone.device()
    wake_lock = WakeLock(device, Launcher(device), said.append)
    wake_lock.want()
    wake_lock.keep()
    assert (phone.holds_wake_lock(), said) == (True, [])
    wake_lock.release()
    wait_for(lambda: not phone.holds_wake_lock())
    phone.refuse_wake_locks()
    wake_lock.keep()
    wake_lock.keep()
    assert ["android.permission.WAKE_LOCK" in line for line in said] == [True]


def test_the_wake_lock_ends_when_the_workstation_falls_silent(phones, monkeypatch):
    phone = phones(payloads=["java"])[0]
    device = phone.device()
    wake_lock = WakeLock(device, Launcher(device), pytest.fail)
    monkeypatch.setattr(lease, "EXPIRY_S", 3)
    monkeypatch.setattr(lease, "HEARTBEAT_S", 0.1)
    with lock.hold(device, "a run"):
        wake_lock.want()
        wake_lock.keep()
        assert phone.holds_wake_lock()
        monkeypatch.setattr(lease, "HEARTBEAT_S", 600)
        wait_for(lambda: not phone.holds_wake_lock())
    wake_lock.release()


@pytest.mark.parametrize("fault", ["no Wi-Fi network", "exit code 1", "for want of a wake lock"])
def test_no_charger_is_cut_without_a_way_to_the_phone_and_a_way_back(phones, fault):
    lab = phones(payloads=["boringssl", "java"])
    phone, power = lab[0], switched(lab[0])
    if "Wi-Fi" in fault:
        lab.proxy({"USB1": phone})
        phone.write("data/phone/no-wifi", "")
    elif "wake lock" in fault:
        phone.refuse_wake_locks()
    else:
        power[phone.device_id]["charger_on"] = ["false"]
    path = config(lab.cwd, method=TIMING, power=power | {"TYPO": {"battery_cells": 2}})
    done = lab.cryptobench("run", "--config", path, ALLOW)
    said = " ".join(done.stderr.split())
    assert (done.returncode, fault in said, "`power` names TYPO" in said, hub_log(phone)) == (
        0,
        True,
        True,
        [],
    )


def restart_adbd_after_each_cut(lab):
    """UsbDeviceManager acts on a lost cable only after UPDATE_DELAY."""

    def work():
        seen = 0
        while not lab.closing.wait(0.05):
            if hub_log(lab[0]).count("off") > seen and not lab.closing.wait(1.5):
                seen += 1
                lab[0].kill_adbd()

    lab.in_background(work)


@pytest.mark.parametrize(
    ("habit", "words", "switches"),
    [
        ("ignores-off", "it still shows a charger after", "on off on"),
        ("ignores-on", "its charger may still be off: it shows no charger after", "on off on"),
        ("comes-back", "its charger keeps coming back on", "on off on off on on"),
    ],
)
def test_the_phone_is_believed_and_not_the_hub(phones, monkeypatch, habit, words, switches):
    lab, said = phones(payloads=["java"]), []
    phone = lab[0]
    phone.write(f"data/phone/hub-{habit}", "")
    monkeypatch.setattr(keeping, "_SWITCH_S", 0.5)
    monkeypatch.setattr(keeping, "_SETTLE_S", 0)
    context = SimpleNamespace(
        power=load_study(config(lab.cwd, power=switched(phone))).power,
        clock=Clock(),
        listener=SimpleNamespace(notice=said.append),
        options=RunOptions(allow_charger_commands=True),
    )
    keeper = keeping.PowerKeeper(context, device := phone.device(), Launcher(device))
    with keeper.connection(), keeper.kept():
        for _ in range(2 * (habit == "comes-back")):
            hub.switch(phone.root, on=True)
            keeper.before_process()
    assert ([words in line for line in said], hub_log(phone)) == ([True], switches.split())
    assert chargers.is_left_off(phone.device_id) == (habit == "ignores-on")


def test_a_port_that_the_owner_opened_for_good_is_used_and_left_open(phones):
    lab = phones()
    lab.proxy({"USB1": lab[0]})
    lab[0].set_properties({"persist.adb.tcp.port": 4444})
    lab.front.on_wifi["127.0.0.1:4444"] = lab[0]
    [device] = select_devices([], [], pytest.fail)
    with wifi.moved(device) as refusal:
        assert (refusal, device.info.serial) == (None, "127.0.0.1:4444")
    assert (device.info.serial, lab[0].properties().get("service.adb.tcp.port")) == ("USB1", None)


def test_a_run_moves_to_wifi_recharges_measures_on_battery_and_goes_back(phones):
    lab = phones(profile="pixel", payloads=["boringssl", "java"])
    phone = lab[0]
    phone.shell("input keyevent KEYCODE_SLEEP")
    lab.proxy({"USB1": phone})
    before, path = (
        phone.state(),
        config(lab.cwd, method=ENERGY | {"energy_sources": "gauge"}, power=switched(phone)),
    )

    unasked = lab.cryptobench("run", "--config", path, "--quick")
    assert (unasked.returncode, ALLOW in unasked.stderr, hub_log(phone)) == (0, True, [])

    phone.set_battery(level=25)
    restart_adbd_after_each_cut(lab)
    process = lab.start("run", "--config", path, ALLOW)
    wait_for(lambda: hub_log(phone) == ["on", "on"], 120)
    assert (phone.holds_wake_lock(), phone.payload_pids()) == (True, [])
    phone.set_battery(level=95)
    _, said = process.communicate(timeout=300)
    assert (process.returncode, hub_log(phone)) == (0, ["on", "on", "off", "on"]), said
    assert ("recharging from 25% to 80%" in said, "come back" in said) == (True, False)
    with Store.open(lab.cwd / "reports") as store:
        (window,) = store.load().energy.itertuples()
    # The script's current is constant, so the gauge was read, on battery, and showed no rise.
    assert "no more under load" in window.reason
    assert (phone.state(), phone.power_leftovers(), list(lab.front.serials)) == (before, [], ["USB1"])
    assert phone.properties()["service.adb.tcp.port"] == "0"


@pytest.mark.parametrize(
    ("step", "on_battery"),
    [("perfetto", False), ("battery unplug", False), ("batterystats --proto", True)],
)
def test_a_killed_run_and_restore_leave_nothing(phones, step, on_battery):
    lab = phones(profile="pixel", payloads=["boringssl", "java"])
    phone = lab[0]
    phone.shell("input keyevent KEYCODE_SLEEP")
    lab.proxy({"USB1": phone})
    before = phone.state()
    process = lab.start(
        "run", "--config", config(lab.cwd, method=ENERGY, power=switched(phone)), *[ALLOW] * on_battery
    )
    wait_for(lambda: any(step in call for call in phone.calls()) or process.poll() is not None, 120)
    process.kill()
    process.wait()
    assert (hub_log(phone)[-1:] == ["off"]) == on_battery
    if on_battery:
        # The wake lock and the trace need no `restore`.
        wait_for(lambda: not phone.power_leftovers())

    restored = lab.cryptobench("restore")
    assert restored.returncode == 0, restored.stderr
    assert (phone.state(), phone.power_leftovers(), phone.holds_wake_lock()) == (before, [], False)
    assert hub_log(phone) == ["on", "off", "on"] * on_battery
    assert phone.properties().get("service.adb.tcp.port", "0") == "0"


@pytest.mark.parametrize(
    ("profile", "used", "step"),
    [
        ("pixel", "the power rails", ""),
        ("snapdragon", "batterystats, whose charge is a model", "unplug it"),
        ("old", "batterystats, whose charge is a model", "unplug it"),
    ],
)
def test_doctor_names_the_source_and_the_step_to_a_better_one(phones, profile, used, step):
    phone = phones(profile=profile, payloads=["java"])[0]

    def verdict():
        with lock.hold(device := phone.device(), "a test"):
            *_, last = check_energy(device, discard_dump)
        return str(last)

    said = verdict()
    assert (used in said, step in said, phone.power_leftovers()) == (True, True, [])
    if profile == "pixel":
        phone.set_rails(Rail1=(1, 1), Rail2=(1, 1), Rail3=(1, 1))
        assert "would use batterystats" in verdict()
        phone.set_rails(S2M_VDD_CPUCL2=(1, 1))
        phone.set_properties({"init.svc.traced": "stopped"})
        said = verdict()
        assert ("shared out from measured rails" in said, "persist.traced.enable" in said) == (True, True)
    elif profile == "snapdragon":
        phone.set_battery(plugged=False)
        assert "would use the fuel gauge" in verdict()
