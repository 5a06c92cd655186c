"""A config's spellings, for the filter of the pages."""

import contextlib
import functools
import json
from pathlib import Path

from cryptobench.config import spelling
from cryptobench.config.transformation import parse_transformation
from cryptobench.study.catalogue import algorithms, inner_hashes
from cryptobench.study.units import SIZE_UNITS

_JCA_NAMES = ("{}withECDSA", "{}withRSA", "{}withRSA/PSS", "Hmac{}", "PBKDF2WithHmac{}")


@functools.cache
def filter_script() -> str:
    """html/filter.js, with the `spellings` that it needs."""
    words = {
        typed: name.removesuffix("Padding")
        for vocabulary in (spelling.mode, spelling.padding, spelling.operation, spelling.curve)
        for typed, name in vocabulary.spellings.items()
    }
    # Pages do not write out that there is no mode or padding.
    words |= dict.fromkeys(("nopadding", "none"), "")
    aliases = [name for entry in algorithms().values() for name in entry.aliases]
    for name in (*aliases, *(form.format(it.name) for form in _JCA_NAMES for it in inner_hashes())):
        with contextlib.suppress(ValueError):
            words[spelling.fold(name)] = _as_shown(name)
    spellings = {
        "libraries": spelling.library.spellings,
        "words": {typed: shown for typed, shown in words.items() if typed != spelling.fold(shown)},
        "sizes": {unit.lower(): factor for unit, factor in SIZE_UNITS.items()},
    }
    script = (Path(__file__).with_name("html") / "filter.js").read_text(encoding="utf-8")
    return f"{script}const spellings = {json.dumps(spellings, separators=(',', ':'))};\n"


def _as_shown(name: str) -> str:
    """The words that a page has for it, in their order. A page does not name ECDSA's usual hash."""
    meant = parse_transformation(name)
    padding = meant.paddings[0].removesuffix("Padding") if len(meant.paddings) == 1 else None
    return "/".join(filter(None, (meant.algorithm.removesuffix("-SHA256"), meant.mode, padding)))
