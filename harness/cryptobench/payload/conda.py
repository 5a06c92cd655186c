"""Installs one package from conda-forge: `python -m cryptobench.payload.conda PREFIX SPEC [LEFT_OUT...]`.

It is a program of its own, so that Ctrl-C ends a download, and no thread of it runs beside a measurement.
"""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import rattler


async def install(prefix: Path, spec: str, left_out: tuple[str, ...]) -> None:
    config = rattler.Config.load_from_default_locations("rattler")
    gateway = rattler.Gateway.from_config(config, cache_dir=prefix.parent / "index")
    solved = await rattler.solve(
        ["conda-forge"], [spec], gateway=gateway, virtual_packages=rattler.VirtualPackage.detect()
    )
    with tempfile.TemporaryDirectory(dir=prefix, ignore_cleanup_errors=True) as packages:
        records = needed(solved, spec, left_out)
        await rattler.install(records, prefix, Path(packages), show_progress=False, config=config)


def needed(
    solved: Sequence[rattler.RepoDataRecord], spec: str, left_out: tuple[str, ...]
) -> list[rattler.RepoDataRecord]:
    """The package and its dependencies, except those whose names start with one of `left_out`."""
    waiting = {record.name.normalized: record for record in solved}
    records, specs = [], [spec]
    while specs:
        name = rattler.PackageName.from_matchspec_str(specs.pop()).normalized
        if name in waiting and not name.startswith(left_out):
            records.append(waiting.pop(name))
            specs += records[-1].depends
    return records


if __name__ == "__main__":
    try:
        asyncio.run(install(Path(sys.argv[1]), sys.argv[2], tuple(sys.argv[3:])))
    except Exception as error:  # The errors of rattler have no common base.
        sys.exit(str(error))
