import pytest

from cryptobench.devices import controls, journal, lock, switches
from cryptobench.devices.discovery import select_devices
from cryptobench.devices.host import Workstation
from cryptobench.devices.state_files import state_file
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.study.method import Controls
from tests.devices.support import run_python
from tests.phone.lab import wait_for

EVERYTHING = Controls(airplane_mode=True, screen="off", stay_awake=True, fixed_performance=True)
RUN = f"""from cryptobench.study.method import Controls
with lock.hold(device, "a run"), controls.applied(device, {EVERYTHING!r}, print):
    with controls.battery_unplugged(device):
        device.run(["dumpsys", "batterystats", "--checkin"])
"""


class Killed(BaseException):
    pass


@pytest.fixture
def lab(phones, monkeypatch):
    monkeypatch.setattr(switches, "_READ_BACK_PAUSES_S", (0,))
    lab = phones()
    lab.proxy({"usb": lab[0]})
    lab.device = select_devices([], [], pytest.fail)[0]
    return lab


def test_controls_take_effect_and_are_undone(lab):
    before = lab[0].state()
    with controls.applied(lab.device, EVERYTHING, pytest.fail) as effective:
        assert lab[0].state() == before | {
            "setting.global.airplane_mode_on": "1",
            "radios": "off",
            "screen": "Asleep",
            "setting.global.stay_on_while_plugged_in": "7",
            "fixed-performance": "true",
        }
        assert len(effective) == 4
    assert (lab[0].state(), journal.unrestored()) == (before, {})


def test_an_interrupt_undoes_them_and_a_setting_that_was_absent_is_absent_again(lab):
    lab[0].shell("settings delete global stay_on_while_plugged_in")
    before = lab[0].state()
    with (
        pytest.raises(KeyboardInterrupt),
        controls.applied(lab.device, EVERYTHING, pytest.fail),
        controls.battery_unplugged(lab.device),
    ):
        raise KeyboardInterrupt
    assert lab[0].state() == before


def test_no_controls_mean_no_calls(lab):
    with controls.applied(lab.device, Controls(), pytest.fail):
        pass
    assert lab[0].calls() == []


def test_airplane_mode_is_refused_over_wireless_adb(lab):
    warnings = []
    with controls.applied(lab[0].device(), EVERYTHING, warnings.append) as effective:
        assert (lab[0].state()["radios"], len(effective)) == ("on", 3)
    assert ["refused over wireless ADB" in warning for warning in warnings] == [True]


def test_the_workstation_is_never_changed():
    warnings = []
    with controls.applied(Workstation(), EVERYTHING, warnings.append) as effective:
        assert (effective, len(warnings)) == ({}, 1)


@pytest.mark.parametrize(
    ("sdk", "refused"),
    [
        (22, ["fixed performance mode"]),
        (26, ["airplane mode", "fixed performance mode"]),
        (29, ["fixed performance mode"]),
    ],
)
def test_older_androids(lab, sdk, refused):
    lab[0].set_properties({"ro.build.version.sdk": sdk})
    before, warnings = lab[0].state(), []
    with controls.applied(lab.device, EVERYTHING, warnings.append), controls.battery_unplugged(lab.device):
        state = lab[0].state()
        assert "ac=0 usb=0 wireless=0" in state["battery-overridden"]
        airplane = ("0", "on") if "airplane mode" in refused else ("1", "off")
        assert (state["setting.global.airplane_mode_on"], state["radios"]) == airplane
    assert [warning.split("could not set ")[1].split(" (")[0] for warning in warnings] == refused
    assert (lab[0].state(), journal.unrestored()) == (before, {})


def test_a_refusal_with_exit_code_0_is_a_warning(lab):
    lab[0].refuse("settings put")
    warnings = []
    with controls.applied(lab.device, Controls(stay_awake=True), warnings.append) as effective:
        assert (effective, journal.unrestored()) == ({}, {})
    assert "SecurityException" in warnings[0]


def test_a_change_that_silently_does_nothing_is_caught_by_reading_back(lab):
    lab[0].replay("battery", lab[0].shell("dumpsys battery"))
    before = lab[0].state()
    with pytest.raises(DeviceError, match="reads back as real"), controls.battery_unplugged(lab.device):
        pass
    assert lab[0].state() == before


def test_the_owners_own_battery_override_survives(lab):
    lab[0].shell("dumpsys battery set level 50")
    before = lab[0].state()
    with controls.battery_unplugged(lab.device):
        assert "usb=0" in lab[0].state()["battery-overridden"]
    assert lab[0].state() == before


def test_nothing_changes_if_the_journal_cannot_be_written(lab):
    folder = state_file("journals", lab[0].device_id, ".new")
    folder.mkdir(parents=True)
    before = lab[0].state()
    with pytest.raises(OSError, match="directory"), controls.applied(lab.device, EVERYTHING, pytest.fail):
        pass
    assert lab[0].state() == before


def test_a_run_that_dies_before_or_after_any_change_is_undone(lab):
    class Dying:
        """Does nothing more from its last step on, as a killed process does not."""

        info = lab.device.info

        def __init__(self, steps):
            self.steps = steps

        def run(self, argv):
            if argv[1] == "get" or (argv[0] == "dumpsys" and len(argv) == 2):
                self.step(0)
                return lab.device.run(argv)
            self.step()
            result = lab.device.run(argv)
            self.step()
            return result

        def step(self, cost=1):
            self.steps -= cost
            if self.steps < 0:
                raise Killed

    before, changed = lab[0].state(), 0
    for steps in range(1000):
        device = Dying(steps)
        try:
            with controls.applied(device, EVERYTHING, lambda _: None), controls.battery_unplugged(device):
                pass
        except Killed:
            changed += lab[0].state() != before
            journal.restore(lab.device)
        assert (lab[0].state(), journal.unrestored()) == (before, {})
        if device.steps >= 0:
            break
    assert changed > 15


@pytest.mark.parametrize("call", ["airplane-mode enable", "batterystats --checkin"])
def test_restore_after_sigkill(lab, call):
    before, paused = lab[0].state(), lab[0].pause_after(call)
    with run_python(RUN) as run:
        wait_for(paused)
        if "batterystats" in call:
            refused = lab.cryptobench("restore")
            assert (refused.returncode, "in use by a run" in refused.stderr) == (3, True)
        run.kill()
    assert lab[0].state() != before
    restored = lab.cryptobench("restore")
    assert (restored.returncode, lab[0].state()) == (0, before)
    assert "airplane mode is back to off" in restored.stdout


def test_a_phone_that_is_away_at_the_end_is_restored_later(lab):
    before, warnings = lab[0].state(), []
    with (
        pytest.raises(DeviceLostError),
        lock.hold(lab.device, "a run"),
        controls.applied(lab.device, Controls(stay_awake=True), warnings.append),
        controls.battery_unplugged(lab.device),
    ):
        lab[0].unplug()
        lab.device.run(["sleep", "5"])
    assert "not yet put back: stay awake, battery history guard, battery state" in warnings[0]
    away = lab.cryptobench("restore")
    assert (away.returncode, "Test Phone 1 (usb) still has a run's changes" in away.stderr) == (3, True)
    lab[0].plug()
    assert lab.device.reconnect(30)
    undone = [change.partition(" is back to ")[0] for change in journal.restore(lab.device)]
    assert undone == ["battery state", "battery history guard", "stay awake"]
    assert lab[0].state() == before


def test_an_undo_that_is_refused_stays_in_the_journal(lab):
    journal.change(lab.device, switches.STAY_AWAKE, "7")
    lab[0].refuse("settings put")
    result = lab.cryptobench("restore")
    assert (result.returncode, "refused to put back stay awake to 0" in result.stderr) == (1, True)
    assert journal.pending(lab[0].device_id) == {"stay awake": "0"}


@pytest.mark.parametrize("text", ["", "[]", '{"before": {"volume": "1"}, "device": "x"}'])
def test_a_damaged_journal_is_reported_and_kept(text):
    path = state_file("journals", "ZX1", ".json")
    path.parent.mkdir()
    path.write_text(text)
    with pytest.raises(DeviceError, match="damaged"):
        journal.pending("ZX1")
    assert path.read_text() == text
