"""Slips in typing. Many real names are one character apart, so far from every small change counts as one."""

import re
import string
from collections.abc import Iterator

_LONG_WORD = re.compile("[a-z]{5,}")
_LONGEST = 80


def undone(text: str) -> Iterator[str]:
    """What the text might have been before one slip, in lower case.

    Anywhere, two neighbours may be swapped or a character doubled. A letter may be wrong, missing or
    extra only inside a long word: MD4 is not MD5, nor OCB ECB, nor XChaCha20 ChaCha20.
    """
    text = text[:_LONGEST].lower()
    for at in range(len(text) - 1):
        first, second = text[at], text[at + 1]
        yield text[:at] + (first if first == second else second + first) + text[at + 2 :]
    for word in _LONG_WORD.finditer(text):
        for at in range(word.start() + 1, word.end() + 1):
            for letter in ("", *string.ascii_lowercase):
                yield text[:at] + letter + text[at:]
                if at < word.end():
                    yield text[:at] + letter + text[at + 1 :]
