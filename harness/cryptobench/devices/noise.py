"""Lines that Android's linker puts before the output of any program, on phones with mismatched libraries."""

import re

_NOISE = re.compile(r"^WARNING: (?:linker: |generic atexit\(\) ).*\n?", re.MULTILINE)


def is_noise(line: str) -> bool:
    return _NOISE.match(line) is not None


def without_noise(output: str) -> str:
    return _NOISE.sub("", output)
