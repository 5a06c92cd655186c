"""Numbers as a reader wants them: three significant digits, a fitting unit and no exponent."""

import math
from collections.abc import Sequence

from cryptobench.analysis.comparison.interval import Ratio

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"

Units = Sequence[tuple[float, str]]
TIME_UNITS: Units = ((1, "ns"), (1e3, "µs"), (1e6, "ms"), (1e9, "s"))
ENERGY_UNITS: Units = ((1e-9, "nJ"), (1e-6, "µJ"), (1e-3, "mJ"), (1, "J"))
BYTE_UNITS: Units = ((1, "B"), (1e3, "kB"), (1e6, "MB"), (1e9, "GB"))


def number(value: float, digits: int = 3) -> str:
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    rounded = float(f"{value:.{digits - 1}e}")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(rounded))))
    return f"{rounded:,.{decimals}f}".replace("-", MINUS)


def tick(value: float) -> str:
    """A round number on an axis, without trailing zeros."""
    if abs(value) >= 1e6:
        return f"{tick(value / 1e6)}M"
    text = number(round(value, 12), 5)
    return text.rstrip("0").rstrip(".") if "." in text else text


def fitting_unit(value: float, units: Units) -> tuple[float, str]:
    rounded = float(f"{abs(value):.2e}")
    return next((unit for unit in reversed(units) if rounded >= unit[0]), units[0])


def quantity(value: float, units: Units) -> str:
    scale, unit = fitting_unit(value, units)
    return f"{number(value / scale)} {unit}"


def duration(ns: float) -> str:
    return quantity(ns, TIME_UNITS)


def percent(share: float) -> str:
    """A small share keeps a decimal, and never reads as zero unless it is."""
    if 0 < share < 0.0005:
        return "0.1%"
    return f"{share:.1%}" if share < 0.0995 else f"{share:,.0%}"


def margin(value: float, low: float | None, high: float | None) -> str:
    """An interval about its value. One made on logarithms is lopsided when wide, and then shows both ends."""
    if low is None or high is None or value <= 0:
        return ""
    below, above = 1 - low / value, high / value - 1
    if above < 0.2:
        return f"±{percent(max(below, above, 0))}"
    return f"{MINUS}{percent(max(below, 0))} +{percent(above)}"


def factor(ratio: float) -> str:
    return f"{number(ratio)}{TIMES}"


def factor_with_interval(ratio: Ratio) -> str:
    """With one more digit where three would make the ends look equal, or one of them 1."""
    if ratio.low is None or ratio.high is None:
        return f"{factor(ratio.value)} (no interval)"
    digits = 3 if len({"1.00", number(ratio.low), number(ratio.high)}) == 3 else 4
    return (
        f"{number(ratio.value, digits)}{TIMES} ({number(ratio.low, digits)} to {number(ratio.high, digits)})"
    )


def listed(names: Sequence[str], at_most: int = 6) -> str:
    if len(names) > at_most:
        names = [*names[: at_most - 1], f"{len(names) - at_most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
