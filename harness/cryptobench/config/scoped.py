"""The keys that tables and claims share."""

from cryptobench.config import fields
from cryptobench.config.axes import SelectorBlock
from cryptobench.config.fields import Many, Model
from cryptobench.study.energy_sources import PUBLISHED_SOURCE


class ScopedBlock(Model):
    where: Many[SelectorBlock] = ()
    """The cells that it is about. By default all of its study's."""
    exclude: Many[SelectorBlock] = ()
    """Cells to leave out."""
    energy_source: fields.EnergySourceName = PUBLISHED_SOURCE
    """Where the values of `charge` and `energy` come from."""
