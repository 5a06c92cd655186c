"""A phone's power during a run: awake throughout, and on battery where its charger can be switched."""

import contextlib
import math
from collections.abc import Callable, Iterator

from cryptobench.devices import chargers, controls, wifi
from cryptobench.devices.device import Device
from cryptobench.errors import DeviceError, DeviceLostError
from cryptobench.payload.launch import Launcher
from cryptobench.runner.context import RunContext
from cryptobench.runner.energy.wake_lock import WakeLock, could_suspend
from cryptobench.sensors.battery import Battery
from cryptobench.sensors.gather import gather
from cryptobench.sensors.status import BATTERY, live_battery
from cryptobench.sensors.unavailable import Unavailable, value_or_none
from cryptobench.study.power import Charger, PhonePower

_LOOK_EVERY_S = 10.0
_SWITCH_S, _SWITCH_POLL_S = 20.0, 0.5
_RECHARGE_POLL_S = 5.0
_STALLED_S = 1800.0
_RECONNECT_S = 30.0


class PowerKeeper:
    def __init__(self, context: RunContext, device: Device, launcher: Launcher) -> None:
        info = device.info
        self.settings = context.power.get(info.serial) or context.power.get(info.device_id) or PhonePower()
        self._device = device
        self._launcher = launcher
        self._clock = context.clock
        self._notice = context.listener.notice
        self._wake_lock = WakeLock(device, launcher, self._notice)
        self._allowed = self._allowed_charger(context.options.allow_charger_commands)
        self._charger: Charger | None = None
        """Set while the run is in charge of it."""
        self._looked_s = -math.inf
        self._put_screen_back: Callable[[], None] = lambda: None

    @contextlib.contextmanager
    def connection(self) -> Iterator[None]:
        """Move to Wi-Fi if the cable is to be cut. This restarts adbd, so it comes before all else."""
        with contextlib.ExitStack() as stack:
            self._charger = self._allowed
            if self._charger and (refusal := stack.enter_context(wifi.moved(self._device))):
                self._stay_on_the_charger(f"it cannot move to ADB over Wi-Fi: {refusal}")
            yield

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        """However the block ends, the wake lock is gone and the charger is on."""
        self._looked_s = -math.inf
        with contextlib.ExitStack() as stack:
            stack.callback(self._wake_lock.release)
            if self._charger:
                self._wake_lock.want()
                self._wake_lock.keep()
                self._put_screen_back = stack.enter_context(controls.screen_kept_off(self._device))
                stack.callback(self._leave_charger_on)
                self._take_charge(self._charger)
            self.before_process()
            yield

    def before_process(self) -> None:
        """It may wait for the phone to recharge."""
        if self._device.info.kind == "workstation":
            return
        if self._charger or self._clock.now_s() - self._looked_s >= _LOOK_EVERY_S:
            self._looked_s = self._clock.now_s()
            battery = self._battery()
            if battery and could_suspend(battery, wireless=self._device.info.wireless):
                self._wake_lock.want()
            if self._charger and (level := _level(battery)) and level <= self._charger.recharge_at:
                self._recharge(self._charger, level)
        self._wake_lock.keep()

    def _allowed_charger(self, allowed: bool) -> Charger | None:
        label, charger = self._device.info.label, self.settings.charger
        if self._device.info.kind == "workstation":
            return None
        if self.settings.ignored_charger_in:
            self._notice(
                f"{label}: the charger commands in {self.settings.ignored_charger_in} are not run. "
                "They count only in the config that you name, and not in one that it includes."
            )
        if charger and not allowed:
            self._notice(
                f"{label}: its charger stays on. To have `{chargers.shown(charger.off)}` and "
                f"`{chargers.shown(charger.on)}` run on this workstation, "
                "give `cryptobench run` the flag --allow-charger-commands."
            )
        return charger if allowed else None

    def _take_charge(self, charger: Charger) -> None:
        # Nothing is switched off until the way back is known to work.
        if refusal := chargers.switch_on(self._device.info.device_id, charger.on):
            self._stay_on_the_charger(refusal)
        elif not self._becomes(plugged=True):
            self._stay_on_the_charger(f"it shows no charger after `{chargers.shown(charger.on)}`")
        elif (level := _level(self._battery())) and level <= charger.recharge_at:
            self._recharge(charger, level)
        else:
            self._switch_off(charger)

    def _switch_off(self, charger: Charger) -> None:
        refusal = chargers.switch_off(self._device.info, charger)
        if not refusal and not self._becomes(plugged=False):
            refusal = f"it still shows a charger after `{chargers.shown(charger.off)}`"
        if refusal:
            self._leave_charger_on()
            self._stay_on_the_charger(refusal)
        self._put_screen_back()

    def _recharge(self, charger: Charger, level: int) -> None:
        label = self._device.info.label
        self._notice(f"{label}: recharging from {level}% to {charger.recharge_to}%.")
        if refusal := chargers.switch_on(self._device.info.device_id, charger.on):
            raise DeviceError(f"{label}: it cannot recharge: {refusal}.")
        self._becomes(plugged=True)
        self._put_screen_back()
        gained_s = self._clock.now_s()
        while level < charger.recharge_to and self._clock.now_s() - gained_s < _STALLED_S:
            self._clock.sleep(_RECHARGE_POLL_S)
            if (now := _level(self._battery()) or 0) > level:
                level, gained_s = now, self._clock.now_s()
        if level <= charger.recharge_at:
            raise DeviceError(f"{label}: it does not charge, and is at {level}%. Check its cable and port.")
        if level < charger.recharge_to:
            self._notice(f"{label}: it charges no further than {level}%. Going on from there.")
        self._switch_off(charger)

    def _becomes(self, *, plugged: bool) -> bool:
        deadline_s = self._clock.now_s() + _SWITCH_S
        while self._clock.now_s() < deadline_s:
            battery = self._battery()
            if battery and isinstance(battery.chargers, tuple) and bool(battery.chargers) == plugged:
                return True
            self._clock.sleep(_SWITCH_POLL_S)
        return False

    def _battery(self) -> Battery | None:
        try:
            return value_or_none(live_battery(gather(self._device, [BATTERY])))
        except DeviceLostError:
            # Some phones restart adbd when their cable loses or gains power.
            if not (self._charger and self._device.reconnect(_RECONNECT_S)):
                raise
            self._launcher.distrust_device()
            self._wake_lock.release()
            self._wake_lock.keep()
            return value_or_none(live_battery(gather(self._device, [BATTERY])))

    def _leave_charger_on(self) -> None:
        if refusal := chargers.undo(self._device.info.device_id):
            self._notice(
                f"{self._device.info.label}: its charger may still be off: {refusal}. "
                "Mend that, and run `cryptobench restore`."
            )

    def _stay_on_the_charger(self, why: str) -> None:
        self._charger = self._allowed = None
        self._notice(f"{self._device.info.label}: {why}. Going on without switching its charger.")


def _level(battery: Battery | None) -> int | None:
    return None if battery is None or isinstance(battery.level, Unavailable) else battery.level
