"""The payloads of a study's own libraries."""

import dataclasses
import threading
from collections.abc import Mapping
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.cache import renamed
from cryptobench.payload.native.own_build import build_own_native
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.own_jars import build_own_java, gather_jars
from cryptobench.scratch import scratch_folder
from cryptobench.study.libraries import Library, Origin


class OwnPayloads:
    """One serves a whole run. It reads each library once, so that every device gets the same content."""

    def __init__(self, libraries: Mapping[str, Library]) -> None:
        self.libraries = libraries
        self._lock = threading.Lock()
        self._sources: dict[Path, OwnSource] = {}
        self._jars: dict[str, list[Path]] = {}
        self._artifacts: dict[tuple[str, str], Artifact] = {}

    def provide(self, name: str, target: str, progress: BuildProgress) -> Artifact:
        library = self.libraries[name]
        assert library.origin, "a library of the catalogue comes from `provide`"
        with self._lock:
            if (name, target) not in self._artifacts:
                try:
                    built = self._build(library, library.origin, target, progress)
                except (BuildError, OSError) as error:
                    raise BuildError(f"The library {name} did not build for {target}: {error}") from error
                self._artifacts[name, target] = dataclasses.replace(built, name=name, base=library.base)
            return self._artifacts[name, target]

    def _build(self, library: Library, origin: Origin, target: str, progress: BuildProgress) -> Artifact:
        if library.runtime == "native":
            if origin.source and origin.source not in self._sources:
                progress(f"reading {origin.source}")
                self._sources[origin.source] = OwnSource.read(origin.source)
            source = self._sources[origin.source] if origin.source else None
            built = build_own_native(library.kin, source, origin.cflags, target, progress)
            (program,) = built.files
            return dataclasses.replace(
                built, files=(renamed(program, f"{program.name}-{library.name}", progress),)
            )
        if library.name not in self._jars:
            with scratch_folder() as scratch:
                self._jars[library.name] = gather_jars(origin, scratch, progress)
        return build_own_java(library.name, origin, self._jars[library.name], target, progress)
