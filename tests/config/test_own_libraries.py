"""A config's `libraries`, and the cells of `versus`."""

import pytest

from cryptobench.config.two_libraries import load_for_versus
from cryptobench.errors import UsageError
from cryptobench.study.libraries import libraries
from tests.config.configs import benchmark, faults, load, write

MINE = "libraries:\n  mine: {base: BoringSSL, cflags: [-O3 -DA='b c', -g]}\n"


def test_an_own_library_is_a_record_like_its_base_and_never_a_witness():
    write("x", "sub/bc.jar")
    write("libraries: {old-bc: {base: bc, jar: bc.jar}}", "sub/libraries.yaml")
    study = load(f"include: sub/libraries.yaml\n{MINE}{benchmark(library='[MINE, old_bc, openssl]')}")
    mine, old, openssl = (planned.library for planned in study.cells)
    assert (mine.name, mine.runtime, mine.family, mine.kin) == ("mine", "native", "openssl", "boringssl")
    assert mine.origin.cflags == ("-O3", "-DA=b c", "-g")
    assert (old.runtime, old.witness_rank, old.origin.jars[0].read_text("utf-8")) == ("java", None, "x")
    assert openssl is libraries()["openssl"]
    assert list(study.own_libraries) == ["mine", "old-bc"]


def test_no_other_study_knows_it():
    load(MINE + benchmark(library="mine"))
    assert 'unknown library "mine"' in faults(benchmark(library="mine"))[0]


def test_filters_tables_and_jni_know_it():
    config = (
        "libraries: {acme: {maven: 'com.example:acme:1.0', provider: com.example.Acme}}\n"
        + benchmark(library="[acme, openssl]", exclude="{library: acme, size: 5}", size="[5, 6]")
        + "  - {library: [acme, platform], algorithm: JNI, size: 6}\n"
        + "tables: [{name: t, where: {library: acme}, rows: algorithm, columns: library, metric: time}]\n"
    )
    cells = [planned.cell for planned in load(config, only=["library=acme"]).cells]
    assert [(cell.algorithm, cell.size_bytes) for cell in cells] == [("AES", 6), ("JNI", 6)]


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("mine: {base: boringsl}", 'mine.base: unknown library "boringsl"; did you mean boringssl?'),
        ("mine: {base: conscrypt}", "mine.base: conscrypt cannot be a base"),
        ("mine: {cflags: -O3}", "mine.base: is missing"),
        ("mine: {base: mbedtls, cflag: -O3}", "did you mean cflags?"),
        ("mine: {base: mbedtls, cflags: O3}", "is no compiler flag"),
        ("mine: {base: mbedtls, source: nowhere}", "nowhere: no such folder or archive"),
        ("mine: {base: mbedtls, maven: 'a:b:1'}", "mine.maven: is for a Java library"),
        ("mine: {base: bc}", "mine.jar: is missing"),
        ("mine: {base: bc, jar: no.jar}", "no.jar: no such file"),
        ("mine: {base: bc, maven: 'a:b:1', cflags: -O3}", "mine.cflags: is for a native library"),
        ("mine: {base: bc, maven: 'a:b:1 -Dx=y'}", "is not GROUP:ARTIFACT:VERSION"),
        ("mine: {base: bc, maven: 'a:b:1', provider: A}", "mine.provider: takes the place of base"),
        ("mine: {maven: 'a:b:1', provider: a/B}", "is not the name of a class"),
        ("mine: boringssl", "expected lines of"),
    ],
)
def test_a_faulty_library_is_one_fault_on_its_line(entry, fault):
    (found,) = faults(f"libraries:\n  {entry}\n{benchmark(library='mine')}")
    assert found.startswith("c.yaml:2: libraries.mine") and fault in found


@pytest.mark.parametrize("name", ["Open-SSL", "BC", "M.I.N.E", "../up", "'a b'", "x" * 41])
def test_a_name_is_plain_and_no_other_librarys(name):
    (found,) = faults(f"{MINE}  {name}: {{base: mbedtls}}\n{benchmark()}")
    assert found.startswith("c.yaml:3: libraries")


def versus(base, new, only=(), **axes):
    study = load_for_versus(write(MINE + benchmark(**axes)), base, new, only=only)
    return [(planned.library.name, planned.cell.size_bytes, planned.cell.accel) for planned in study.cells]


@pytest.mark.parametrize("written", [None, "[mbedtls, openssl, mine]"])
def test_versus_replaces_the_axis_and_gives_each_cell_twice(written):
    assert versus("Mine", "openssl", library=written, size=1, accel="['on', 'off']") == [
        ("mine", 1, "on"), ("openssl", 1, "on"), ("mine", 1, "off"), ("openssl", 1, "off"),
    ]  # fmt: skip


def test_exclude_and_only_see_the_two_libraries():
    exclude = "[{library: openssl, size: 1}, {library: mine, size: 2}]"
    cells = versus("mbedtls", "mine", ["size=1,2"], library="openssl", size="[1, 2, 3]", exclude=exclude)
    assert cells == [("mbedtls", 1, "on"), ("mine", 1, "on")]


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (("mine", "MINE"), "both mine"),
        (("openssl", "mien"), "did you mean mine?"),
        (("openssl", "mine", ["library=mine"]), "No cell is left in both"),
    ],
)
def test_versus_needs_two_libraries(arguments, fault):
    with pytest.raises(UsageError) as caught:
        versus(*arguments)
    assert fault in str(caught.value)
