"""Where a phone's energy use can be read."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class EnergySourceKind:
    name: str
    is_measured: bool
    """False where the phone estimates it from a model."""


ENERGY_SOURCES = (
    EnergySourceKind(name="meter", is_measured=True),
    EnergySourceKind(name="rails", is_measured=True),
    EnergySourceKind(name="gauge", is_measured=True),
    EnergySourceKind(name="batterystats", is_measured=False),
)
"""In order of preference."""

ENERGY_SOURCE_NAMES = tuple(source.name for source in ENERGY_SOURCES)

DEFAULT_SOURCES = ("batterystats", "gauge", "rails")
"""Those that a phone has by itself."""

QUIET_S = 0.5
"""The pass leaves the phone alone for so long before a window and after it, so a meter sees its edges."""

PUBLISHED_SOURCE = "batterystats"
"""The one that the papers used. Tables and claims use it unless they name another."""
