"""The pinned table of what each library supports, so that an algorithm cannot get lost unnoticed."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

_TABLE = tomllib.loads(Path(__file__).with_name("supported.toml").read_text(encoding="utf-8"))


def label(cell):
    return f"{cell.algorithm}/{cell.mode or ''}/{cell.padding or ''}/{cell.key_bits or ''}/{cell.operation}"


def is_supported(target, cell):
    entry = _TABLE[target.library]

    def listed(patterns):
        return any(fnmatchcase(label(cell) + "/", pattern + "/*") for pattern in patterns)

    without_aes = not target.platform.has_aes or target.platform.abi == "armeabi-v7a"
    if without_aes and listed(entry.get("needs_aes_instructions", ())):
        return False
    return listed(entry["has"]) and not listed(entry.get("lacks", ()))
