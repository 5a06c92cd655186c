"""A copy of the figures' font with only Latin letters.

matplotlib cuts the font down for each PDF, which with the whole of DejaVu Sans takes longer than the drawing.
"""

import functools
import io
import tempfile
from pathlib import Path

import matplotlib
from fontTools import subset, ttLib

from cryptobench.locations import cache_dir
from cryptobench.report.figures.lettering import font_file
from cryptobench.report.numbers import MINUS

CHARACTERS = frozenset([*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA1, 0x100)), MINUS, "…"])
_UNUSED_TABLES = ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]


@functools.cache
def _pared() -> bytes:
    options = subset.Options(drop_tables=_UNUSED_TABLES, legacy_kern=True, hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(CHARACTERS))
    file = io.BytesIO()
    with ttLib.TTFont(font_file(), recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.save(file)
    return file.getvalue()


def pared_font() -> Path | None:
    """None where the cache cannot be written. The whole font then serves, only more slowly."""
    path = cache_dir() / "fonts" / f"latin-{len(CHARACTERS)}-matplotlib-{matplotlib.__version__}.ttf"
    try:
        if not path.is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                Path(scratch, path.name).write_bytes(_pared())
                Path(scratch, path.name).replace(path)
    except OSError:
        return None
    return path
