"""An algorithm's name, which may also fix its key size, mode and padding: `AES-256-GCM`."""

import functools
import re
from typing import NamedTuple

from cryptobench.config import spelling
from cryptobench.study.catalogue import algorithm, algorithms


class Transformation(NamedTuple):
    algorithm: str
    key_bits: int | None = None
    mode: str | None = None
    padding: str | None = None

    def __str__(self) -> str:
        name = self.algorithm if self.key_bits is None else f"{self.algorithm}-{self.key_bits}"
        return "/".join(part for part in (name, self.mode, self.padding) if part)


@functools.cache
def _spellings() -> dict[str, str]:
    """Longest first, so that DESede is not read as DES."""
    found = {spelling.fold(name): a.name for a in algorithms().values() for name in (a.name, *a.aliases)}
    return dict(sorted(found.items(), key=lambda item: -len(item[0])))


@functools.cache
def _suffix() -> re.Pattern[str]:
    modes, paddings = ("|".join(words.spellings) for words in (spelling.mode, spelling.padding))
    # A number after CFB or OFB is JCA's feedback width, not a key size.
    return re.compile(rf"(?:p?(\d{{2,5}}))?({modes})?(?:(?<!fb)(\d{{2,5}}))?({paddings})?")


@functools.lru_cache(maxsize=1024)
def parse_transformation(text: str) -> Transformation:
    folded = spelling.fold(text)
    for prefix, name in _spellings().items():
        if folded.startswith(prefix) and (match := _suffix().fullmatch(folded, len(prefix))):
            early_bits, mode, late_bits, padding = match.groups()
            bits = early_bits or late_bits
            entry = algorithm(name)
            if (early_bits and late_bits) or (bits and not entry.key_bits):
                continue
            mode = mode and spelling.mode(mode)
            padding = padding and spelling.padding(padding)
            if entry.family != "block" and mode not in entry.modes:
                # JCA names fill the mode's place with ECB or NONE where there is none.
                if mode not in (None, "ECB", "NONE"):
                    raise ValueError(f"{name} has no mode {mode}")
                mode = None
            if not entry.paddings and mode is None:
                if padding not in (None, "NoPadding"):
                    raise ValueError(f"{name} takes no padding")
                padding = None
            return Transformation(name, entry.usual_spelling(int(bits)) if bits else None, mode, padding)
    raise spelling.UnknownNameError("algorithm", text, _spellings())
