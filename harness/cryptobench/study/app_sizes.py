"""What a library adds to an APK. `python -m tests.benchmarks.app_sizes` measures app_sizes.toml anew."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from cryptobench.study.libraries import libraries
from cryptobench.study.toml_records import read_records

TABLE = Path(__file__).with_name("app_sizes.toml")
EVERY_ABI = "dex"


@dataclass(frozen=True, kw_only=True)
class Sizes:
    name: str
    version: str
    by_abi: Mapping[str, Mapping[str, int]]
    """Compressed bytes, for sets of purposes whose names are joined by spaces."""


@functools.cache
def measured_sizes() -> dict[str, Sizes]:
    return read_records(TABLE, Sizes)


def app_bytes(library: str, version: str | None, abi: str | None, purposes: Collection[str]) -> int | None:
    """For the smallest measured set that has these purposes. None if this version or ABI was not measured."""
    if library in libraries() and "phone" in libraries()[library].built_in:
        return 0
    sizes = measured_sizes().get(library)
    if sizes is None or sizes.version not in (version or ""):
        return None
    by_set = sizes.by_abi.get(abi or "") or sizes.by_abi.get(EVERY_ABI, {})
    with_them = [size for names, size in by_set.items() if purposes and set(purposes) <= set(names.split())]
    return min(with_them, default=max(by_set.values(), default=None))
