"""Names as people type them, turned into the catalogue's spelling."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from cryptobench.config import slips
from cryptobench.config.units import parse_count
from cryptobench.study.catalogue import BLOCK_MODES, OAEP_HASHES, PKCS1, PSS, inner_hashes
from cryptobench.study.energy_sources import ENERGY_SOURCE_NAMES
from cryptobench.study.libraries import libraries
from cryptobench.study.metrics import BYTE_UNITS, METRICS, OPERATIONS_PER_SECOND


def fold(text: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation."""
    lowered = unicodedata.normalize("NFKC", text).casefold().replace("++", "pp")
    return "".join(filter(str.isalnum, lowered))


def nearest(text: str, spellings: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The name that `text` most resembles. `spellings` maps folded spellings to names."""
    close = difflib.get_close_matches(fold(text)[:80], spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def by_fold(names: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


class UnknownNameError(ValueError):
    """A name that is not one of the choices. The search for the nearest waits until it is shown."""

    def __init__(self, what: str, text: str, spellings: Mapping[str, str]) -> None:
        super().__init__(f'unknown {what} "{text[:80]}"')
        self._text, self._spellings = text, spellings

    def with_advice(self) -> str:
        if "," in self._text:
            return f"{self}; a list goes in brackets, as [{self._text[:80]}]"
        names = list(dict.fromkeys(self._spellings.values()))
        if close := self._meant():
            return f"{self}; did you mean {close}?"
        if len(names) > 24:
            return f"{self}; `cryptobench list` shows what can be measured"
        return f"{self}; use {either(names)}"

    def _meant(self) -> str | None:
        if len(set(self._spellings.values())) <= 24:
            return nearest(self._text, self._spellings)
        # Among many names, some other one is always a little like the text. A typo starts the same.
        first = fold(self._text)[:1]
        alike = {spelling: name for spelling, name in self._spellings.items() if spelling.startswith(first)}
        return nearest(self._text, alike, 0.75)


class UnknownTermError(UnknownNameError):
    """The same for cryptography's own names, where the nearest one is usually something else."""

    def _meant(self) -> str | None:
        return next(
            filter(None, (self._spellings.get(fold(each)) for each in slips.undone(self._text))), None
        )


def explain(error: ValueError) -> str:
    return error.with_advice() if isinstance(error, UnknownNameError) else str(error)


def either(choices: Collection[object]) -> str:
    """`a, b or c`."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


class Vocabulary:
    """The values of one axis, each with its other spellings separated by spaces."""

    unknown = UnknownNameError

    def __init__(self, what: str, aliases: Mapping[str, str]) -> None:
        self.what = what
        self.aliases = aliases
        self.names = tuple(aliases)
        self.spellings = {
            fold(spelling): name for name, others in aliases.items() for spelling in (name, *others.split())
        }

    def __call__(self, text: str) -> str:
        name = self.spellings.get(fold(text))
        if name is None:
            raise self.unknown(self.what, text, self.spellings)
        return name


class Terms(Vocabulary):
    unknown = UnknownTermError


def choice(what: str, names: Iterable[str]) -> Vocabulary:
    return Vocabulary(what, dict.fromkeys(names, ""))


library = Vocabulary("library", {name: " ".join(record.aliases) for name, record in libraries().items()})
mode = Terms("mode", dict.fromkeys((*BLOCK_MODES, "NONE"), ""))
padding = Terms(
    "padding",
    {
        "NoPadding": "none no",
        "PKCS5Padding": "PKCS5 PKCS7 PKCS7Padding",
        "ISO10126Padding": "ISO10126 ISO10126-2 ISO10126-2Padding",
        **{name: f"OAEP-{inner}" for name, inner in OAEP_HASHES.items()},
        next(iter(OAEP_HASHES)): "OAEP OAEPPadding OAEP-SHA1",
        PKCS1: "PKCS1 PKCS1-v1_5",
        PSS: "",
    },
)
inner_hash = Terms("hash", {entry.name: " ".join(entry.aliases) for entry in inner_hashes()})
operation = Vocabulary(
    "operation",
    {
        "encrypt": "encryption",
        "decrypt": "decryption",
        "key_setup": "",
        "file_roundtrip": "",
        "stream_encrypt": "",
        "stream_decrypt": "",
        "hash": "digest",
        "keygen": "key-generation",
        "agree": "key-agreement",
        "sign": "",
        "verify": "",
        "encapsulate": "",
        "decapsulate": "",
        "handshake": "",
        "handshake_client": "",
        "handshake_server": "",
        "jni_copy": "",
        "call": "",
    },
)
accel = Vocabulary("accel", {"on": "true yes", "off": "false no", "no-aes": ""})
switch = Vocabulary("switch", {"true": "on yes", "false": "off no"})
screen = Vocabulary("screen state", {"on": "true", "off": "false"})
energy_source = choice("energy source", sorted(ENERGY_SOURCE_NAMES))
curve = Terms(
    "curve",
    {
        "P-256": "secp256r1 prime256v1 NIST-P-256",
        "P-384": "secp384r1 NIST-P-384",
        "P-521": "secp521r1 NIST-P-521",
        "secp256k1": "P-256K",
    },
)
cores = choice("core", ("big", "little", "any"))
abi = Vocabulary("ABI", {"arm64-v8a": "arm64 aarch64 ARMv8", "armeabi-v7a": "ARMv7", "x86_64": "amd64 x64"})
metric = choice("metric", METRICS)
_UNIT_ALIASES = {"µs": "us", "µAh": "uAh", "µJ": "uJ", "%": "percent", OPERATIONS_PER_SECOND: "ops/s"}
unit = Vocabulary(
    "unit", {name: _UNIT_ALIASES.get(name, "") for each in METRICS.values() for name in each.units}
)
size_unit = choice("unit", BYTE_UNITS)


def is_on(text: str) -> bool:
    return switch(text) == "true"


def prose(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.split())


def core(text: str) -> str:
    return str(parse_count(text)) if text.strip()[:1].isdigit() else cores(text)


def key_bits(text: str) -> int:
    return parse_count(text, ("bit", "bits"))
