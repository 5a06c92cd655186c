"""A config's spellings, for the filter of the pages."""

import functools
import json
from pathlib import Path

from cryptobench.config import spelling
from cryptobench.config.transformation import parse_transformation
from cryptobench.report.content.names import algorithm_name
from cryptobench.study.catalogue import algorithms
from cryptobench.study.cell import Cell
from cryptobench.study.units import SIZE_UNITS


@functools.cache
def filter_script() -> str:
    """html/filter.js, with the `spellings` that it needs."""
    words = {
        typed: name.removesuffix("Padding")
        for vocabulary in (spelling.mode, spelling.padding, spelling.operation, spelling.curves)
        for typed, name in vocabulary.spellings.items()
    }
    # Pages do not write out that there is no mode or padding.
    words |= dict.fromkeys(("nopadding", "none"), "")
    for name in (name for entry in algorithms().values() for name in entry.aliases):
        cell = Cell(library="", operation="", **parse_transformation(name)._asdict())
        words[spelling.fold(name)] = algorithm_name(cell).replace("Padding", "")
    spellings = {
        "libraries": spelling.library.spellings,
        "words": {typed: shown for typed, shown in words.items() if typed != spelling.fold(shown)},
        "sizes": {unit.lower(): factor for unit, factor in SIZE_UNITS.items()},
    }
    script = (Path(__file__).with_name("html") / "filter.js").read_text(encoding="utf-8")
    return f"{script}const spellings = {json.dumps(spellings, separators=(',', ':'))};\n"
