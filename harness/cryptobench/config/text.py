"""A config's bytes as text, however an editor saved them or a web page dressed them."""

import json
import os
import re
from pathlib import Path

_NO_BREAK_SPACES = "\xa0\u2007\u202f"
_NO_BREAK_SPACE = re.compile(f"[{_NO_BREAK_SPACES}]")
_FENCE = re.compile(rf"^```\w*[ {_NO_BREAK_SPACES}]*$", re.MULTILINE)


def decode(content: bytes) -> str:
    """Every line keeps its number. A legacy code page is not guessed: it raises UnicodeDecodeError."""
    text = content.decode(json.detect_encoding(content))  # JSON's rule is also YAML's.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    text = re.sub("\r{1,2}\n|\r", "\n", text)
    return _FENCE.sub("", text)


def with_plain_spaces(text: str) -> str:
    """Pasting from a web page or a chat turns spaces into no-break ones. The length stays the same."""
    return _NO_BREAK_SPACE.sub(" ", text)


def path_as_meant(folder: Path, name: str) -> Path:
    """A no-break space may be part of a file's name, as in macOS's screenshots, or stand for a plain one."""
    readings = (name, name.replace("\xa0", " "), with_plain_spaces(name))
    # Path's own methods raise on ~nobody, and on a name that is too long.
    paths = [folder / os.path.expanduser(reading) for reading in readings]  # noqa: PTH111
    return next((path for path in paths if os.path.exists(path)), paths[0])  # noqa: PTH110
