"""Raw sensor values in proper units. No phone says which unit it uses, so the size has to."""

from cryptobench.sensors.unavailable import Unavailable

# Idle and broken sensors print 0, -40, -99.9 or -274. Silicon shuts down before 130 °C.
_COLDEST_C, _HOTTEST_C = 0.0, 130.0
_VOLTS = (2.5, 20.0)
MOST_CELL_VOLTS = 5.0
_LOADED_MILLIAMPS = (20, 10_000)


def celsius(value: float | None, what: str) -> float | Unavailable:
    if value is None:
        return Unavailable(f"{what} gives no temperature")
    if not _COLDEST_C < value < _HOTTEST_C:
        return Unavailable(f"{what} gives {value:g} °C, which is no reading")
    return value


def scaled_celsius(raw: int | None, what: str) -> float | Unavailable:
    """Degrees, tenths or thousandths: one phone can use all three."""
    if raw is None:
        return celsius(None, what)
    if abs(raw) < _HOTTEST_C:
        return celsius(raw, what)
    if abs(raw) < 10 * _HOTTEST_C:
        return celsius(raw / 10, what)
    if 0 < raw < 5000:
        # A sensor that is switched off rests at 2000, and hundredths would look the same.
        return Unavailable(f"{what} gives {raw}, in no clear unit")
    return celsius(raw / 1000, what)


def volts(raw: int | None, what: str) -> float | Unavailable:
    """Microvolts or millivolts, from one cell or several in series. Whole volts can be a quarter too low."""
    for per_volt in (1_000_000, 1000):
        if raw is not None and _VOLTS[0] <= raw / per_volt <= _VOLTS[1]:
            return raw / per_volt
    return Unavailable(f"{what} gives no voltage" if raw is None else f"{what} gives {raw}, no voltage")


def pack_volts(voltage_v: float, cells: int | None) -> float | None:
    """The voltage across cells in series, if their number is known. A phone reports one's, or the whole."""
    if voltage_v >= MOST_CELL_VOLTS:
        return voltage_v
    return cells and voltage_v * cells


def counts_per_amp(raw: float, *, discharging: bool) -> int | Unavailable:
    """The gauge's unit: 1000 for mA, a million for µA.

    A phone that is awake on its battery draws between 20 mA and 10 A, and the two ranges do not meet.
    On a charger the current can be next to nothing, so a small number says nothing there.
    """
    least, most = _LOADED_MILLIAMPS
    if least * 1000 <= abs(raw) <= most * 1000:
        return 1_000_000
    if discharging and least <= abs(raw) <= most:
        return 1000
    return Unavailable(f"a current of {raw:g} makes sense neither in mA nor in µA")
