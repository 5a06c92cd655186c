"""Quantities as text for people. `config.units` reads them."""

SIZE_UNITS = {"GiB": 2**30, "GB": 10**9, "MiB": 2**20, "MB": 10**6, "KiB": 2**10, "kB": 10**3, "B": 1}


def format_size(size_bytes: int, unit: str | None = None) -> str:
    """In `unit`, or else in the largest unit that shows it exactly, so that `parse_size` reads it back."""
    if unit:
        return f"{size_bytes / SIZE_UNITS[unit]:.12g} {unit}"
    for name, factor in SIZE_UNITS.items():
        if size_bytes and size_bytes % factor == 0:
            return f"{size_bytes // factor} {name}"
    return "0 B"


def format_duration(seconds: float) -> str:
    """For people: `250 ms`, `45 s`, `12 min`, `3 h 20 min`."""
    if 0 < seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms"
    if seconds < 120:
        return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
