"""From a config's name to a study."""

import contextlib
import gc
from collections.abc import Iterator, Mapping, Sequence

from cryptobench.config import spelling
from cryptobench.config.benchmark import MAX_CELLS, Matrix, read_matrix
from cryptobench.config.exclusion import Exclusion
from cryptobench.config.faults import Faults
from cryptobench.config.files import ConfigFile, read_files
from cryptobench.config.functions import with_functions_listed
from cryptobench.config.known_libraries import also_knowing, read_library
from cryptobench.config.models import Benchmark, Config
from cryptobench.config.only import keep_only
from cryptobench.config.own_libraries import read_own_libraries
from cryptobench.config.power import settle_power
from cryptobench.config.presentation import NamedCell, read_presentation
from cryptobench.config.settings import settle_controls, settle_method
from cryptobench.errors import ConfigError, UsageError
from cryptobench.study.libraries import Library
from cryptobench.study.presentation import Presentation
from cryptobench.study.study import PlannedCell, Study
from cryptobench.text import printable


@contextlib.contextmanager
def _without_collector() -> Iterator[None]:
    """Nearly all that loading makes stays alive, and searching it for cycles would add half to the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collector()
def load_study(
    config: str, *, only: Sequence[str] = (), as_published: bool = False, rivals: Sequence[str] = ()
) -> Study:
    """`config` is a path, or else a bundled config's name. A ConfigError lists every fault.

    `rivals` replace every benchmark's `library` axis. Tables and claims are then left out.
    """
    faults = Faults()
    files = read_files(config, faults)
    own = read_own_libraries(files)
    with also_knowing(own):
        matrices = list(_matrices(files, faults, _read_rivals(rivals, faults)))
        cells = with_functions_listed(list(_planned(matrices, as_published, own)))
        if not cells and not faults:
            files[-1].document.fault(
                ("benchmarks",), "there is nothing to measure; add a benchmark or an include"
            )
        presentation = Presentation() if rivals else read_presentation(files, None if faults else cells)
        if not faults:
            cells = _without_excluded(files, matrices, cells, has_rivals=bool(rivals))
        if faults:
            raise _with_faults_of_only(faults.error(), only)
        cells = keep_only(cells, only)

    # The including file comes last, so its settings win.
    configs = [file.config for file in files]
    return Study(
        name=files[-1].name,
        cells=tuple(cells),
        devices=_last_given([c.devices for c in configs]),
        names={serial: name for c in configs for serial, name in c.names.items()},
        adb_servers=_last_given([c.adb_servers for c in configs]),
        controls=settle_controls(c.controls for c in configs),
        power=settle_power([(file.path.name, file.config.power) for file in files]),
        sources=_sources(files),
        presentation=presentation.to_json(),
    )


def _read_rivals(texts: Sequence[str], faults: Faults) -> tuple[str, ...]:
    try:
        names = tuple(map(read_library, texts))
    except ValueError as error:
        # The library may be one that the config failed to define.
        raise (faults.error() if faults else UsageError(printable(spelling.explain(error)))) from None
    if len(set(names)) < len(names):
        raise UsageError(f"BASE and NEW are both {names[0]}. Name two libraries.")
    return names


def _last_given(lists: list[tuple[str, ...]]) -> tuple[str, ...]:
    for values in reversed(lists):
        if values:
            return tuple(dict.fromkeys(values))
    return ()


def _matrices(
    files: list[ConfigFile], faults: Faults, rivals: tuple[str, ...]
) -> Iterator[tuple[ConfigFile, Matrix]]:
    """All are counted before any is built, so that a study that is too large is refused at once."""
    room = MAX_CELLS
    for file in files:
        for path in file.entries("benchmarks"):
            if matrix := read_matrix(file.document, path, file.path.parent, room, rivals):
                room -= matrix.count
                if room < 0:
                    count = f"the study has {MAX_CELLS - room:,} cells or more here"
                    file.document.fault(path, f"{count}, over the limit of {MAX_CELLS:,}; split it up")
                    raise faults.error()
                yield file, matrix


def _planned(
    matrices: list[tuple[ConfigFile, Matrix]], as_published: bool, own: Mapping[str, Library]
) -> Iterator[PlannedCell]:
    taken: dict[tuple[str, str], str] = {}
    for file, matrix in matrices:
        study, name = file.name, _benchmark_name(matrix)
        if first := taken.get((study, name)):
            file.document.fault((*matrix.path, "name"), f'duplicate name "{name}", first at {first}')
        taken.setdefault((study, name), f"{file.document.file}:{file.document.root.find(matrix.path).line}")

        layers: list[Config | Benchmark] = [file.config, *reversed(file.includers), matrix.benchmark]
        published = [layer.as_published for layer in layers] if as_published else []
        method = settle_method([*(layer.method for layer in layers), *published], as_published=as_published)
        for cell in matrix.cells():
            yield PlannedCell(study, name, cell, method, own.get(cell.library))


def _without_excluded(
    files: list[ConfigFile],
    matrices: list[tuple[ConfigFile, Matrix]],
    cells: list[PlannedCell],
    has_rivals: bool,
) -> list[PlannedCell]:
    """By the `exclude` at the top of each file. Tables and claims have seen the cells, as with `--only`."""
    file_of = {(file.name, _benchmark_name(matrix)): file for file, matrix in matrices}
    dropped: set[int] = set()
    for file in (file for file in files if file.config.exclude):
        if not all(entry.model_fields_set for entry in file.config.exclude):
            file.document.fault(("exclude",), "an entry that names no axis would drop every cell")
            continue
        exclusion = Exclusion(file.config.exclude)
        scope = {key for key, other in file_of.items() if other is file or other.is_included_by(file)}
        for index, planned in enumerate(cells):
            if (planned.study, planned.benchmark) in scope and exclusion.drops(
                planned.cell, NamedCell(planned)
            ):
                dropped.add(index)
        for path, cause in () if has_rivals else exclusion.idle_parts():
            file.document.fault(("exclude", *path), cause)
        if len(dropped) == len(cells):
            file.document.fault(("exclude",), "drops every cell, so there is nothing to measure")
    return [planned for index, planned in enumerate(cells) if index not in dropped]


def _benchmark_name(matrix: Matrix) -> str:
    position = matrix.path[-1]
    return matrix.benchmark.name or f"benchmark-{position + 1 if isinstance(position, int) else 1}"


def _with_faults_of_only(error: ConfigError, only: Sequence[str]) -> ConfigError:
    try:
        keep_only([], only)
    except ConfigError as more:
        return ConfigError(f"{error}\n{more}")
    return error


def _sources(files: list[ConfigFile]) -> dict[str, str]:
    """The config itself first. Files of one name from different folders are numbered."""
    sources: dict[str, str] = {}
    for file in (files[-1], *files[:-1]):
        name = file.path.name
        sources[f"{name} ({len(sources) + 1})" if name in sources else name] = file.text
    return sources
