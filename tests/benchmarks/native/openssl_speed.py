"""`openssl speed`, from the payload's source and toolchain, and linked to the payload's libcrypto."""

import os
import re
import subprocess
from pathlib import Path

from cryptobench.payload.cache import cached
from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.compiler import compile_units
from cryptobench.payload.native.executable import link_program
from cryptobench.payload.native.library import build_library, patched_copy
from cryptobench.payload.native.recipe import SourcePatch, Unit
from cryptobench.payload.native.toolchain import zig
from cryptobench.study.cell import Cell
from tests.benchmarks.pairs import measuring_core, progress

_SUPPORT = ("app_libctx", "app_provider", "app_rand", "apps", "apps_opt_printf", "apps_ui", "fmt", "opt")
_IN_AEAD_LOOP = r"(?s)(^static int EVP_Update_loop_aead_enc\(.*?)"
_PATCHES = (
    # Runs of milliseconds, on a CPU clock fine enough for them, so that many pairs fit.
    (r'#include "progs.h"', "#include <time.h>"),
    (r"alarm\(tm\);", "ualarm(tm * 1000, 0);"),
    (
        r"double ret = app_tminterval\(s, usertime\);",
        "static double start; struct timespec now; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);"
        "double ret = now.tv_sec + now.tv_nsec / 1e9 - start; start += ret;",
    ),
    # The work of `encrypt`. As it comes, speed keys GCM for every message, which would flatter us. It also
    # reads no tag, encrypts in place, and runs ChaCha20-Poly1305 as one endless message.
    (_IN_AEAD_LOOP + r"if \(mode_op != EVP_CIPH_SIV_MODE\)", r"\1if (0)"),
    (_IN_AEAD_LOOP + r"if \(mode_op != EVP_CIPH_GCM_MODE", r"\1if (0"),
    (_IN_AEAD_LOOP + r"NULL, key, aead_iv", r"\1NULL, count ? NULL : key, aead_iv"),
    (_IN_AEAD_LOOP + r"\(ctx, buf, &outl, buf,", r"\1(ctx, tempargs->buf2, &outl, buf,"),
    (
        _IN_AEAD_LOOP + r"(EVP_EncryptFinal_ex\(ctx, buf, &outl\))",
        r"\1\2 && EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, TAG_LEN, tempargs->tag) > 0",
    ),
    (
        r"if \(mode_op == EVP_CIPH_GCM_MODE$",
        "if (EVP_CIPHER_get_flags(evp_cipher) & EVP_CIPH_FLAG_AEAD_CIPHER",
    ),
)


def build_speed(abi: str) -> Path:
    recipe, toolchain = recipe_for("openssl", abi), zig(abi)
    library = build_library(recipe, toolchain, progress)
    main = Path(__file__).with_name("speed_main.c")
    apps = library.source / "apps"

    def link(folder: Path) -> None:
        patches = [SourcePatch(pattern=pattern, replacement=replacement) for pattern, replacement in _PATCHES]
        speed = patched_copy(apps / "speed.c", patches, folder / "speed.c")
        flags = tuple(f"-I{path}" for path in (*library.includes, apps, apps / "include", library.source))
        units = [Unit(file, flags) for file in (main, speed, *(apps / f"lib/{n}.c" for n in _SUPPORT))]
        objects = compile_units(units, toolchain, folder, (), "compiling openssl speed", progress)
        link_program(recipe, toolchain, [*objects, *library.archives], folder / "speed")

    ingredients = [repr((_PATCHES, _SUPPORT)), library.archives[0].parent.name]
    return cached(f"openssl-speed-{abi}", [*ingredients, main], link, progress) / "speed"


def speed_rate(speed: Path, cell: Cell, duration_ms: int) -> float:
    """Operations a second of CPU time."""
    name = f"AES-{cell.key_bits}-{cell.mode}" if cell.mode else cell.algorithm
    what = ["-hmac", "SHA-256"] if name == "HMAC" else ["-evp", name]
    core = measuring_core()
    done = subprocess.run(
        [speed, "-mr", "-seconds", str(duration_ms), "-bytes", str(cell.size_bytes), *what],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: os.sched_setaffinity(0, {core}),
    )
    found = re.search(r"^\+R:([1-9]\d*):.*:([\d.]+)$", done.stderr, re.MULTILINE)
    if done.returncode or not found:
        raise SystemExit(f"openssl speed failed on {cell}: {done.stderr}")
    return int(found[1]) / float(found[2])
