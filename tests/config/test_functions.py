"""Benchmarks of a user's own functions."""

import pytest

from cryptobench.config.two_libraries import load_for_versus
from cryptobench.study.work import work_of
from tests.config.configs import faults, load, write

LIBRARIES = "libraries: {v1: {jar: v.aar}, v2: {jar: v.aar}, core: {sources: [a.c, src/**/*]}}\n"


@pytest.fixture(autouse=True)
def files():
    for name in ("v.aar", "a.c", "src/b.S", "src/deep/c.cpp", "src/b.h", "lib.so"):
        write("x", name)


def config(axes):
    return f"{LIBRARIES}benchmarks: [{{size: 64, {axes}}}]\n"


def test_a_function_goes_to_the_libraries_of_its_language():
    study = load(config("function: [com.acme.Vault#seal, seal]"))
    assert [(it.cell.library, it.cell.function, it.cell.operation) for it in study.cells] == [
        ("v1", "com.acme.Vault#seal", "call"), ("v2", "com.acme.Vault#seal", "call"),
        ("core", "seal", "call"),
    ]  # fmt: skip
    v1, v2, core = (work_of(it.cell) for it in study.cells)
    assert v1 == v2 != core
    assert [file.name for file in study.own_libraries["core"].origin.sources] == ["a.c", "b.S", "c.cpp"]


def test_undo_is_linked_and_leaves_the_cells_history_alone():
    (plain,), (undone,) = (load(config(f"function: f{more}")).cells for more in ("", ", undo: g"))
    assert plain.cell.key == undone.cell.key and undone.library.origin.functions == ("f", "g")


def test_same_as_makes_it_a_rival_of_the_algorithm():
    own, bundled = (
        it.cell for it in load(config("library: [core, openssl], function: f, same_as: sha256")).cells
    )
    assert (own.algorithm, own.function, bundled.function) == ("SHA-256", "f", None)
    assert work_of(own) == work_of(bundled)


def test_versus_pairs_each_function_with_the_algorithm():
    study = load_for_versus(write(config("name: b, function: [f, g], same_as: SHA-256")), "OpenSSL", "core")
    assert [(it.benchmark, it.cell.library, it.cell.function) for it in study.cells] == [
        ("b, f", "openssl", None), ("b, f", "core", "f"), ("b, g", "openssl", None), ("b, g", "core", "g"),
    ]  # fmt: skip


def test_only_picks_a_function():
    (planned,) = load(config("function: [f, g]"), only=["function=g"]).cells
    assert planned.cell.function == "g"


def test_the_manuals_gate_needs_no_library():
    gate = "libraries: {a: {base: mbedtls}, b: {base: mbedtls}}\nbenchmarks: [{algorithm: SHA-256, size: 64}]"
    assert [it.cell.library for it in load(gate).cells] == ["a", "b"]


@pytest.mark.parametrize(
    ("axes", "fault"),
    [
        ("library: v1, algorithm: SHA-256", "v1 has only your own functions"),
        ("library: core, algorithm: SHA-256", "core has only your own functions"),
        ("library: openssl, function: f", "openssl has no functions of yours"),
        ("library: v1, function: seal", "is written as CLASS#METHOD"),
        ("library: core, function: [f, a.B#c]", "none of this benchmark's libraries can have a.B#c"),
        ("function: com.acme.Vault.seal", "write com.acme.Vault#seal"),
        ("function: f, undo: open", "open is taken by the C library"),
        ("function: f, undo: a.B#c", "the function's own language"),
        ("function: f, same_as: AES-128-GCM", "prove a cipher by `undo`"),
        ("function: f, algorithm: SHA-256", "write `same_as`"),
        ("function: f, accel: 'off'", "does not apply to a function"),
        ("library: openssl, algorithm: MD5, undo: g", "this benchmark has none"),
    ],
)
def test_a_fault_names_its_cause(axes, fault):
    (found,) = faults(config(axes))
    assert fault in found


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("{sources: nowhere/*.c}", "no such file of C, C++ or assembly"),
        ("{sources: src/b.h}", "goes in `include`"),
        ("{sources: a.c, include: nowhere}", "no such folder"),
        ("{link: {mips: a.c}}", 'unknown ABI "mips"'),
        ("{link: {x86_64: lib.so}}", "is no static library"),
        ("{link: {x86_64: a.c}, cflags: -O3}", "have nothing to compile"),
        ("{jar: v.aar, sources: a.c}", "is for a native library"),
    ],
)
def test_a_faulty_library_is_one_fault(entry, fault):
    (found,) = faults(f"libraries: {{mine: {entry}}}\nbenchmarks: [{{function: f, size: 64}}]")
    assert fault in found
