"""A user's function against the library that it calls, and the build after an edit of BoringSSL."""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cryptobench.locations import cache_dir
from cryptobench.payload.commands import run_tool
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.native.recipes import boringssl
from cryptobench.payload.native.sources import fetch
from cryptobench.payload.own import OwnPayloads
from cryptobench.study.libraries import Origin, own_library
from tests.benchmarks.pairs import host_abi
from tests.benchmarks.product import COMMAND
from tests.benchmarks.table import report

OWN = Path(__file__).parents[1] / "e2e/own"
CONFIG = """
libraries: {{mine: {library}}}
benchmarks: [{{function: "{function}", same_as: SHA-256, size: [16 KiB, 64]}}]
"""
EDITED = ("crypto/chacha/chacha.cc", "crypto/fipsmodule/sha/sha256.cc.inc")


def against_its_library(folder: Path, language: str, bundled: str, library: str, function: str) -> None:
    (folder / "own.yaml").write_text(CONFIG.format(library=library, function=function), encoding="utf-8")
    options = ["--config=own.yaml", "--device=host", "--threshold=3%", "--budget=90s", "--json", "--quiet"]
    command = [*COMMAND, "versus", bundled, "mine", *options]
    large, small = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False).stdout)
    figure = f"{large['ratio']:.3f} ({large['ratio_low']:.3f} to {large['ratio_high']:.3f})"
    what = f"a function in {language} over {bundled}'s SHA-256"
    report(f"{what}, 16 KiB", figure, "within 3%", abs(large["ratio"] - 1) <= 0.03)
    report(f"{what}, 64 bytes", f"{small['new_ns_per_op'] - small['base_ns_per_op']:+.0f} ns")


def functions(folder: Path) -> None:
    shutil.copy(OWN / "sha256.c", folder)
    against_its_library(folder, "C", "mbedtls", "{base: mbedtls, sources: sha256.c}", "my_sha256")
    tools, classes = jdk_home() / "bin", str(folder / "classes")
    run_tool([str(tools / "javac"), "-d", classes, str(OWN / "Vault.java")])
    run_tool([str(tools / "jar"), "--create", "--file", str(folder / "vault.jar"), "-C", classes, "."])
    against_its_library(folder, "Java", "platform", "{jar: vault.jar}", "com.acme.Vault#sha256")


def _clocks_s() -> tuple[float, float]:
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return time.monotonic(), sum(it.ru_utime + it.ru_stime for it in used)


def builds(folder: Path) -> None:
    source = Path(shutil.copytree(fetch(boringssl.SOURCE, print), folder / "boringssl"))
    (folder / "cache").mkdir()
    (folder / "cache/sources").symlink_to(cache_dir() / "sources")
    os.environ["CRYPTOBENCH_CACHE"] = str(folder / "cache")

    def build_s() -> tuple[float, float]:
        library, (wall_s, cpu_s) = own_library("mine", "boringssl", Origin(source=source)), _clocks_s()
        OwnPayloads({"mine": library}).provide("mine", host_abi(), lambda _: None)
        return _clocks_s()[0] - wall_s, _clocks_s()[1] - cpu_s

    first_wall_s, first_cpu_s = build_s()
    report("the first build of a BoringSSL folder", f"{first_wall_s:.1f} s, {first_cpu_s:.1f} s of CPU")
    for name in EDITED:
        with (source / name).open("a", encoding="utf-8") as file:
            file.write("int edited_" + Path(name).name.partition(".")[0] + " = 1;\n")
        wall_s, cpu_s = build_s()
        figure = f"{wall_s / first_wall_s:.2f} of the time, {cpu_s / first_cpu_s:.2f} of the CPU time"
        report(f"after a line is added to {name}", figure, "0.1 of the time", wall_s <= first_wall_s / 10)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("functions", "builds"):
        with tempfile.TemporaryDirectory() as scratch:
            {"functions": functions, "builds": builds}[part](Path(scratch))
