"""The loop and every adapter, under AddressSanitizer and UBSan, across the catalogue.

The libraries themselves are not instrumented. The C ones are the payloads' own archives.
"""

import functools
import os
from dataclasses import replace
from pathlib import Path

import pytest

from cryptobench.errors import MissingToolError
from cryptobench.payload.commands import run_tool
from cryptobench.payload.job import Timing
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.toolchain import Toolchain, zig
from cryptobench.payload.protocol import WHOLE_MESSAGE_BYTES, Done, Error, Unsupported
from cryptobench.study.catalogue import algorithms
from cryptobench.study.libraries import library_names
from tests import needs
from tests.conformance.cells import aes, cell, every_cell, some_cells
from tests.conformance.supported import is_supported
from tests.conformance.targets import X86_64, Target
from tests.native.jobs import ONCE, VERIFIER, job, no_witness, quietly, require_x86_64, run

SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g")
EVERY_SLOT = Timing(batch_ops=5)
# A process never frees its few contexts, and a sandbox may forbid the leak checker's ptrace.
OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
OPERATIONS = {
    "encrypt",
    "decrypt",
    "key_setup",
    "file_roundtrip",
    "hash",
    "keygen",
    "agree",
    "sign",
    "verify",
}


def system_gcc(flags=SANITIZERS):
    """zig ships no runtime for AddressSanitizer."""
    needs.tool("gcc")
    needs.tool("g++")
    return Toolchain(
        name=f"gcc {run_tool(['gcc', '-dumpfullversion']).strip()}",
        abi="x86_64",
        cc=("gcc",),
        cxx=("g++",),
        compile_flags=("-O1", "-fPIE", "-ffunction-sections", "-fdata-sections", *flags),
        link_flags=("-pthread", "-Wl,--gc-sections", *flags),
    )


@functools.cache
def sanitized(library):
    require_x86_64()
    recipe = recipe_for(library, "x86_64")
    if library == "cryptopp":
        # The library sets this by itself under clang, so this is the code that the payload runs.
        recipe = replace(recipe, flags=(*recipe.flags, "-DCRYPTOPP_DISABLE_MIXED_ASM=1"))
    try:
        # gcc's C++ library cannot be mixed with zig's, so such a library is compiled again, quickly.
        for_library = system_gcc(("-O0",)) if recipe.cxx_runtime else zig("x86_64")
        artifact = build_executable(recipe, system_gcc(), quietly, library_toolchain=for_library)
    except MissingToolError as error:
        pytest.skip(str(error))
    return str(artifact.files[0])


def run_clean(library, each, folder, timing=EVERY_SLOT, **extra):
    """Any finding ends the process, which makes the transcript's end an Error."""
    fields = job(replace(each, library=library), timing, work_dir=str(folder), **extra)
    transcript = run([sanitized(library)], fields, OPTIONS)
    assert isinstance(transcript.end, Done | Unsupported), f"{each}: {transcript.end}"
    return transcript


@pytest.mark.parametrize("library", library_names("native"))
def test_the_catalogue(library, tmp_path):
    ciphers = [
        name for name, entry in algorithms().items() if entry.family in ("block", "pbe") and name != "AES"
    ]
    # Of the variants, those with the longest digest and with the longest block.
    names = [
        name
        for name, it in algorithms().items()
        if not it.variant_of or it.hashes[0] in ("SHA-512", "SHA3-224")
    ]
    cells = [each for name in names for each in (some_cells if name in ciphers else every_cell)(name)]
    finished = set()
    for each in cells:
        if is_supported(Target(library, X86_64), each) is False:
            continue
        is_slow = each.algorithm == "RSA" and each.operation == "keygen"
        if isinstance(run_clean(library, each, tmp_path, ONCE if is_slow else EVERY_SLOT).end, Done):
            finished.add(each.operation)
    assert finished >= OPERATIONS


@pytest.mark.parametrize("library", library_names("native"))
def test_edge_sizes_and_streams(library, tmp_path):
    streamed = WHOLE_MESSAGE_BYTES + 5
    cells = [
        *(aes("GCM", "decrypt", size, aad_bytes=0) for size in (0, 1, streamed)),
        *(aes("CBC", "decrypt", size, "PKCS5Padding") for size in (0, 16, streamed)),
        *(aes("CTS", "file_roundtrip", size) for size in (16, 17, 33, (1 << 20) + 1)),
        *(cell("SHA-256", "hash", size) for size in (0, streamed)),
        cell("HMAC", "hash", streamed, key_bits=256),
        cell("ChaCha20-Poly1305", "file_roundtrip", 0, key_bits=256, aad_bytes=0),
        aes("GCM", "decrypt", 1351, aad_bytes=13, accel="off"),
    ]
    for each in (replace(each, library=library) for each in cells):
        verdict = VERIFIER.verify(each, run_clean(library, each, tmp_path, Timing()), no_witness)
        wanted = "ok" if is_supported(Target(library, X86_64), each) else "unsupported"
        assert verdict.status == wanted, f"{each}: {verdict}"


def test_the_rest_of_the_loop(tmp_path):
    """Warm-up, idling, the handshake, pinning and the sampler."""
    (tmp_path / "sensor").write_text("41000\n" * 1000, encoding="utf-8")
    timing = Timing(warmup_min_ns=10**7, warmup_max_ns=10**8, batch_ns=10**5, sample_ns=10**6, samples=50)
    watch = [str(tmp_path / "sensor"), str(tmp_path / "absent")]
    timing = replace(timing, idle_ns=10**7, handshake=True)
    extra = {"watch": watch, "watch_ns": 10**6, "cpu": min(os.sched_getaffinity(0))}
    transcript = run_clean("mbedtls", aes("GCM", "encrypt", 64), tmp_path, timing, **extra)
    assert len(transcript.measured) == 50
    assert {reading.index for reading in transcript.readings} == {0, 1}


def test_a_finding_fails_the_process():
    require_x86_64()
    faulty = Path(__file__).with_name("overflowing_adapter.c")
    recipe = recipe_for("mbedtls", "x86_64")
    try:
        artifact = build_executable(
            recipe, system_gcc(), quietly, adapter=[faulty], library_toolchain=zig("x86_64")
        )
    except MissingToolError as error:
        pytest.skip(str(error))
    for algorithm in ("SHA-256", "SHA-512", "MD5"):
        fields = job(replace(cell(algorithm, "hash", 64), library="mbedtls"))
        end = run([str(artifact.files[0])], fields, OPTIONS).end
        assert isinstance(end, Done if algorithm == "MD5" else Error)
