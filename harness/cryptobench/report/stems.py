"""Names for files and links."""

from collections.abc import Iterable

from cryptobench.text import slug

_LONGEST_PART = 38


class Stems:
    """Gives safe names, each different from the rest."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._taken = set(reserved)

    def new(self, name: str) -> str:
        """`name` has one part a line."""
        # Each part is cut on its own, so that a long study name cannot push out the parts that differ.
        stem = base = "-".join(_shortened(slug(part)) for part in name.split("\n")[:6])
        copy = 1
        while stem in self._taken:
            copy += 1
            stem = f"{base}-{copy}"
        self._taken.add(stem)
        return stem


def _shortened(words: str) -> str:
    """To whole words, unless the first is too long by itself."""
    if len(words) <= _LONGEST_PART:
        return words
    return words[: _LONGEST_PART + 1].rpartition("-")[0] or words[:_LONGEST_PART]
