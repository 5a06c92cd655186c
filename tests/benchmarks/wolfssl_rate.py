"""The wolfCrypt payload's rate against wolfSSL's own benchmark program.

That program is compiled unchanged, with the payload's flags, and linked to the payload's archives.
"""

import functools
import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

from cryptobench.payload.cache import cached
from cryptobench.payload.native import build_native, recipe_for
from cryptobench.payload.native.compiler import compile_units
from cryptobench.payload.native.executable import link_program
from cryptobench.payload.native.library import build_library, native_dir
from cryptobench.payload.native.recipe import Unit
from cryptobench.payload.native.toolchain import zig
from cryptobench.study.cell import Cell
from tests.benchmarks.pairs import (
    host_abi,
    interleave,
    measuring_core,
    median_ratio,
    progress,
    verified_rate,
)
from tests.benchmarks.table import report

_DURATION_MS = 25
_PAIRS = 30
_SIZES_BYTES = (1 << 10, 16 << 10, 1 << 20)
_AAD_BYTES = 13
_DEFINES = (f"-DBENCH_MIN_RUNTIME_SEC={_DURATION_MS / 1000}", "-DUSE_CERT_BUFFERS_2048")
_AES = Cell(library="wolfcrypt", algorithm="AES", padding="NoPadding", key_bits=128, operation="encrypt")
_CHACHA = replace(_AES, algorithm="ChaCha20-Poly1305", padding=None, key_bits=256, aad_bytes=_AAD_BYTES)
_SHA256 = Cell(library="wolfcrypt", algorithm="SHA-256", operation="hash")
# Each cell, with the options that give the program the same work, and the row that it prints for it.
# Without -dgst_full it hashes one endless message.
_CASES = (
    (replace(_AES, mode="GCM", aad_bytes=_AAD_BYTES), ("-aes-gcm", "-enc_only"), "AES-128-GCM-enc"),
    (replace(_AES, mode="CBC"), ("-aes-cbc", "-enc_only"), "AES-128-CBC-enc"),
    (_CHACHA, ("-chacha20-poly1305",), "CHA-POLY-ex-enc"),
    (_SHA256, ("-sha256", "-dgst_full"), "SHA-256"),
)


def build_benchmark(abi: str) -> Path:
    recipe, toolchain = recipe_for("wolfcrypt", abi), zig(abi)
    library = build_library(recipe, toolchain, progress)

    def link(folder: Path) -> None:
        includes = (f"-I{path}" for path in (*library.includes, native_dir() / "wolfcrypt"))
        main = Unit(library.source / "wolfcrypt/benchmark/benchmark.c", (*recipe.flags, *_DEFINES, *includes))
        objects = compile_units([main], toolchain, folder, (), "compiling wolfSSL's benchmark", progress)
        link_program(recipe, toolchain, [*objects, *library.archives], folder / "benchmark")

    ingredients = [*_DEFINES, *(archive.parent.name for archive in library.archives)]
    return cached(f"wolfssl-benchmark-{abi}", ingredients, link, progress) / "benchmark"


def their_rate(program: Path, options: tuple[str, ...], row: str, size_bytes: int) -> float:
    """Operations a second."""
    core = measuring_core()
    done = subprocess.run(
        [program, "-csv", "-base10", "-aad_size", str(_AAD_BYTES), *options, str(size_bytes)],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: os.sched_setaffinity(0, {core}),
    )
    found = re.search(rf"^{re.escape(row)}(?:-custom)?,([\d.]+),", done.stdout, re.MULTILINE)
    if done.returncode or not found or "MB/s" not in done.stdout:
        raise SystemExit(f"wolfSSL's benchmark printed no rate for {row}:\n{done.stdout}{done.stderr}")
    return float(found[1]) * 1e6 / size_bytes


def against_benchmark(abi: str) -> None:
    payload, program = build_native("wolfcrypt", abi, progress).files[0], build_benchmark(abi)
    for unsized, options, row in _CASES:
        for size_bytes in _SIZES_BYTES:
            cell = replace(unsized, size_bytes=size_bytes)
            ours = functools.partial(verified_rate, payload, cell, _DURATION_MS)
            theirs = functools.partial(their_rate, program, options, row, size_bytes)
            ratio, figure = median_ratio(interleave(ours, theirs, _PAIRS))
            report(f"{cell}: rate against wolfSSL's benchmark", figure, "0.97 or more", ratio >= 0.97)


if __name__ == "__main__":
    against_benchmark(host_abi())
