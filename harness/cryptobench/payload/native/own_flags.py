"""A user's compiler flags, in words that make `zig cc` do what clang would. Any other is refused."""

import functools
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.native.recipe import Unit
from cryptobench.payload.native.toolchain import Toolchain

_NO_VECTORS = ("-fno-vectorize", "-fno-slp-vectorize")
# zig turns -O1 and -O3 into -O2, and -Oz into -Os. To -O0 it adds a sanitizer.
_LEVELS = {
    "-O0": ("-Xclang", "-O0"),
    "-O": ("-Xclang", "-O1", *_NO_VECTORS),
    "-O1": ("-Xclang", "-O1", *_NO_VECTORS),
    "-Og": ("-Xclang", "-Og", *_NO_VECTORS),
    "-O2": ("-Xclang", "-O2"),
    "-O3": ("-Xclang", "-O3"),
    "-Os": ("-Xclang", "-Os"),
    "-Oz": ("-Xclang", "-Oz", "-fno-vectorize"),
    "-Ofast": ("-Xclang", "-O3", "-ffast-math"),
}
_WITH_PATH = ("-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros")
_WITH_VALUE = (*_WITH_PATH, "-D", "-U", "-Xclang", "-mllvm", "-Xassembler", "-Xpreprocessor", "--param")
_CPU = ("-mcpu=", "-march=")
_PASSED_ON = (*_WITH_VALUE, *_CPU, "-W", "-std=", "-pedantic")
_WITHOUT_CODE = re.compile(r"-g(gdb)?\d?|-pipe|-w")
_REFUSED = {
    r"-Wl,.*|-Xlinker|-[lL].*|-s|-static.*|-shared|-pie|-no-pie|-fuse-ld=.*": (
        "is for the linker, and `cflags` reach only the compiler. Name a static library under `link`"
    ),
    r"-[cES]|-o.*|-x.*|-M.*|--?target(=.*)?|-m32|-m64": "would change the output, which is set for each ABI",
    r"-O.*": f"is no level that clang has. Use one of {', '.join(_LEVELS)}",
    r"-fprofile-(instr-|sample-)?use.*": "reads a profile, whose changes would go unnoticed. Use `link`",
}


@dataclass(frozen=True)
class OwnFlags:
    words: tuple[str, ...] = ()
    paths: tuple[Path, ...] = ()
    """The files and folders that they name."""

    @classmethod
    def read(cls, written: Sequence[str], folder: Path, toolchain: Toolchain) -> "OwnFlags":
        """Paths in them are relative to `folder`."""
        flags = list(_grouped(written))
        # The last level counts, and the flags that go with it yield to the user's.
        levels = [flag for flag, _ in flags if flag in _LEVELS]
        words, paths = list(_LEVELS[levels[-1]] if levels else ()), []
        for flag, value in flags:
            if flag in _WITH_PATH:
                # A header for -include may also be one on the search path, such as stdint.h.
                if (folder / value).exists():
                    paths.append(folder / value)
                    words += (flag, str(folder / value))
                elif flag in ("-include", "-imacros"):
                    words += (flag, value)
                else:
                    raise BuildError(f"the flag {flag} names {folder / value}, which does not exist")
            elif flag.startswith("-mtune="):
                # zig would also use that CPU's instructions.
                words += ("-Xclang", "-tune-cpu", "-Xclang", flag.removeprefix("-mtune="))
            elif flag not in _LEVELS:
                _check(flag, toolchain)
                words += (flag, value) if value else (flag,)
        return cls(tuple(words), tuple(paths))

    def over(self, unit: Unit) -> Unit:
        """They come last, and so win. But a file with instructions of its own keeps its CPU."""
        own_cpu = tuple(flag for flag in unit.flags if flag.startswith(_CPU))
        return Unit(unit.file, (*unit.flags, *self.words, *own_cpu))


def _grouped(written: Sequence[str]) -> Iterator[tuple[str, str]]:
    words = iter(written)
    for word in words:
        if word in _WITH_VALUE:
            if not (value := next(words, "")):
                raise BuildError(f"the flag {word} needs a value after it")
            yield word, value
        elif joined := next((flag for flag in _WITH_PATH if word.startswith(flag)), None):
            yield joined, word.removeprefix(joined)
        else:
            yield word, ""


def _check(flag: str, toolchain: Toolchain) -> None:
    for pattern, cause in _REFUSED.items():
        if re.fullmatch(pattern, flag):
            raise BuildError(f"the flag {flag} {cause}")
    if not flag.startswith("-"):
        raise BuildError(f"{flag} is no compiler flag. Name files under `sources` or `link`")
    if flag.startswith(_PASSED_ON) or _WITHOUT_CODE.fullmatch(flag):
        return
    if _orders(toolchain, flag) != _orders(toolchain) or f"+{flag.removeprefix('-m')}" in _orders(toolchain):
        return
    # It may ask for what is so already. Then it undoes its opposite.
    opposite = flag.replace("no-", "", 1) if flag[2:].startswith("no-") else f"{flag[:2]}no-{flag[2:]}"
    if _orders(toolchain, opposite) == _orders(toolchain, opposite, flag):
        raise BuildError(f"the flag {flag} has no effect in {toolchain.name} for {toolchain.abi}. Remove it")


@functools.cache
def _orders(toolchain: Toolchain, *flags: str) -> tuple[str, ...]:
    """What zig would tell clang's code generator. Empty if it refuses, as it then will in the build."""
    orders = []
    with tempfile.TemporaryDirectory() as folder:
        for driver, name in ((toolchain.cc, "probe.c"), (toolchain.cxx, "probe.cc")):
            (Path(folder) / name).touch()
            command = [*driver, *toolchain.target, *toolchain.compile_flags, *flags, "-###", "-c", name]
            said = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, errors="replace"
            ).stderr
            orders += [line for line in said.splitlines() if '"-cc1"' in line]
    # Its temporary files have new names each time.
    words = re.findall(r'"([^"]*)"', " ".join(orders))
    return tuple(
        word for word in words if not word.endswith((".o", ".d", ".diag")) and Path(folder).name not in word
    )
