"""Archives in CRYPTOBENCH_SOURCES that no build would use. Whoever put one there means to measure it."""

from cryptobench.payload.artifact import ABIS
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.sources import SUPPLIED, check_pinned, sha256_of, supplied_folder
from cryptobench.study.libraries import library_names

_ARCHIVE_SUFFIXES = (".crate", ".tar", ".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst", ".zip", ".jar")


def notices_of_unused_archives() -> list[str]:
    """One that bears a pinned archive's name is a BuildError, even where that library is built already."""
    folder = supplied_folder()
    if folder is None:
        return []
    sources = [recipe_for(name, ABIS[0]).source for name in library_names("native")]
    for source in sources:
        if (named := folder / source.package.archive).is_file():
            check_pinned(source, named)
    pinned = {source.sha256 for source in sources}
    return [
        f"{file} is not used: {SUPPLIED} only supplies the pinned sources, and this is none of them. "
        "To measure it, name it under `libraries` in the config."
        for file in sorted(folder.iterdir())
        if file.is_file() and file.suffix.lower() in _ARCHIVE_SUFFIXES and sha256_of(file) not in pinned
    ]
