"""`dumpsys batterystats`, in its checkin and text forms. Only what the energy pass needs is parsed."""

import re
from dataclasses import dataclass

from cryptobench.sensors import dump
from cryptobench.sensors.unavailable import Unavailable

SHELL_UID = 2000
"""The payload's, which it shares with adbd."""
WAKE_LOCK_UNSPLIT = Unavailable("batterystats does not say how much of the charge is a wake lock's")

_WHAT = "dumpsys batterystats"
_UNIT_MS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
_DURATION = r"((?:\d{1,12}(?:ms|[dhms]) ?)+)"
_NUMBER = r"(\d+(?:[.,\u066b]\d+)?)"
_LAST_LOCALISED_CHECKIN = 18
"""Android 7's checkin version is 19."""


@dataclass(frozen=True, kw_only=True)
class Usage:
    """One uid's share since the last reset."""

    charge_mah: float | Unavailable
    """A model: CPU time at each clock rate, times the vendor's power profile."""
    cpu_ms: int | Unavailable
    on_battery_ms: int | Unavailable
    capacity_mah: float | Unavailable
    wake_lock_mah: float | Unavailable | None
    """The part of the charge that is for wake locks, if any. Only the text form splits it off."""
    wake_lock_ms: int = 0
    """For how long it has held partial wake locks. The text form's parser does not tell."""


def parse_checkin(text: str, uid: int = SHELL_UID) -> Usage | Unavailable:
    """What `-c` prints."""
    rows: dict[str, list[str]] = {}
    wake_lock_ms = 0
    for line in dump.whole_lines(text):
        fields = line.strip().split(",")
        # Category `l` counts from the reset. Android 5 repeats every row as `u`, from the unplugging.
        if len(fields) < 5 or not fields[0].isdigit() or fields[2] not in ("i", "l"):
            continue
        kind, values, ours = fields[3], fields[4:], fields[1] == str(uid)
        # Rows for the screen and the radios carry a uid too, so the label decides.
        if kind in ("vers", "bt", "pws") or (ours and (kind == "cpu" or (kind, values[0]) == ("pwi", "uid"))):
            rows.setdefault(kind, values)
        # A `wl` row has each kind of lock's time, and then its letter: `p` for partial.
        if ours and kind == "wl" and "p" in values[1:]:
            wake_lock_ms += dump.integer(values[values.index("p", 1) - 1]) or 0
    if not rows and not re.search(r"^\d+,\d+,l,", text, re.MULTILINE):
        return dump.unrecognised(f"{_WHAT} -c", text)

    def number(kind: str, at: int) -> int | None:
        values = rows.get(kind, [])
        return dump.integer(values[at]) if at < len(values) else None

    user, system = number("cpu", 0), number("cpu", 1)
    return dump.cut_off(f"{_WHAT} -c", text) or usage_of(
        uid,
        charge_mah=_checkin_mah(rows.get("pwi", [])[1:], number("vers", 0)),
        cpu_ms=None if user is None or system is None else user + system,
        on_battery_ms=number("bt", 1),
        capacity_mah=dump.decimal(rows.get("pws", [""])[0]),
        wake_lock_mah=WAKE_LOCK_UNSPLIT if wake_lock_ms else None,
        wake_lock_ms=wake_lock_ms,
    )


def _checkin_mah(values: list[str], version: int | None) -> float | None:
    # Old versions have one value here, which a locale's decimal comma splits into two fields.
    joined = ",".join(values)
    split = re.fullmatch(r"0,\d{3,}|\d,\d\d|\d\d,\d", joined)
    if split and (version or 0) <= _LAST_LOCALISED_CHECKIN:
        return dump.decimal(joined)
    return dump.decimal(values[0]) if values else None


def parse_text(text: str, uid: int = SHELL_UID) -> Usage | Unavailable:
    every = dump.whole_lines(text)
    starts = [at for at, line in enumerate(every) if line.startswith("Statistics since last")]
    if not starts:
        return dump.unrecognised(_WHAT, text)
    # Android 5 prints it all twice, since the last charge and since the unplugging.
    section = every[starts[0] : starts[1] if len(starts) > 1 else None]
    whole = "\n".join(section)
    label = _label(uid)
    on_battery = re.search(rf"^ *Time on battery: {_DURATION}", whole, re.MULTILINE)
    capacity = re.search(rf"^ *Capacity: {_NUMBER}", whole, re.MULTILINE)
    cpu = re.search(
        rf"Total cpu time: u={_DURATION} *s={_DURATION}", "\n".join(_block(section, f"{label}:$"))
    )
    return dump.cut_off(_WHAT, text) or usage_of(
        uid,
        charge_mah=_text_mah(section, label),
        cpu_ms=_milliseconds(cpu[1]) + _milliseconds(cpu[2]) if cpu else None,
        on_battery_ms=_milliseconds(on_battery[1]) if on_battery else None,
        capacity_mah=dump.decimal(capacity[1]) if capacity else None,
        wake_lock_mah=_text_wake_lock_mah(section, label),
    )


def _power_entry(section: list[str], label: str) -> list[str]:
    start = next((at for at, line in enumerate(section) if "Estimated power use" in line), len(section))
    return _block(section[start:], rf"(?:Uid|UID) {label}: {_NUMBER}(?: |$)")


def _text_wake_lock_mah(section: list[str], label: str) -> float | Unavailable | None:
    entry = _power_entry(section, label)
    if any("(not on battery" in line for line in entry):
        parts = " ".join(line for line in entry if "(on battery" in line)
    else:
        parts = next((line for line in entry if "=" in line), "")
    if not parts and any("Wake lock" in line for line in _block(section, f"{label}:$")):
        return WAKE_LOCK_UNSPLIT  # Android 5 gives only the total.
    found = re.findall(rf"(?<![\w:])wake(?:lock)?={_NUMBER}", parts)
    return sum(dump.decimal(part) or 0.0 for part in found) or None


def _text_mah(section: list[str], label: str) -> float | None:
    entry = _power_entry(section, label)
    # The first number is the uid's own. A later one, after "Including smearing", adds a share of the screen.
    total = re.search(rf": {_NUMBER}", entry[0]) if entry else None
    if total is None:
        return None
    if not any("(not on battery" in line for line in entry):
        return dump.decimal(total[1])
    # From Android 16 the total includes time on a charger. Keys with a colon split a component again.
    on_battery = " ".join(line for line in entry if "(on battery" in line)
    return sum(dump.decimal(part) or 0 for part in re.findall(rf"(?<![\w:])\w+={_NUMBER}", on_battery))


def _block(section: list[str], heading: str) -> list[str]:
    """The first line that matches, and those that are indented under it."""
    pattern = re.compile(rf"( +){heading}")
    for at, line in enumerate(section):
        if match := pattern.match(line.rstrip()):
            deeper = match[1] + " "
            ends = (end for end in range(at + 1, len(section)) if not section[end].startswith(deeper))
            return section[at : next(ends, None)]
    return []


def _label(uid: int) -> str:
    user, app = divmod(uid, 100_000)
    return f"u{user}a{app - 10_000}" if app >= 10_000 else str(uid)


def _milliseconds(duration: str) -> int:
    return sum(int(count) * _UNIT_MS[unit] for count, unit in re.findall(r"(\d+)(ms|[dhms])", duration))


def usage_of(
    uid: int,
    *,
    charge_mah: float | None,
    cpu_ms: int | None,
    on_battery_ms: int | None,
    capacity_mah: float | None,
    wake_lock_mah: float | Unavailable | None,
    wake_lock_ms: int = 0,
) -> Usage:
    charge: float | Unavailable
    if on_battery_ms == 0:
        charge = Unavailable("batterystats counted no time on battery")
    elif charge_mah is None or charge_mah <= 0:
        charge = Unavailable(f"batterystats gives uid {uid} no charge, as happens without a power profile")
    else:
        charge = charge_mah
    return Usage(
        charge_mah=charge,
        cpu_ms=Unavailable(f"batterystats gives uid {uid} no CPU time") if cpu_ms is None else cpu_ms,
        on_battery_ms=Unavailable("batterystats gives no time") if on_battery_ms is None else on_battery_ms,
        capacity_mah=capacity_mah or Unavailable("batterystats gives no capacity"),
        wake_lock_mah=wake_lock_mah,
        wake_lock_ms=wake_lock_ms,
    )
