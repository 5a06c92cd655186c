"""An algorithm's name, which may also fix its hash, key size, mode and padding: `AES-256-GCM`."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from cryptobench.config import slips, spelling
from cryptobench.study.catalogue import (
    OAEP_HASHES,
    PKCS1,
    PSS,
    Algorithm,
    algorithm,
    algorithms,
    inner_hashes,
)


class Transformation(NamedTuple):
    algorithm: str
    key_bits: int | None = None
    mode: str | None = None
    paddings: tuple[str, ...] = ()
    """Those that the name allows: one, or all of OAEP's."""
    hash: str | None = None
    chunk_bytes: int | None = None


class NotMeasuredError(ValueError):
    """A real name, of something that no cell stands for."""


class _UnknownAlgorithmError(spelling.UnknownNameError):
    def _meant(self) -> str | None:
        for text in slips.undone(self._text):
            try:
                if name := _read(text):
                    return _written(name)
            except ValueError:
                continue
        return None


@functools.lru_cache(maxsize=1024)
def parse_transformation(text: str) -> Transformation:
    # Tink's templates go by their exact spelling: its ECDSA_P384 signs with SHA-512, and ECDSA-P384 does not.
    if template := _names()["templates"].get(text.strip()):
        return parse_transformation(template["as"])._replace(
            **{axis: value for axis, value in template.items() if axis != "as"}
        )
    folded = spelling.fold(text)
    for entry in _names()["not_measured"]:
        if re.fullmatch(entry["pattern"], folded[:200], re.VERBOSE):
            raise NotMeasuredError(f"{text[:80]} is not measured: {entry['reason']}")
    if name := _read(text):
        return name
    raise _UnknownAlgorithmError("algorithm", text, _spellings())


def _written(name: Transformation) -> str:
    entry = algorithm(name.algorithm)
    if name.hash and entry.family in ("rsa", "sign") and not name.key_bits:
        return f"{name.hash.replace('SHA-', 'SHA')}with{entry.stem}{'/PSS' if PSS in name.paddings else ''}"
    sized = (
        f"{entry.stem}-{name.key_bits}{entry.name.removeprefix(entry.stem)}" if name.key_bits else entry.name
    )
    return "/".join(filter(None, (sized, name.mode, *name.paddings[:1])))


@functools.cache
def _names() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


def _fold(text: str) -> str:
    """The slash of SHA-512/256 matters, since a number after a hash may also be a key size."""
    return spelling.fold(re.sub(r"512[/_(](?=224|256)", "512t", text))


@functools.cache
def _spellings() -> dict[str, str]:
    """Longest first, so that DESede is not read as DES."""
    plain = [entry for entry in algorithms().values() if not entry.variant_of]
    names = [(name, entry.name) for entry in plain for name in (entry.name, *entry.aliases)]
    found = {fold(name): meant for name, meant in names for fold in (_fold, spelling.fold)}
    return dict(sorted(found.items(), key=lambda item: -len(item[0])))


@functools.cache
def _hashes() -> dict[str, str]:
    return {_fold(name): entry.name for entry in inner_hashes() for name in (entry.name, *entry.aliases)}


@functools.cache
def _grammar() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What may stand before an algorithm's name, and after it."""
    modes, paddings, curves, hashes = (
        "|".join(sorted(words, key=len, reverse=True))
        for words in (
            spelling.mode.spellings,
            spelling.padding.spellings,
            spelling.curve.spellings,
            _hashes(),
        )
    )
    # A number after CFB or OFB is JCA's feedback width, not a key size.
    after = rf"""
        (?:(?:with)?(?:hmac)?(?P<early_hash>{hashes}))?
        (?:(?P<curve>{curves})|(?P<early_bits>\d{{2,5}}))?
        (?P<mode>{modes}|cmac)?
        (?:(?<!fb)(?P<late_bits>\d{{2,5}}))?
        (?P<hash>{hashes})?
        (?P<padding>{paddings}|andmgf1)?
        (?P<late_hash>{hashes})?
        (?P<last_bits>\d{{4}})?
    """
    return re.compile(f"({hashes})with"), re.compile(after, re.VERBOSE)


def _read(text: str) -> Transformation | None:
    folded = _fold(_names()["other"].get(spelling.fold(text), text))
    before, after = _grammar()
    signed = before.match(folded)
    start = signed.end() if signed else 0
    for prefix, name in _spellings().items():
        if folded.startswith(prefix, start) and (match := after.fullmatch(folded, start + len(prefix))):
            parts = {key: value for key, value in match.groupdict().items() if value}
            if found := _assemble(algorithm(name), parts | ({"signed_hash": signed[1]} if signed else {})):
                return found
    return None


def _assemble(entry: Algorithm, parts: dict[str, str]) -> Transformation | None:
    """None if the algorithm has no place for one of the parts."""
    hashes = [_hashes()[text] for key, text in parts.items() if key.endswith("hash")]
    sizes = [int(text) for key, text in parts.items() if key.endswith("bits")]
    if parts.get("mode") == "cmac":
        if entry.name != "AES":
            return None
        entry = algorithm("AES-CMAC")
        del parts["mode"]
    if "curve" in parts:
        if not (on_curve := with_curve(entry, spelling.curve(parts["curve"]))):
            return None
        entry = on_curve[0]
        sizes.append(on_curve[1])
    if len(hashes) > bool(entry.hashes) or len(sizes) > bool(entry.key_bits):
        return None
    if "signed_hash" in parts and entry.family not in ("rsa", "sign"):
        return None
    key_bits = entry.usual_spelling(sizes[0]) if sizes else None
    if key_bits and entry.hashes and entry.family in ("mac", "kdf") and key_bits not in entry.key_bits:
        raise ValueError(
            f"{key_bits} in this name could be the size of a hash, a tag or a key; "
            f"write a name such as {entry.name}-SHA512, and the key's size in key_bits"
        )
    mode = _mode(entry, parts.get("mode"))
    paddings = _paddings(entry, mode, parts.get("padding"))
    if not hashes:
        return Transformation(entry.name, key_bits, mode, paddings)
    if entry.family == "rsa" and paddings[:1] and paddings[0] in OAEP_HASHES:
        return None
    if "signed_hash" in parts and entry.family == "rsa":
        paddings = paddings or (PKCS1,)
    return Transformation(entry.over(hashes[0], key_bits).name, key_bits, mode, paddings, hashes[0])


def with_curve(entry: Algorithm, curve: str) -> tuple[Algorithm, int] | None:
    """The same algorithm on that curve, and the key size that stands for the curve."""
    for other in algorithms().values():
        if other.scheme == entry.scheme and curve in other.curves and not other.variant_of:
            return other, other.key_bits[other.curves.index(curve)]
    return None


def _mode(entry: Algorithm, text: str | None) -> str | None:
    mode = text and spelling.mode(text)
    if entry.family == "block" or mode in entry.modes:
        return mode
    # JCA names fill the mode's place with ECB or NONE where there is none.
    if mode not in (None, "ECB", "NONE"):
        raise ValueError(f"{entry.name} has no mode {mode}")
    return None


def _paddings(entry: Algorithm, mode: str | None, text: str | None) -> tuple[str, ...]:
    if text is None:
        return ()
    if text == "oaep" and entry.family == "rsa":
        return tuple(OAEP_HASHES)
    padding = PSS if text == "andmgf1" else spelling.padding(text)
    if entry.family in ("block", "rsa") or mode:
        return (padding,)
    if padding != "NoPadding":
        raise ValueError(f"{entry.name} takes no padding")
    return ()
