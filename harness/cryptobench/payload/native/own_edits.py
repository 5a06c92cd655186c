"""Edits of a base's source that its recipe would pass over: they are applied, refused or named."""

import filecmp
import re
from collections.abc import Collection
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.commands import run_tool
from cryptobench.payload.native.recipe import Recipe
from cryptobench.payload.native.toolchain import Toolchain

_MBEDTLS_CONFIG = "include/mbedtls/mbedtls_config.h"
_CHANGED_SETTINGS = "cryptobench_settings.h"
_CODE = re.compile(r".*\.(c|cc|cpp|cxx|h|hpp|inc|s|S|asm|pl|cmake|mk|am|ac)|CMakeLists\.txt|(GNUm|M)akefile")
_SHOWN = 5


def apply_settings(recipe: Recipe, top: Path, pinned: Path, toolchain: Toolchain) -> tuple[str, ...]:
    """The adapter's folder has the library's settings. Gives the flags that lay the user's over them."""
    for header in (top / folder / name for folder in recipe.includes for name in recipe.config_headers):
        if header.exists():
            raise BuildError(
                f"{header} would be ignored, since cryptobench has its own file of that name. Take it out "
                "of the source, and give its settings in `cflags`, as -DNAME"
            )
    if not (pinned / _MBEDTLS_CONFIG).exists() or not (top / _MBEDTLS_CONFIG).exists():
        return ()
    usual, theirs = (_macros(tree / _MBEDTLS_CONFIG, toolchain) for tree in (pinned, top))
    changed = sorted(name for name in usual | theirs if usual.get(name) != theirs.get(name))
    lines = [f"#undef {name}\n{theirs.get(name, '')}\n" for name in changed]
    (top / "include" / _CHANGED_SETTINGS).write_text("".join(lines), encoding="utf-8")
    return (f"-DMBEDTLS_USER_CONFIG_FILE=<{_CHANGED_SETTINGS}>",)


def _macros(header: Path, toolchain: Toolchain) -> dict[str, str]:
    command = [
        *toolchain.cc,
        *toolchain.target,
        f"-I{header.parents[1]}",
        "-E",
        "-dM",
        "-x",
        "c",
        str(header),
    ]
    return {found[1]: found[0] for found in re.finditer(r"^#define (\w+).*", run_tool(command), re.MULTILINE)}


def unread_edits(top: Path, pinned: Path, read: Collection[str]) -> str:
    """A notice, or nothing. `read` has the paths under `top` that went into the build."""
    used = {*read, _MBEDTLS_CONFIG, f"include/{_CHANGED_SETTINGS}"}
    files = (file for file in top.rglob("*") if _CODE.fullmatch(file.name) and file.is_file())
    edited = [
        name
        for name in sorted(file.relative_to(top).as_posix() for file in files)
        if name not in used
        and not ((pinned / name).is_file() and filecmp.cmp(top / name, pinned / name, shallow=False))
    ]
    # A file that the pinned source has is more likely the edit that its user meant to measure.
    edited.sort(key=lambda name: not (pinned / name).exists())
    more = f" and {len(edited) - _SHOWN:,} more" if edited[_SHOWN:] else ""
    shown = ", ".join(edited[:_SHOWN]) + more
    return (
        f"these files differ from the pinned source, but are no part of the build: {shown}" if edited else ""
    )
