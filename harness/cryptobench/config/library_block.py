"""The keys of one entry of `libraries`."""

import re
import shlex
from typing import Annotated

from pydantic import Field

from cryptobench.config import fields, spelling
from cryptobench.config.fields import SCALAR, Many, Model, reader, suggest
from cryptobench.study.libraries import BOUNCY_CASTLE, library_names

_BASES = (*library_names("native"), BOUNCY_CASTLE)


def _base(text: str) -> str:
    if (name := spelling.library(text)) not in _BASES:
        raise ValueError(f"{name} cannot be a base; use {spelling.either(_BASES)}, or `jar` with `provider`")
    return name


def _flags(text: str) -> tuple[str, ...]:
    if "\0" in text or len(text) > 4000:
        raise ValueError("must be text of at most 4000 characters")
    words = tuple(shlex.split(text))
    if not words or not words[0].startswith("-"):
        raise ValueError(f'"{text}" is no compiler flag, such as -O3')
    return words


def _coordinate(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*:\w[\w.-]*:[0-9][\w.+-]*", text, re.ASCII):
        raise ValueError(
            f'"{text}" is not GROUP:ARTIFACT:VERSION, such as org.bouncycastle:bcprov-jdk18on:1.78.1'
        )
    return text


def _class_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*", text, re.ASCII):
        raise ValueError(f'"{text}" is not the name of a class, such as com.example.AcmeProvider')
    return text


class LibraryBlock(Model):
    """A library of your own. Paths are relative to this config."""

    base: Annotated[str | None, reader(_base), suggest(_BASES)] = None
    """The library of which it is another build."""
    source: fields.FilePath = ""
    """A folder or an archive with the source of a native base. By default the pinned source."""
    sources: Many[fields.FilePath] = ()
    """C, C++ or assembly files with your own functions. A name may have `*` and `**`."""
    include: Many[fields.FilePath] = ()
    """Folders with the headers of `sources`."""
    link: dict[str, Many[fields.FilePath]] = Field(default_factory=dict)
    """Static libraries from your own toolchain, by ABI."""
    cflags: Many[Annotated[tuple[str, ...], reader(_flags), SCALAR]] = ()
    """More compiler flags for native code."""
    maven: Many[Annotated[str, reader(_coordinate), SCALAR]] = ()
    """Jars or AARs to fetch with their dependencies, as GROUP:ARTIFACT:VERSION."""
    jar: Many[fields.FilePath] = ()
    """Jars or AARs on this machine."""
    provider: Annotated[str | None, reader(_class_name), SCALAR] = None
    """The class of a JCA provider in those jars, in place of `base`."""
