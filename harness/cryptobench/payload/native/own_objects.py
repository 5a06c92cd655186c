"""Compiles a user's files, and keeps each object until a file that went into it changes."""

import contextlib
import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.cache import cached, content_key
from cryptobench.payload.native.compiler import compile_units, object_files
from cryptobench.payload.native.own_flags import OwnFlags
from cryptobench.payload.native.recipe import Unit
from cryptobench.payload.native.toolchain import Toolchain

_KEPT_VERSIONS = 8
_ASKED_FOR = re.compile(rb'__has_include\s*\(\s*[<"]([^>"\n]+)[>"]')
_ASSEMBLER_READS = re.compile(rb'\.(?:include|incbin)\s+\\?"([^"\\\n]+)')
_SEARCH_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter")


class OwnCompiler:
    """A `Compile` that adds the user's flags, and notes every file that the objects were made from."""

    def __init__(self, flags: OwnFlags) -> None:
        self._flags = flags
        self.read: set[Path] = set()

    def __call__(
        self,
        units: Sequence[Unit],
        toolchain: Toolchain,
        into: Path,
        roots: Sequence[Path],
        what: str,
        progress: BuildProgress,
    ) -> list[Path]:
        units = [self._flags.over(unit) for unit in units]
        files, objects = _Files(into, roots, toolchain), object_files(units, into)
        stale = []
        for unit, target in zip(units, objects, strict=True):
            key = [toolchain.description, *(files.portable(word) for word in (str(unit.file), *unit.flags))]
            shelf = cached("own-object", [*key, files.digest(unit.file)], lambda _: None, progress)
            if (read := _take(shelf, unit, files, target)) is None:
                stale.append((unit, target, shelf))
            else:
                self.read.update(read)
        if not stale:
            return objects

        lists = [target.with_suffix(".read") for _, target, _ in stale]
        listing = [
            Unit(unit.file, (*unit.flags, "-MD", "-MF", str(to)))
            for (unit, _, _), to in zip(stale, lists, strict=True)
        ]
        began_s = time.time()
        made = compile_units(listing, toolchain, into, roots, what, progress, names=[it[1] for it in stale])
        for (unit, _, shelf), target, listed in zip(stale, made, lists, strict=True):
            read = files.read_for(unit, listed)
            if changed := [file for file in read if began_s < file.stat().st_mtime <= time.time()]:
                raise BuildError(f"{changed[0]} changed while it was being read. Run the command again")
            self.read.update(read)
            _keep(shelf, unit, files, read, target)
        return objects


class _Files:
    """Names and contents that stay the same when the folders of a build move."""

    def __init__(self, into: Path, roots: Sequence[Path], toolchain: Toolchain) -> None:
        self._into = into
        self._compilers_own = Path(toolchain.cc[0]).parent
        marks = {str(root): f"<root {number}>" for number, root in enumerate((into, *roots))}
        self._marks = sorted(marks.items(), key=lambda pair: -len(pair[0]))
        self._digests: dict[Path, str] = {}
        self._listings: dict[Path, set[str]] = {}

    def portable(self, text: str) -> str:
        for root, mark in self._marks:
            text = text.replace(root, mark)
        return text

    def local(self, text: str) -> Path:
        for root, mark in self._marks:
            text = text.replace(mark, root)
        return Path(text)

    def digest(self, file: Path) -> str:
        if file not in self._digests:
            try:
                content = file.read_bytes()
            except OSError:
                return "absent"
            if file.is_relative_to(self._into):  # A generated file may name the source's folder.
                content = os.fsencode(self.portable(os.fsdecode(content)))
            self._digests[file] = hashlib.sha256(content).hexdigest()
        return self._digests[file]

    def read_for(self, unit: Unit, listed: Path) -> list[Path]:
        """From the compiler's list for make. Plain assembly has none."""
        text = os.fsdecode(listed.read_bytes()) if listed.exists() else ""
        words = re.findall(r"(?:\\[ #]|\S)+", re.sub(r"\\\r?\n", " ", text).partition(": ")[2])
        names = (re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words)
        read = list(dict.fromkeys([unit.file, *(self._into / name for name in names)]))
        read = [file for file in read if not file.is_relative_to(self._compilers_own)]
        for file in read:  # The compiler does not list what the assembler reads. The list grows meanwhile.
            for name in map(os.fsdecode, _ASSEMBLER_READS.findall(file.read_bytes())):
                found = (folder / name for folder in self._searched(unit, [file]))
                read += [other for other in found if other.is_file() and other not in read]
        return read

    def sought(self, read: Sequence[Path], listed: Path) -> list[str]:
        """The names by which the compiler may have looked for a header, with up to two folders each."""
        headers = [Path(word) for word in os.fsdecode(listed.read_bytes()).split()] if listed.exists() else []
        names = {"/".join(file.parts[-depth:]) for file in (*read, *headers) for depth in (1, 2, 3)}
        asked = (name for file in read for name in _ASKED_FOR.findall(file.read_bytes()))
        return sorted(name for name in names.union(map(os.fsdecode, asked)) if re.match(r"\w", name))

    def state(self, unit: Unit, read: Sequence[Path], sought: Sequence[str]) -> str:
        """It also changes with a new header that would be found in place of one that was read."""
        found = [
            self.portable(f"{folder}/{name}")
            for folder in self._searched(unit, read)
            for name in sought
            if name.partition("/")[0] in self._listing(folder) and (folder / name).exists()
        ]
        return content_key([*map(self.digest, read), *found])

    def _searched(self, unit: Unit, read: Iterable[Path]) -> list[Path]:
        named = [
            word.removeprefix(flag) or following
            for word, following in zip(unit.flags, (*unit.flags[1:], ""), strict=False)
            for flag in _SEARCH_FLAGS
            if word.startswith(flag)
        ]
        return list(dict.fromkeys([*(self._into / name for name in named), *(file.parent for file in read)]))

    def _listing(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            names = [file.name for file in folder.iterdir()] if folder.is_dir() else []
            self._listings[folder] = {name for name in names if not name.endswith((".o", ".o:"))}
        return self._listings[folder]


def _take(shelf: Path, unit: Unit, files: _Files, target: Path) -> list[Path] | None:
    """Copies the object that fits today's files, and gives those."""
    for note in shelf.glob("*.json"):
        with contextlib.suppress(FileNotFoundError):  # Another build may drop it.
            record = json.loads(note.read_bytes())
            read = list(map(files.local, record["read"]))
            if files.state(unit, read, record["sought"]) == note.stem:
                shutil.copyfile(note.with_suffix(".o"), target)
                note.touch()
                return read
    return None


def _keep(shelf: Path, unit: Unit, files: _Files, read: Sequence[Path], made: Path) -> None:
    sought = files.sought(read, made.with_suffix(".read"))
    record = {"read": [files.portable(str(file)) for file in read], "sought": sought}
    stem, partial = shelf / files.state(unit, read, sought), shelf / secrets.token_hex(8)
    for suffix, content in ((".o", made.read_bytes()), (".json", json.dumps(record).encode())):
        partial.write_bytes(content)
        partial.replace(stem.with_suffix(suffix))
    with contextlib.suppress(FileNotFoundError):
        for old in sorted(shelf.glob("*.json"), key=lambda note: -note.stat().st_mtime)[_KEPT_VERSIONS:]:
            old.unlink()
            old.with_suffix(".o").unlink()
