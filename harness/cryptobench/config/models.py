"""A config file's keys."""

import re
from typing import Annotated

from pydantic import Field

from cryptobench.config import fields
from cryptobench.config.axes import Axes, SelectorBlock
from cryptobench.config.claim import ClaimBlock
from cryptobench.config.fields import SCALAR, Many, Model, reader
from cryptobench.config.library_block import LibraryBlock
from cryptobench.config.power import PowerBlock
from cryptobench.config.settings import ControlsBlock, MethodBlock
from cryptobench.config.table import TableBlock
from cryptobench.config.transformation import Transformation, parse_transformation

_NOTHING_SET = MethodBlock()


def _server(text: str) -> str:
    match = re.fullmatch(r"(?:\[[0-9a-fA-F:.]+\]|[\w.-]+):([0-9]{1,5})", text.strip())
    if not match or not 0 < int(match[1]) < 2**16:
        raise ValueError(f'"{text}" is not HOST:PORT, such as localhost:5037')
    return match[0]


class Benchmark(Axes):
    """A matrix: the product of its axes."""

    name: fields.Text = ""
    """What reports and --only call it."""
    input: Many[fields.FilePath] = ()
    """A file of your own data, in place of `size`. Relative to this config."""
    undo: fields.FunctionName = ""
    """The function that gives the message back from the output of `function`."""
    same_as: Annotated[Transformation | None, reader(parse_transformation), SCALAR] = None
    """The hash that `function` computes, such as SHA-256."""
    exclude: Many[Axes] = ()
    """Partial cells to drop."""
    method: MethodBlock = _NOTHING_SET
    as_published: MethodBlock = _NOTHING_SET
    """Laid over `method` under --as-published."""


class Config(Model):
    """A cryptobench study."""

    name: fields.Text = ""
    """What reports and --only call the study. By default the file's name."""
    citation: fields.Prose = ""
    """The publication that the study repeats."""
    include: Many[fields.FilePath] = ()
    """Other configs, relative to this one or bundled."""
    devices: Many[fields.Text] = ()
    """ADB serials, or `host` for the workstation. By default every attached phone."""
    names: dict[str, fields.Text] = Field(default_factory=dict)
    """What reports call a device, by serial."""
    adb_servers: Many[Annotated[str, reader(_server), SCALAR]] = ()
    """The adb servers to ask, as HOST:PORT."""
    libraries: dict[str, LibraryBlock] = Field(default_factory=dict)
    """Libraries of your own, by the name that benchmarks and `versus` call them."""
    power: dict[str, PowerBlock] = Field(default_factory=dict)
    """Each phone's battery and charger, by serial."""
    controls: ControlsBlock = Field(default_factory=ControlsBlock)
    method: MethodBlock = _NOTHING_SET
    as_published: MethodBlock = _NOTHING_SET
    """Laid over `method` under --as-published."""
    benchmarks: Many[Benchmark] = ()
    exclude: Many[SelectorBlock] = ()
    """Partial cells to drop, from this file and from those that it includes."""
    tables: Many[TableBlock] = ()
    claims: Many[ClaimBlock] = ()
