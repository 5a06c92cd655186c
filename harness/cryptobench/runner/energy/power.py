"""A phone's power during a run: awake throughout, and on battery where its charger can be switched."""

import contextlib
import math
import time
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
_SETTLE_S = 4.0
"""Android acts on a change of USB power 1 to 3 s later, and may then restart adbd."""
_RECHARGE_POLL_S = 5.0
_STALLED_S = 1800.0
_RECONNECT_S = 30.0


class PowerKeeper:
    def __init__(self, context: RunContext, device: Device, launcher: Launcher) -> None:
        info = device.info
        self.settings = context.power.get(info.serial) or context.power.get(info.device_id) or PhonePower()
        self.resets_history = context.options.reset_battery_history
        self._device = device
        self._launcher = launcher
        self._clock = context.clock
        self._notice = context.listener.notice
        self._wake_lock = WakeLock(device, launcher, self._notice)
        self._allowed = self._allowed_charger(context.options.allow_charger_commands)
        self._charger: Charger | None = None
        """Set while the run is in charge of it."""
        self._came_back = False
        """Whether its power has come back by itself since the last recharge."""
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
                self._prepare_for_battery(stack)
            if self._charger:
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
            if self._charger and _is_plugged(battery):
                self._switch_off_again(self._charger)
            elif self._charger and (level := _level(battery)) and level <= self._charger.recharge_at:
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

    def _prepare_for_battery(self, stack: contextlib.ExitStack) -> None:
        if not self._wake_lock.is_held:
            self._stay_on_the_charger("on battery it would sleep, for want of a wake lock")
        elif not self.resets_history:
            try:
                stack.enter_context(controls.history_kept(self._device))
            except DeviceLostError:
                raise
            except DeviceError as error:
                self._stay_on_the_charger(str(error).removeprefix(f"{self._device.info.label}: ").rstrip("."))

    def _take_charge(self, charger: Charger) -> None:
        # Nothing is switched off until the way back is known to work.
        if refusal := chargers.switch_on(charger.on) or self._why_not_on(charger):
            self._stay_on_the_charger(refusal)
        elif (level := _level(self._battery())) and level <= charger.recharge_at:
            self._recharge(charger, level)
        else:
            self._switch_off(charger)

    def _switch_off(self, charger: Charger) -> None:
        """The phone says whether that worked, and not the command."""
        refusal = chargers.switch_off(self._device.info, charger)
        if not self._becomes(plugged=False):
            self._leave_charger_on()
            self._stay_on_the_charger(
                refusal or f"it still shows a charger after `{chargers.shown(charger.off)}`"
            )
        self._put_screen_back()

    def _switch_off_again(self, charger: Charger) -> None:
        """Before Linux 6.0 a port's power can come back by itself, and some hubs gang their ports."""
        if self._came_back:
            self._leave_charger_on()
            self._stay_on_the_charger("its charger keeps coming back on")
        else:
            self._came_back = True
            self._switch_off(charger)

    def _why_not_on(self, charger: Charger) -> str | None:
        """After the command that switches it on."""
        if not self._becomes(plugged=True):
            return f"it shows no charger after `{chargers.shown(charger.on)}`"
        chargers.forget(self._device.info.device_id)
        return None

    def _switch_on(self, charger: Charger) -> str | None:
        refusal = chargers.switch_on(charger.on)
        return (why := self._why_not_on(charger)) and (refusal or why)

    def _recharge(self, charger: Charger, level: int) -> None:
        label = self._device.info.label
        self._notice(f"{label}: recharging from {level}% to {charger.recharge_to}%.")
        if refusal := self._switch_on(charger):
            raise DeviceError(f"{label}: it cannot recharge: {refusal}.")
        self._came_back = False
        self._put_screen_back()
        gained_s = self._clock.now_s()
        while level < charger.recharge_to and self._clock.now_s() - gained_s < _STALLED_S:
            self._clock.sleep(_RECHARGE_POLL_S)
            battery = self._battery()
            if _is_plugged(battery) is False:
                # Another phone's command has cut this port too.
                chargers.switch_on(charger.on)
            if (now := _level(battery) or 0) > level:
                level, gained_s = now, self._clock.now_s()
        if level <= charger.recharge_at:
            raise DeviceError(f"{label}: it does not charge, and is at {level}%. Check its cable and port.")
        if level < charger.recharge_to:
            self._notice(f"{label}: it charges no further than {level}%. Going on from there.")
        self._switch_off(charger)

    def _becomes(self, *, plugged: bool) -> bool:
        """A change counts once it has lasted, which also outwaits the restart of adbd that may follow it."""
        started_s = since_s = time.monotonic()
        settle_s = _SETTLE_S if not plugged or chargers.is_left_off(self._device.info.device_id) else 0.0
        while since_s - started_s < _SWITCH_S:
            if _is_plugged(self._battery()) != plugged:
                since_s = time.monotonic()
            elif time.monotonic() - since_s >= settle_s:
                return True
            # Not the run's own sleep: the charger must also come back on after Ctrl-C.
            time.sleep(_SWITCH_POLL_S)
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
        if not (self._charger and chargers.is_left_off(self._device.info.device_id)):
            return
        try:
            refusal = self._switch_on(self._charger)
        except DeviceLostError:
            refusal = "the phone is away, and cannot confirm it"
        if refusal:
            self._notice(
                f"{self._device.info.label}: its charger may still be off: {refusal}. "
                "Mend that, and run `cryptobench restore`."
            )

    def _stay_on_the_charger(self, why: str) -> None:
        self._charger = self._allowed = None
        self._notice(f"{self._device.info.label}: {why}. Going on without switching its charger.")


def _is_plugged(battery: Battery | None) -> bool | None:
    return None if battery is None or isinstance(battery.chargers, Unavailable) else bool(battery.chargers)


def _level(battery: Battery | None) -> int | None:
    return None if battery is None or isinstance(battery.level, Unavailable) else battery.level
