"""All of doctor's checks in order, and the record of them for a bug report."""

import getpass
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from cryptobench.devices import journal, lock
from cryptobench.devices.device import HOST, Device, InUseError
from cryptobench.devices.discovery import named_or_inherited
from cryptobench.devices.survey import Survey, survey
from cryptobench.doctor import phone, privacy, processes_and_controls, runtimes, trial
from cryptobench.doctor.finding import Finding, note, ok, problem
from cryptobench.doctor.workstation import check_workstation
from cryptobench.errors import DeviceError, DeviceFullError
from cryptobench.runner.listener import Listener
from cryptobench.sensors.gather import run_one
from cryptobench.sensors.unavailable import SaveDump
from cryptobench.study.study import Study

_HOLDER = "`cryptobench doctor`"
_RECONNECT_S = 20


class Examination:
    def __init__(
        self, show: Callable[[str], None], listening: Callable[[], AbstractContextManager[Listener]]
    ) -> None:
        """`listening` shows the progress of a build or a run, and is left before anything is shown."""
        self.problems = 0
        self.usable_phones = 0
        self._show, self._listening = show, listening
        self._lines: list[str] = []
        self._dumps: dict[tuple[int, str], str] = {}
        self._names = {str(Path.home()), platform.node()}
        with suppress(KeyError, OSError):
            self._names |= {getpass.getuser()} - {"root"}

    def run(self, serials: Sequence[str], adb_servers: Sequence[str], study: Study | None) -> None:
        """With a `study`, each phone also runs it, and has its controls tried."""
        serials = named_or_inherited(serials)
        wanted = [serial for serial in serials if serial != HOST]
        found = Survey() if serials and not wanted else survey(adb_servers, wanted)
        self._names |= {*wanted, *found.others, *(server.host for server in (*found.answering, *found.down))}
        with suppress(DeviceError):
            self._names |= {label.rpartition(" (")[2][:-1] for label in journal.unrestored().values()}
        self._section("Workstation", check_workstation(found))
        for serial in wanted:
            if not found.meant[serial]:
                text = found.unreachable.get(serial, "no such phone is attached")
                self._section(serial, [problem("adb", text, "`cryptobench devices` lists the phones.")])
        seen: set[str] = set()
        for each in sorted(found.attachments, key=lambda each: bool(each.phone and each.phone.info.wireless)):
            self._names.add(each.serial)
            if each.phone is None:
                self._section(each.serial, [problem("adb", each.state, each.advice)])
            elif each.phone.info.device_id in seen:
                self._section(each.phone.info.label, [ok("adb", "the same phone as one above")])
            else:
                seen.add(each.phone.info.device_id)
                self._names.add(each.phone.info.device_id)
                self.usable_phones += 1
                self._section(each.phone.info.label, self._check_phone(each.phone, study))

    def record(self) -> str:
        """The findings and the raw dumps, without personal details."""
        dumps = [
            f"===== phone {number}: {name} =====\n{privacy.impersonal_dump(name, text)}"
            for (number, name), text in self._dumps.items()
        ]
        return privacy.without_names("\n\n".join(["\n".join(self._lines), *dumps]), self._names) + "\n"

    def _section(self, heading: str, findings: Iterable[Finding]) -> None:
        self._say(heading)
        for finding in findings:
            self.problems += finding.level == "problem"
            self._say(str(finding))

    def _say(self, text: str) -> None:
        self._lines.append(text)
        self._show(text)

    def _check_phone(self, device: Device, study: Study | None) -> Iterator[Finding]:
        number = self.usable_phones

        def save_dump(name: str, text: str) -> None:
            self._dumps[number, name] = text

        yield ok("adb", f"authorised, over {'the network' if device.info.wireless else 'USB'}")
        try:
            yield from self._check_held(device, save_dump)
            if study:
                with self._listening() as listener:
                    findings = list(trial.check_by_running(device, study, listener, save_dump))
                yield from findings
                yield from _check_processes_and_controls(device)
        except InUseError:
            # Even a reading would disturb the run. The holder's name stays out of the record.
            report = problem if study else note
            yield report("lock", "a run holds this phone, so it was not checked", "Try again after that run.")
        except DeviceFullError as error:
            text, _, mend = str(error).removeprefix(f"{device.info.label}: ").partition(". ")
            yield problem("space", text, mend)
        except DeviceError as error:
            text = str(error).removeprefix(f"{device.info.label}: ")
            yield problem(
                "connection", text, "Check the cable, then run `cryptobench restore` and this again."
            )

    def _check_held(self, device: Device, save_dump: SaveDump) -> Iterator[Finding]:
        with lock.hold(device, _HOLDER):
            yield from phone.check_readings(device, save_dump)
            if isinstance(statistics := run_one(device, "dumpsys batterystats -c", 60), str):
                save_dump("dumpsys batterystats -c", statistics)
            with self._listening() as listener:
                findings = list(
                    runtimes.check_runtimes(device, partial(listener.activity, device.info.label), save_dump)
                )
            yield from findings
            device.clean_up()


def _check_processes_and_controls(device: Device) -> Iterator[Finding]:
    with lock.hold(device, _HOLDER):
        try:
            yield from processes_and_controls.check_processes(device)
            yield from processes_and_controls.check_controls(device)
        except DeviceError:
            if device.reconnect(_RECONNECT_S):
                journal.restore(device)
            raise
        device.clean_up()
