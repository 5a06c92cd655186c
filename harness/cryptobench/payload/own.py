"""The payloads of a study's own libraries."""

import dataclasses
import threading
from collections.abc import Mapping
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.native.own_build import build_own_native
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.own_jars import OwnJars, build_own_java, gather_jars
from cryptobench.scratch import scratch_folder
from cryptobench.study.libraries import Library, Origin


class OwnPayloads:
    """One serves a whole run. It reads each library once, so that every device gets the same content."""

    def __init__(self, libraries: Mapping[str, Library]) -> None:
        self.libraries = libraries
        self._lock = threading.Lock()
        self._sources: dict[Path, OwnSource] = {}
        self._jars: dict[str, OwnJars] = {}
        self._artifacts: dict[tuple[str, str, str | None], Artifact] = {}

    def provide(self, name: str, target: str, progress: BuildProgress, abi: str | None = None) -> Artifact:
        """`abi` chooses the native code of a Java library."""
        library, key = self.libraries[name], (name, target, abi)
        assert library.origin, "a library of the catalogue comes from `provide`"
        with self._lock:
            if key not in self._artifacts:
                try:
                    built = self._build(library, library.origin, target, abi, progress)
                except (BuildError, OSError) as error:
                    raise BuildError(f"The library {name} did not build for {target}: {error}") from error
                notices = tuple(f"In {name} for {target}, {notice}." for notice in built.notices)
                self._artifacts[key] = dataclasses.replace(
                    built, name=name, base=library.base, notices=notices
                )
            return self._artifacts[key]

    def _build(
        self, library: Library, origin: Origin, target: str, abi: str | None, progress: BuildProgress
    ) -> Artifact:
        if library.runtime == "native":
            if origin.source and origin.source not in self._sources:
                progress(f"reading {origin.source}")
                self._sources[origin.source] = OwnSource.read(origin.source)
            source = self._sources[origin.source] if origin.source else None
            return build_own_native(library, source, target, progress)
        if library.name not in self._jars:
            with scratch_folder() as scratch:
                self._jars[library.name] = gather_jars(library, origin, scratch, progress)
        return build_own_java(library, self._jars[library.name], target, abi, progress)
