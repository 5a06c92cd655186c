"""The pinned table of what each library supports, so that an algorithm cannot get lost unnoticed."""

import tomllib
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from cryptobench.study.catalogue import algorithm

_TABLE = tomllib.loads(Path(__file__).with_name("supported.toml").read_text(encoding="utf-8"))


def label(cell):
    name = cell.algorithm.replace("/", "_")
    return f"{name}/{cell.mode or ''}/{cell.padding or ''}/{cell.key_bits or ''}/{cell.operation}"


def is_supported(target, cell):
    entry = _TABLE[target.library]

    known = algorithm(cell.algorithm)
    labels = (label(cell), label(replace(cell, algorithm=known.stem)))

    def listed(patterns):
        return any(fnmatchcase(each + "/", pattern + "/*") for each in labels for pattern in patterns)

    hash_name = known.name if known.digest_bits else known.hash(cell.key_bits)
    if hash_name and not any(fnmatchcase(hash_name, pattern) for pattern in entry["hashes"]):
        return False

    without_aes = not target.platform.has_aes or target.platform.abi == "armeabi-v7a"
    if without_aes and listed(entry.get("needs_aes_instructions", ())):
        return False
    return listed(entry["has"]) and not listed(entry.get("lacks", ()))
