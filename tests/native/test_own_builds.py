"""Builds of a user's native code can be believed: flags take effect, edits count, and little is redone."""

import io
import shutil
import tarfile
import zipfile

import pytest

from cryptobench.errors import BuildError
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.library import units_of
from cryptobench.payload.native.own_base import copy_of
from cryptobench.payload.native.own_flags import OwnFlags
from cryptobench.payload.native.own_objects import OwnCompiler
from cryptobench.payload.native.own_source import OwnSource
from cryptobench.payload.native.recipe import Files, Unit
from cryptobench.payload.native.sources import fetch
from cryptobench.payload.native.toolchain import zig
from cryptobench.payload.own import OwnPayloads
from cryptobench.study.libraries import Origin, library_names, own_library

LOOPS = """
int sum(const int *values, int count) { int s = 0; while (count--) s += values[count] / 7 * count; return s; }
void mix(unsigned *a, const unsigned *b, int n, int mode) {
  for (int i = 0; i < n; i++) {
    if (mode) a[i] ^= b[i] << 3; else a[i] += b[i];
    if (n == 77) sum((int *)a, i);
  }
}
"""


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def pinned(name):
    return fetch(recipe_for(name, "x86_64").source, lambda _: None)


@pytest.fixture
def compiled(tmp_path, tmp_path_factory, monkeypatch):
    """Gives the objects' contents, and the lines of progress. The cache starts empty."""
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))

    def compile_all(names, flags=""):
        said, toolchain, into = [], zig("x86_64"), tmp_path_factory.mktemp("objects")
        compiler = OwnCompiler(OwnFlags.read(flags.split(), tmp_path, toolchain))
        units = [Unit(tmp_path / name) for name in names.split(",")]
        objects = compiler(units, toolchain, into, [tmp_path], "compiling", said.append)
        return [file.read_bytes() for file in objects], said[:1]

    return compile_all


def test_each_level_gives_other_code(compiled, tmp_path):
    put(tmp_path / "a.c", LOOPS)
    levels = {flag: compiled("a.c", flag)[0][0] for flag in ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz")}
    assert len(set(levels.values())) == len(levels)
    assert compiled("a.c")[0] == [levels["-O2"]] and compiled("a.c", "-O1 -O3")[0] == [levels["-O3"]]
    assert b"ubsan" not in levels["-O0"]


def test_tuning_for_a_cpu_does_not_use_its_instructions(compiled, tmp_path):
    put(tmp_path / "a.c", "#ifdef __AVX2__\n#error has AVX2\n#endif\n" + LOOPS)
    assert compiled("a.c", "-mtune=skylake")[0] != compiled("a.c")[0]
    with pytest.raises(BuildError, match="has AVX2"):
        compiled("a.c", "-march=skylake")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("-Wl,-O3", "is for the linker"),
        ("-lm", "is for the linker"),
        ("-O4", "no level"),
        ("-m32", "each ABI"),
        ("-Inowhere", "does not exist"),
        ("-D", "needs a value"),
        ("-fgcse-after-reload", "has no effect"),
        ("-fbogus", "has no effect|nknown"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(compiled, tmp_path, flag, cause):
    put(tmp_path / "a.c", LOOPS)
    with pytest.raises(BuildError, match=cause):
        compiled("a.c", flag)


def test_a_flag_that_asks_for_what_is_so_already_passes(compiled, tmp_path):
    put(tmp_path / "a.c", LOOPS)
    assert compiled("a.c", "-fno-omit-frame-pointer -msse2 -Wall -g")[0] == compiled("a.c")[0]


def test_only_what_changed_is_compiled_again(compiled, tmp_path):
    put(tmp_path / "my inc/n.h", "#define N 1\n")
    put(tmp_path / "far/m.h", "#define M 1\n")
    put(tmp_path / "a.c", '#include "my inc/n.h"\nint a(void) { return N; }\n')
    put(tmp_path / "src/b.c", '#include "m.h"\nint b(void) { return M; }\n')
    put(tmp_path / "c.s", '.incbin "table.bin"\n')
    put(tmp_path / "far/table.bin", "1")

    def again():
        return compiled("a.c,src/b.c,c.s", "-Ifar")

    first, said = again()
    assert said == ["compiling: 3 files"] and again() == (first, [])
    for name, text, unit in (
        ("my inc/n.h", "#define N 2\n", "a.c"),
        ("src/m.h", "#define M 2\n", "b.c"),  # It is found before the one that was read.
        ("far/table.bin", "2", "c.s"),
    ):
        put(tmp_path / name, text)
        later, said = again()
        assert said == [f"compiling: {unit}"] and later != first
        first = later
    put(tmp_path / "my inc/n.h", "#define N 1\n")
    assert again()[1] == []


@pytest.mark.parametrize("name", library_names("native"))
def test_every_base_finds_its_files_in_its_own_source(name, tmp_path):
    recipe = recipe_for(name, "x86_64")
    top = copy_of(OwnSource.read(pinned(name)), recipe, tmp_path / "copy")
    assert top == tmp_path / "copy"
    assert all(units_of(part, top, tmp_path) for part in recipe.parts if isinstance(part, Files))


def built(base, **origin):
    said = []
    library = own_library("mine", base, Origin(**origin))
    return OwnPayloads({"mine": library}).provide("mine", "x86_64", said.append), said


def test_an_edit_of_mbedtls_is_built_or_named(tmp_path):
    for part in ("include", "library"):
        shutil.copytree(pinned("mbedtls") / part, tmp_path / part)
    unchanged, _ = built("mbedtls", source=tmp_path)
    assert unchanged.notices == ()

    with (tmp_path / "library/x509.c").open("a") as file:
        file.write("int unused;\n")
    with (tmp_path / "library/md5.c").open("a") as file:
        file.write(f"/* {tmp_path} {tmp_path.stat().st_mtime} */\n")
    commented, said = built("mbedtls", source=tmp_path)
    assert {line for line in said if "compiling" in line} == {"compiling mbedtls for x86_64: md5.c"}
    assert commented.sha256 == unchanged.sha256 and commented.notices[0].endswith("build: library/x509.c.")

    config = tmp_path / "include/mbedtls/mbedtls_config.h"
    usual = config.read_text(encoding="utf-8")
    put(config, usual + "#error mine\n")
    with pytest.raises(BuildError, match=rf"{config}:\d+:\d+: error: mine"):
        built("mbedtls", source=tmp_path)
    put(config, usual.replace("//#define MBEDTLS_SHA256_SMALLER", "#define MBEDTLS_SHA256_SMALLER"))
    assert built("mbedtls", source=tmp_path)[0].size_bytes < unchanged.size_bytes

    put(tmp_path / "include/library_config.h", "")
    with pytest.raises(BuildError, match=r"library_config\.h would be ignored"):
        built("mbedtls", source=tmp_path)


def tar_of(path, *members, mode="w"):
    with tarfile.open(path, mode) as tar:
        for name, kind, content in members:
            member = tarfile.TarInfo(name)
            if kind == tarfile.REGTYPE:
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = kind, content
                tar.addfile(member)
    return path


def unpacked(archive):
    top = OwnSource.read(archive).copy(archive.with_name("copy"), "src/a.c")
    return {file.relative_to(top).as_posix(): file.read_bytes() for file in top.rglob("*") if file.is_file()}


def test_links_in_a_tar_are_followed(tmp_path):
    archive = tar_of(
        tmp_path / "lib.tar",
        ("lib/include", tarfile.SYMTYPE, "real"),
        ("lib/src/a.c", tarfile.SYMTYPE, "../real/a.c"),
        ("lib/real/a.c", tarfile.REGTYPE, b"a"),
        ("lib/b.c", tarfile.LNKTYPE, "lib/real/a.c"),
        ("lib/real/circle", tarfile.SYMTYPE, ".."),
        ("lib/outside.h", tarfile.SYMTYPE, str(put(tmp_path / "private.h", "private"))),
    )
    files = unpacked(archive)
    assert b"a link to one that the archive lacks" in files.pop("outside.h")
    assert files == dict.fromkeys(("src/a.c", "real/a.c", "include/a.c", "b.c"), b"a")


def test_a_link_to_a_folder_counts_as_its_files(tmp_path):
    put(tmp_path / "lib/src/a.c", "a")
    (tmp_path / "lib/include").symlink_to(put(tmp_path / "shared/a.h", "1").parent)
    (tmp_path / "lib/src/circle").symlink_to(tmp_path / "lib")
    before = OwnSource.read(tmp_path / "lib")
    assert unpacked(tmp_path / "lib") == {"src/a.c": b"a", "include/a.h": b"1"}
    put(tmp_path / "shared/a.h", "2")
    assert OwnSource.read(tmp_path / "lib") != before


@pytest.mark.parametrize("start", ["/home/me/lib/", "../lib/"])
def test_a_tar_made_with_absolute_names(tmp_path, start):
    archive = tar_of(tmp_path / "lib.tar", (f"{start}src/a.c", tarfile.REGTYPE, b"a"))
    assert unpacked(archive) == {"src/a.c": b"a"}


def test_a_zip_with_backslashes(tmp_path):
    with zipfile.ZipFile(tmp_path / "lib.zip", "w") as archive:
        archive.writestr("lib\\src\\", b"")
        archive.writestr("lib\\src\\a.c", b"a")
    assert unpacked(tmp_path / "lib.zip") == {"src/a.c": b"a"}


@pytest.mark.parametrize("kept_share", [0.001, 0.5])
@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_cut_archive_is_called_so(tmp_path, mode, kept_share):
    content = (pinned("mbedtls") / "library/aes.c").read_bytes()
    archive = tar_of(tmp_path / "lib.tgz", ("src/a.c", tarfile.REGTYPE, content), mode=mode)
    archive.write_bytes(archive.read_bytes()[: int(kept_share * archive.stat().st_size)])
    with pytest.raises(BuildError, match="cut short"):
        unpacked(archive)
