"""The `libraries` of a config's files, checked and turned into records."""

import glob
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
_NATIVE_KEYS = ("source", "sources", "include", "link", "cflags")
_JAVA_KEYS = ("maven", "jar")
_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".s", ".S")

_Fault = tuple[str, str]
"""A key, and the cause."""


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
    folder, faults = file.path.parent.absolute(), list(_misfits(block))
    origin = Origin(
        folder=folder,
        source=_absolute(folder, block.source) if block.source else None,
        sources=tuple(
            dict.fromkeys(it for pattern in block.sources for it in _matches(folder, pattern, faults))
        ),
        includes=tuple(_absolute(folder, include) for include in block.include),
        link=tuple(_archives(folder, block, faults)),
        cflags=tuple(word for words in block.cflags for word in words),
        maven=block.maven,
        jars=tuple(_absolute(folder, jar) for jar in block.jar),
        provider=block.provider,
    )
    faults += _absences(origin)
    for key, cause in faults:
        file.document.fault(("libraries", name, key), cause)
    return own_library(name, None, Origin()) if faults else own_library(name, block.base, origin)


def is_faulty(library: Library) -> bool:
    return library.origin == Origin()


def _absolute(folder: Path, name: str) -> Path:
    return path_as_meant(folder, name).absolute()


def _matches(folder: Path, pattern: str, faults: list[_Fault]) -> list[Path]:
    files = [_absolute(folder, pattern)]
    if not os.path.isfile(files[0]):  # noqa: PTH113
        meant = os.path.expanduser(pattern.replace("\\", "/"))  # noqa: PTH111
        found = (folder / name for name in sorted(glob.glob(meant, root_dir=folder, recursive=True)))  # noqa: PTH207
        if not (files := [file for file in found if file.suffix in _SOURCE_SUFFIXES]):
            faults.append(("sources", f"{folder / pattern}: no such file of C, C++ or assembly"))
    elif files[0].suffix not in _SOURCE_SUFFIXES:
        kinds = spelling.either(_SOURCE_SUFFIXES)
        faults.append(("sources", f"{pattern} does not end in {kinds}; a header's folder goes in `include`"))
    return files


def _archives(folder: Path, block: LibraryBlock, faults: list[_Fault]) -> Iterator[tuple[str, Path]]:
    for written, names in block.link.items():
        try:
            abi = spelling.abi(written)
        except ValueError as error:
            faults.append(("link", spelling.explain(error)))
            continue
        for name in names:
            if name.endswith((".so", ".dylib", ".rlib")):
                faults.append(("link", f"{name} is no static library; build a .a, in Rust as a staticlib"))
            yield abi, _absolute(folder, name)


def _misfits(block: LibraryBlock) -> Iterator[_Fault]:
    has_jars, has_functions = block.maven or block.jar, block.sources or block.link
    if block.base and block.provider:
        yield "provider", "takes the place of base; keep one of the two"
    elif block.provider or block.base == BOUNCY_CASTLE or (has_jars and not block.base):
        for key in _NATIVE_KEYS:
            if getattr(block, key):
                yield key, "is for a native library; a Java one takes maven or jar"
        if not has_jars:
            yield "jar", "is missing; give a file, or a coordinate as maven"
    elif not block.base and not has_functions:
        yield "base", "is missing; name one, such as boringssl, or give jar, maven, sources or link"
    else:
        for key in _JAVA_KEYS:
            if getattr(block, key):
                yield key, f"is for a Java library; {block.base} takes source or cflags"
        if block.source and has_functions:
            yield "source", "is for another build of a base; your own files go in `sources`, without it"
        if block.include and not block.sources:
            yield "include", "is for the headers of `sources`, and there are none"
        if block.cflags and not block.sources and not block.base:
            yield "cflags", "have nothing to compile; give them to the toolchain that makes `link`"


def _absences(origin: Origin) -> Iterator[_Fault]:
    # Path's own methods raise on a name that is too long.
    if origin.source and not (os.path.isdir(origin.source) or os.path.isfile(origin.source)):  # noqa: PTH112, PTH113
        yield "source", f"{origin.source}: no such folder or archive"
    for key, files in (("jar", origin.jars), ("link", [file for _, file in origin.link])):
        for file in files:
            if not os.path.isfile(file):  # noqa: PTH113
                yield key, f"{file}: no such file"
    for folder in origin.includes:
        if not os.path.isdir(folder):  # noqa: PTH112
            yield "include", f"{folder}: no such folder"
