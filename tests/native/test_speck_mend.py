"""As it comes, Crypto++ gives wrong SPECK128-GCM tags with SSSE3. The proof must catch that."""

from dataclasses import replace

import pytest

from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.recipe import Files
from cryptobench.payload.native.recipes.cryptopp import MEND_SPECK128
from cryptobench.payload.native.toolchain import zig
from cryptobench.payload.protocol import Transcript, Unsupported
from cryptobench.proof.verify import Verifier
from cryptobench.study.cell import Cell
from tests import needs
from tests.native.jobs import SEED, executable, job, quietly, require_x86_64, run

GCM = Cell(
    library="cryptopp",
    algorithm="SPECK128",
    mode="GCM",
    padding="NoPadding",
    key_bits=128,
    size_bytes=1351,
    operation="encrypt",
)


@pytest.fixture(scope="module")
def mended():
    require_x86_64()
    return executable("cryptopp", "x86_64")


@pytest.fixture(scope="module")
def unmended(mended):
    """Only speck.cpp is compiled again."""
    recipe = recipe_for("cryptopp", "x86_64")
    parts = tuple(
        replace(part, patches=()) if isinstance(part, Files) and MEND_SPECK128 in part.patches else part
        for part in recipe.parts
    )
    return str(build_executable(replace(recipe, parts=parts), zig("x86_64"), quietly).files[0])


def judge(program, cell):
    """The only witness is the same executable, with its SIMD code off."""

    def witness(fields):
        if fields["library"] != "cryptopp":
            return Transcript(end=Unsupported("this device has only Crypto++"))
        return run([program], fields)

    transcript = run([program], job(cell))
    assert transcript.ready.path.startswith("SSSE3")
    # A new verifier, so that no answer is remembered from the other executable.
    return Verifier(seed=SEED).verify(cell, transcript, witness), transcript


def test_the_wrong_tag_is_caught(unmended, mended):
    verdict, wrong = judge(unmended, GCM)
    assert verdict.status == "failed"
    (wrong_output,), (right_output,) = wrong.proofs, judge(mended, GCM)[1].proofs
    assert (wrong_output.crc32, wrong_output.tail[:-16]) == (right_output.crc32, right_output.tail[:-16])
    assert wrong_output.tail[-16:] != right_output.tail[-16:]


@pytest.mark.parametrize("key_bits", [128, 192, 256])
@pytest.mark.parametrize("mode", ["GCM", "CFB", "OFB", "CTR", "CTS"])
def test_the_mended_library_agrees_with_its_portable_code(mended, mode, key_bits):
    verdict, _ = judge(mended, replace(GCM, mode=mode, key_bits=key_bits))
    assert (verdict.status, verdict.reference) == ("ok", "cryptopp without SIMD"), verdict.reason


@pytest.mark.parametrize("algorithm", ["SPECK128", "LEA"])
@pytest.mark.parametrize(
    ("abi", "emulator", "simd"),
    [
        ("x86_64", "qemu-x86_64", "SSSE3"),
        ("arm64-v8a", "qemu-aarch64", "NEON"),
        ("armeabi-v7a", "qemu-arm", "NEON"),
    ],
)
def test_simd_off_gives_the_portable_code(abi, emulator, simd, algorithm):
    needs.tool(emulator)
    command, cell = [emulator, "-cpu", "max", executable("cryptopp", abi)], replace(GCM, algorithm=algorithm)
    usual, portable = run(command, job(cell)), run(command, job(cell, simd="off"))
    assert usual.ready.path.startswith(simd)
    assert portable.ready.path.startswith("C++, GHASH by tables")
    assert usual.proofs == portable.proofs != []
