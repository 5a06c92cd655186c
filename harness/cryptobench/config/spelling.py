"""Names as people type them, turned into the catalogue's spelling."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from cryptobench.config.units import parse_count
from cryptobench.study.catalogue import OAEP_HASH_BYTES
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
        few = len(names) <= 24
        if close := nearest(self._text, self._spellings) if few else self._likely_typo_of():
            return f"{self}; did you mean {close}?"
        if not few:
            return f"{self}; `cryptobench list` shows what can be measured"
        return f"{self}; use {either(names)}"

    def _likely_typo_of(self) -> str | None:
        """Among many names, some other one is always a little like the text. A typo starts the same."""
        first = fold(self._text)[:1]
        alike = {spelling: name for spelling, name in self._spellings.items() if spelling.startswith(first)}
        return nearest(self._text, alike, 0.75)


def explain(error: ValueError) -> str:
    return error.with_advice() if isinstance(error, UnknownNameError) else str(error)


def either(choices: Collection[object]) -> str:
    """`a, b or c`."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


class Vocabulary:
    """The values of one axis, each with its other spellings separated by spaces."""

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
            raise UnknownNameError(self.what, text, self.spellings)
        return name


def choice(what: str, names: Iterable[str]) -> Vocabulary:
    return Vocabulary(what, dict.fromkeys(names, ""))


library = Vocabulary("library", {name: " ".join(record.aliases) for name, record in libraries().items()})
mode = choice("mode", ("ECB", "CBC", "CFB", "OFB", "CTR", "CTS", "GCM", "GCM-SIV", "NONE"))
_OAEP_SHA1, _OAEP_SHA256 = OAEP_HASH_BYTES
padding = Vocabulary(
    "padding",
    {
        "NoPadding": "none no",
        "PKCS5Padding": "PKCS5 PKCS7 PKCS7Padding",
        "ISO10126Padding": "ISO10126 ISO10126-2 ISO10126-2Padding",
        _OAEP_SHA1: "OAEP OAEPPadding OAEP-SHA1",
        _OAEP_SHA256: "OAEP-SHA256",
    },
)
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
    },
)
accel = Vocabulary("accel", {"on": "true yes", "off": "false no", "no-aes": ""})
switch = Vocabulary("switch", {"true": "on yes", "false": "off no"})
screen = Vocabulary("screen state", {"on": "true", "off": "false"})
energy_source = choice("energy source", sorted(ENERGY_SOURCE_NAMES))
curves = Vocabulary(
    "curve",
    {
        "P-256": "secp256r1 prime256v1 NIST-P-256",
        "P-384": "secp384r1 NIST-P-384",
        "P-521": "secp521r1 NIST-P-521",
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


def curve_bits(text: str) -> int:
    return int(curves(text).removeprefix("P-"))


def core(text: str) -> str:
    return str(parse_count(text)) if text.strip()[:1].isdigit() else cores(text)


def key_bits(text: str) -> int:
    return parse_count(text, ("bit", "bits"))
