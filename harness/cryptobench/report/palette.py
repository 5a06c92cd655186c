"""The colours of a report."""

from cryptobench.study.libraries import OWN_COLOURS, libraries, own_colour

INK = "#1c2330"

LIBRARY_COLOURS = {name: record.colour for name, record in libraries().items()}
NEUTRALS = ("#1c2330", "#0077bb", "#8d96a5", "#e0a030")
"""For what is no library, such as a paper's devices."""
ALARM = "#cc3311"
MARKERS = "os^Dv<>pXP"
DASHES = ("-", "--", ":", "-.")


def colour(library: str) -> str:
    return LIBRARY_COLOURS.get(library) or own_colour(library)


def css_class(library: str) -> str:
    """The name of a config's own library might be that of any class in the page."""
    return library if library in LIBRARY_COLOURS else f"own-{OWN_COLOURS.index(own_colour(library))}"


def css_rules() -> str:
    colours = LIBRARY_COLOURS | {f"own-{number}": each for number, each in enumerate(OWN_COLOURS)}
    return "".join(f".{name}{{--library:{each}}}" for name, each in colours.items())


def blend(start: str, end: str, share: float) -> str:
    pairs = ((int(start[i : i + 2], 16), int(end[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def shade(library: str, position: int, count: int) -> str:
    """One of `count` shades of the library's colour, dark to light, for a figure with no other library."""
    if count < 2:
        return colour(library)
    share = position / (count - 1) * 0.9 - 0.35
    return blend(colour(library), "#000000" if share < 0 else "#ffffff", abs(share))


def heat(share: float) -> str:
    """One hue that belongs to no library. Dark text stays readable on all of it."""
    return blend("#fffaf0", "#f2a03d", share)


def marker_number(library: str) -> int:
    if library in LIBRARY_COLOURS:
        return list(LIBRARY_COLOURS).index(library)
    return sum(library.encode())
