"""What real phones printed, from a folder beside the repository. Their licences keep them out of it."""

import json
from pathlib import Path

import pytest

CAPTURES = Path(__file__).parents[2] / "shared" / "captures"
ABSENT = "the captures of real phones are not beside the repository"
"""The only reason for a skip that CI allows."""
_INDEX = CAPTURES / "expected.json"
EXPECTED = json.loads(_INDEX.read_text(encoding="utf-8")) if _INDEX.exists() else {}


def read_capture(name):
    return (CAPTURES / name).read_bytes().decode(errors="replace")


def captures(*folders):
    """Run a test with the `text` of each capture in some folders, and what is `expected` of it."""
    if not EXPECTED:
        return pytest.mark.skip(reason=ABSENT)
    names = [name for name in EXPECTED if name.split("/")[0] in folders]
    cases = [(read_capture(name), EXPECTED[name]) for name in names]
    return pytest.mark.parametrize(("text", "expected"), cases, ids=names)
