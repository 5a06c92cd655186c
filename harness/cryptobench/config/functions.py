"""A benchmark that calls a user's own functions."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cryptobench.config.axes import KEY_OF_AXIS
from cryptobench.config.inputs import InputFile
from cryptobench.config.known_libraries import known_libraries
from cryptobench.config.matrix import Block, block_of
from cryptobench.config.models import Benchmark
from cryptobench.config.own_libraries import is_faulty
from cryptobench.config.rules import Objection
from cryptobench.config.transformation import Transformation
from cryptobench.study.catalogue import FUNCTION, algorithm
from cryptobench.study.libraries import Library
from cryptobench.study.study import PlannedCell

_ITS_AXES = ("library", "function", "size", "core")
_MOST_BYTES = 256 << 20


def default_libraries(benchmark: Benchmark) -> tuple[str, ...]:
    """For a benchmark that names none: those of the config's own that could serve it."""
    own = [library for library in known_libraries().values() if library.origin]
    if functions := benchmark.values("function"):
        return tuple(it.name for it in own if is_faulty(it) or any(_may_have(it, name) for name in functions))
    return tuple(
        it.name for it in own if benchmark.values("algorithm") and (is_faulty(it) or it.has_algorithms)
    )


def function_blocks(benchmark: Benchmark, inputs: Sequence[InputFile]) -> Iterator[Block]:
    """With `same_as`, a library that has no functions gets that algorithm's own cell."""
    is_hash = benchmark.same_as and algorithm(benchmark.same_as.algorithm).family == "hash"
    name = benchmark.same_as if benchmark.same_as and is_hash else Transformation(FUNCTION.name)
    shared: dict[str, list[Any]] = {
        "algorithm": [name.algorithm],
        "operation": [algorithm(name.algorithm).operations[0]],
        "size_bytes": [] if inputs else benchmark.values("size"),
        "input": list(inputs),
        "core": benchmark.values("core"),
    }
    libraries = [known_libraries()[library] for library in benchmark.values("library")]
    for function in benchmark.values("function"):
        if callers := [it.name for it in libraries if is_faulty(it) or _may_have(it, function)]:
            yield block_of(name, shared | {"function": [function], "library": callers}, undo=benchmark.undo)
    if benchmark.same_as and (others := [it.name for it in libraries if not it.has_functions]):
        yield block_of(name, shared | {"library": others})


def _may_have(library: Library, function: str) -> bool:
    return library.has_functions and ("#" in function) == (library.runtime == "java")


def objections_to_functions(benchmark: Benchmark, blocks: Sequence[Block]) -> Iterator[Objection]:
    functions, libraries = benchmark.values("function"), benchmark.values("library")
    if not libraries:
        yield Objection("library", "is missing; name the entry of `libraries` that has the function", True)
    for key in (*KEY_OF_AXIS.values(), "curve", "hash"):
        if benchmark.values(key) and key not in _ITS_AXES:
            advice = "write `same_as` to say that it computes a hash" if key == "algorithm" else "remove it"
            yield Objection(key, f"does not apply to a function; {advice}")
    if benchmark.values("size") and benchmark.input:
        yield Objection("input", "takes the place of size; keep one of the two")
    sizes = [*benchmark.values("size"), *(it.size_bytes for b in blocks for it in b.values["input"] if it)]
    if not all(0 < size <= _MOST_BYTES for size in sizes):
        yield Objection("input" if benchmark.input else "size", "a function takes from 1 byte to 256 MiB")
    if benchmark.same_as and algorithm(benchmark.same_as.algorithm).family != "hash":
        cause = "takes a hash, such as SHA-256, since a function is given no key; prove a cipher by `undo`"
        yield Objection("same_as", cause)
    if benchmark.undo and any(("#" in name) != ("#" in benchmark.undo) for name in functions):
        yield Objection("undo", "must be in the function's own language")
    served = {library for block in blocks for library in block.values["library"]}
    for library in (known_libraries()[name] for name in libraries if name not in served):
        form = "CLASS#METHOD, such as com.acme.Vault#seal" if library.runtime == "java" else "a C name"
        if library.has_functions:
            yield Objection("function", f"a function of {library.name} is written as {form}", is_absence=True)
        else:
            cause = (
                f"{library.name} has no functions of yours; name an entry with jar, maven, sources or link"
            )
            yield Objection("library", cause)
    called = {block.values["function"][0] for block in blocks}
    for function in (
        name for name in functions if name not in called and served.issuperset(libraries) and served
    ):
        yield Objection(
            "function", f"none of this benchmark's libraries can have {function}", is_absence=True
        )


def objections_without_function(benchmark: Benchmark) -> Iterator[Objection]:
    for key in ("undo", "same_as"):
        if getattr(benchmark, key):
            yield Objection(key, "is about a `function`, and this benchmark has none", is_absence=True)
    for library in (known_libraries()[name] for name in benchmark.values("library")):
        if not library.has_algorithms and not is_faulty(library):
            advice = ", or give the library its `provider`" if library.runtime == "java" else ""
            cause = f"{library.name} has only your own functions; name one as `function`{advice}"
            yield Objection("library", cause, is_absence=True)


def with_functions_listed(cells: Sequence[PlannedCell]) -> list[PlannedCell]:
    """A native payload is linked with a table of the functions that the study calls."""
    names: dict[str, set[str]] = {}
    for planned in (it for it in cells if it.cell.function and it.library.runtime == "native"):
        cell = planned.cell
        names.setdefault(cell.library, set()).update(filter(None, (cell.function, cell.undo)))
    if not names:
        return list(cells)
    own: Mapping[str, Library] = {
        name: dataclasses.replace(
            it, origin=dataclasses.replace(it.origin, functions=tuple(sorted(names[name])))
        )
        for name, it in known_libraries().items()
        if it.origin and name in names
    }
    return [dataclasses.replace(it, own_library=own.get(it.cell.library, it.own_library)) for it in cells]
