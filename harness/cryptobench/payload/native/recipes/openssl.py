"""OpenSSL's libcrypto. Its own scripts generate the headers and assembly, and say what to compile."""

import functools
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.commands import core_count, run_tool
from cryptobench.payload.native.recipe import Configured, Recipe, Unit
from cryptobench.payload.native.registries import Crate
from cryptobench.payload.native.sources import PinnedSource
from cryptobench.payload.tools import MAKE, PERL

SOURCE = PinnedSource(
    name="openssl",
    version="4.1.0",
    package=Crate("openssl-src", "400.1.0+4.1.0"),
    sha256="beb32669a3bd9a4c093f25e7a91a39e6ccc8cf66f60e5acc3c6e1dbd5140ee0e",
    root="openssl-src-400.1.0+4.1.0/openssl",
)

_TARGETS = {
    "arm64-v8a": ("linux-aarch64",),
    "armeabi-v7a": ("linux-armv4", "-D__ARM_MAX_ARCH__=8"),
    # The assembler refuses AVX-512 without this. The C files still use none.
    "x86_64": ("linux-x86_64", "-mevex512"),
}
# With no-module, the legacy provider is built in.
_UNUSED_FEATURES = "shared module dso async tests docs apps makedepend autoload-config ui-console sock"
_UNUSED_PROTOCOLS = "tls dtls quic http cmp cms ct ocsp ts srp comp rfc3779"
# Not cmac: GCM-SIV would go with it.
_UNUSED_ALGORITHMS = "aria camellia cast dsa ec2m md4 mdc2 ocb rmd160 siphash slh-dsa sm2 sm3 sm4 whirlpool"
# OpenSSL does not know that musl has getauxval. It would probe by SIGILL, and lose its tuning by CPU model.
_GETAUXVAL = ("-DOSSL_IMPLEMENT_GETAUXVAL", "-include", "sys/auxv.h")


def recipe(abi: str) -> Recipe:
    unused = f"{_UNUSED_FEATURES} {_UNUSED_PROTOCOLS} {_UNUSED_ALGORITHMS}".split()
    settings = (*_TARGETS[abi], "-O2", "enable-rc5", *(f"no-{name}" for name in unused))
    part = Configured(settings=settings, configure=functools.partial(_configure, settings))
    return Recipe(source=SOURCE, parts=(part,))


def _configure(
    settings: Sequence[str], source: Path, work: Path, cc: Sequence[str], progress: BuildProgress
) -> list[Unit]:
    perl, make = PERL.find(), MAKE.find()
    progress(f"configuring openssl for {settings[0]}")
    # In a copy, and with the compiler on PATH, the Makefile holds no path: a space in one would break it,
    # and the library would embed it.
    shutil.copytree(source, work, dirs_exist_ok=True)
    (work / "apps/include").mkdir(exist_ok=True)
    compiler = Path(cc[0])
    env = {
        "PATH": os.pathsep.join(
            (str(compiler.parent), os.environ.get("PATH", os.defpath), str(Path(perl).parent))
        ),
        "CC": " ".join((compiler.name, *cc[1:])),
        "SOURCE_DATE_EPOCH": "0",
    }
    # Configure obeys CFLAGS, CROSS_COMPILE and many more, so only what perl and zig need is passed on.
    kept = (
        "HOME",
        "TMPDIR",
        "SYSTEMROOT",
        "LOCALAPPDATA",
        "XDG_CACHE_HOME",
        "PERL5LIB",
        "ZIG_GLOBAL_CACHE_DIR",
    )
    env |= {name: os.environ[name] for name in kept if name in os.environ}
    run_tool([perl, "Configure", *settings], work, env)

    progress(f"generating openssl's headers and assembly for {settings[0]}")
    on_all_cores = [make, f"-j{core_count()}"]
    run_tool([*on_all_cores, "build_generated"], work, env)
    dry_run = run_tool([make, "-n", "libcrypto.a"], work, env)
    units = compile_commands(dry_run, env["CC"])
    templated = re.findall(r"file-from-stdout\.pl (\S+)", dry_run)
    assembly = [unit.file.as_posix() for unit in units if not (work / unit.file).exists()]
    run_tool([*on_all_cores, *templated, *assembly], work, env)
    return [Unit(work / u.file, u.flags + (_GETAUXVAL if u.file.name == "armcap.c" else ())) for u in units]


def compile_commands(dry_run: str, cc: str) -> list[Unit]:
    """From the lines `CC FLAGS -c -o OBJECT FILE` of `make -n`."""
    units: list[Unit] = []
    for line in dry_run.replace("\\\n", " ").splitlines():
        if line.startswith(cc):
            *flags, compile_only, _, _, file = shlex.split(line.removeprefix(cc))
            if compile_only != "-c":
                raise BuildError(f"openssl's Makefile has an unexpected command: {line}")
            units.append(Unit(Path(file), tuple(flags)))
    return units
