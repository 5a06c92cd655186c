"""The build framework on a library of two tiny files, and what the real executables must not hold."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

from cryptobench.errors import BuildError, MissingToolError, UsageError
from cryptobench.locations import cache_dir
from cryptobench.payload import commands
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.native import build_native, library, recipe_for
from cryptobench.payload.native.recipe import Files, Recipe, SourcePatch, Unit
from cryptobench.payload.native.recipes.boringssl import SOURCE as BORINGSSL
from cryptobench.payload.native.recipes.openssl import compile_commands
from cryptobench.payload.native.toolchain import zig, zig_program
from cryptobench.payload.tools import INSTALLED_ONLY
from cryptobench.study.libraries import library_names
from tests import needs

ONE = Files(patterns=("one.c",))
TWO = Files(patterns=("t*.c",))


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path / "a cache"))
    tree = tmp_path / "a source"
    tree.mkdir()
    (tree / "word.h").write_text('#define WORD "from the header"\n')
    (tree / "one.c").write_text('#include "word.h"\nconst char *one[] = {"original", WORD, __FILE__};\n')
    (tree / "two.c").write_text("int two = 2;\n")
    monkeypatch.setattr(library, "fetch", lambda *_: tree)
    return tree


def build(*parts):
    said = []
    built = library.build_library(Recipe(source=BORINGSSL, parts=parts), zig("arm64-v8a"), said.append)
    return [archive.read_bytes() for archive in built.archives], said


def test_only_a_changed_part_is_compiled_again(source):
    assert len(build(ONE, TWO)[1]) >= 2
    assert build(ONE, TWO)[1] == []
    said = build(ONE, replace(TWO, flags=("-DCHANGED",)))[1]
    assert said[0] == "compiling boringssl for arm64-v8a: two.c"
    assert "one.c" not in " ".join(said)


def test_a_patch_changes_a_copy_that_names_no_folder(source, tmp_path):
    (archive,), _ = build(replace(ONE, patches=(SourcePatch(pattern="orig.nal", replacement="mended"),)))
    assert b"mended" in archive
    assert b"from the header" in archive
    assert str(tmp_path).encode() not in archive
    assert "original" in (source / "one.c").read_text()


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (Files(patterns=("absent.c",)), "has no absent.c"),
        (replace(ONE, patches=(SourcePatch(pattern="absent", replacement=""),)), "nothing that matches"),
        (replace(TWO, patches=(SourcePatch(pattern="2", replacement="undeclared"),)), "two.c.*undeclared"),
    ],
)
def test_a_failed_build_names_its_cause_and_leaves_nothing(source, part, cause):
    with pytest.raises(BuildError, match=cause):
        build(part)
    assert not any(path.is_dir() for path in (cache_dir() / "builds").iterdir())


def test_no_command_starts_after_a_failure(tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "core_count", lambda: 1)
    touching = [[sys.executable, "-S", "-c", f"open('{number}', 'w')"] for number in range(50)]
    with pytest.raises(BuildError, match="code 3"):
        commands.run_all([[sys.executable, "-c", "exit(3)"], *touching], tmp_path, "", print)
    assert len(list(tmp_path.iterdir())) < len(touching)


def test_openssl_says_to_install_perl(source, monkeypatch):
    monkeypatch.setenv("PATH", str(source))
    monkeypatch.setenv(INSTALLED_ONLY, "1")
    with pytest.raises(MissingToolError, match="apt-get install perl"):
        library.build_library(recipe_for("openssl", "x86_64"), zig("x86_64"), print)


@pytest.mark.parametrize(("name", "abi", "cause"), [("os", "x86_64", "os is not"), ("openssl", "x86", "x86")])
def test_an_unknown_library_or_abi_is_refused(name, abi, cause):
    with pytest.raises(UsageError, match=cause):
        build_native(name, abi, print)


def test_compile_commands_come_from_a_dry_run():
    dry_run = (
        'CC="zig cc" perl aes.pl elf aes.s\n'
        'zig cc  -I. -DDIR="\\"/a b\\"" \\\n\t-O2 -c -o lib-a.o crypto/a.c\n'
        "ar qc libcrypto.a lib-a.o\n"
    )
    assert compile_commands(dry_run, "zig cc") == [Unit(Path("crypto/a.c"), ("-I.", '-DDIR="/a b"', "-O2"))]


@pytest.mark.parametrize("abi", ABIS)
@pytest.mark.parametrize("name", library_names("native"))
def test_a_payload_names_no_folder_of_this_machine(name, abi):
    needs.payloads_for(abi)
    try:
        artifact = build_native(name, abi, lambda _: None)
    except MissingToolError as error:
        pytest.skip(str(error))
    content = artifact.files[0].read_bytes() + artifact.build_flags.encode()
    for folder in (cache_dir(), library.native_dir(), Path(zig_program()).parent):
        assert str(folder).encode() not in content
