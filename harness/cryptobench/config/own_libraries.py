"""The `libraries` of a config's files, checked and turned into records."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cryptobench.config import spelling
from cryptobench.config.files import ConfigFile
from cryptobench.config.library_block import LibraryBlock
from cryptobench.config.text import path_as_meant
from cryptobench.config.validate import validate
from cryptobench.study.libraries import BOUNCY_CASTLE, Library, Origin, own_library

MAX_LIBRARIES = 50

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}")
_NATIVE_KEYS = ("source", "cflags")
_JAVA_KEYS = ("maven", "jar")


def read_own_libraries(files: Sequence[ConfigFile]) -> dict[str, Library]:
    """Every file of a study may name them all. A faulty one is kept, so that its uses are no more faults."""
    own: dict[str, Library] = {}
    for file in files:
        node = file.document.root.find(("libraries",))
        if node is file.document.root or not node.value:
            continue
        if not isinstance(node.value, dict):
            file.document.fault(("libraries",), "expected lines of `NAME: {base: ...}` here")
            continue
        for name, entry in node.value.items():
            if len(own) == MAX_LIBRARIES:
                file.document.fault(("libraries", name), f"over the limit of {MAX_LIBRARIES} libraries")
                return own
            if fault := _fault_of_name(name, own):
                file.document.fault(("libraries", name), fault)
            else:
                own[name] = _record(name, entry.as_data(), file)
    return own


def _fault_of_name(name: str, own: dict[str, Library]) -> str | None:
    if not _NAME.fullmatch(name):
        return "a library's name has 1 to 40 letters, digits, dots, dashes or underscores"
    taken = spelling.library.spellings | spelling.by_fold(own)
    if other := taken.get(spelling.fold(name)):
        return f"that already names the library {other}, as case and punctuation do not count; rename it"
    return None


def _record(name: str, data: object, file: ConfigFile) -> Library:
    block = validate(LibraryBlock, data, file.document, ("libraries", name), salvage=False)
    if block is None:
        return own_library(name, None, Origin())
    folder = file.path.parent
    origin = Origin(
        source=_absolute(folder, block.source) if block.source else None,
        cflags=tuple(word for words in block.cflags for word in words),
        maven=block.maven,
        jars=tuple(_absolute(folder, jar) for jar in block.jar),
        provider=block.provider,
    )
    for key, cause in (*_misfits(block), *_absences(origin)):
        file.document.fault(("libraries", name, key), cause)
    return own_library(name, block.base, origin)


def _absolute(folder: Path, name: str) -> Path:
    return path_as_meant(folder, name).absolute()


def _misfits(block: LibraryBlock) -> Iterator[tuple[str, str]]:
    if block.base and block.provider:
        yield "provider", "takes the place of base; keep one of the two"
    elif not block.base and not block.provider:
        yield "base", "is missing; name one, such as boringssl, or give a jar and its provider"
    elif block.provider or block.base == BOUNCY_CASTLE:
        for key in _NATIVE_KEYS:
            if getattr(block, key):
                yield key, "is for a native library; a Java one takes maven or jar"
        if not block.maven and not block.jar:
            yield "jar", "is missing; give a file, or a coordinate as maven"
    else:
        for key in _JAVA_KEYS:
            if getattr(block, key):
                yield key, f"is for a Java library; {block.base} takes source or cflags"


def _absences(origin: Origin) -> Iterator[tuple[str, str]]:
    # Path's own methods raise on a name that is too long.
    if origin.source and not (os.path.isdir(origin.source) or os.path.isfile(origin.source)):  # noqa: PTH112, PTH113
        yield "source", f"{origin.source}: no such folder or archive"
    for jar in origin.jars:
        if not os.path.isfile(jar):  # noqa: PTH113
            yield "jar", f"{jar}: no such file"
