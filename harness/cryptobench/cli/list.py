"""`cryptobench list`."""

import itertools
import json
import re
from collections.abc import Iterator

import click

from cryptobench.cli import options
from cryptobench.cli.columns import aligned
from cryptobench.locations import bundled
from cryptobench.study import catalogue, passwords
from cryptobench.study.libraries import libraries

_Row = dict[str, str | tuple[object, ...] | None]
_KINDS = {
    "block": "block cipher",
    "stream": "stream cipher",
    "aead": "AEAD",
    "pbe": "PBE cipher",
    "mac": "MAC",
    "kdf": "key derivation",
    "rsa": "RSA",
    "agree": "key agreement",
    "sign": "signature",
    "kem": "KEM",
    "jni": "JNI copy",
}


@click.command()
@click.argument("what", required=False, type=click.Choice(["algorithms", "libraries", "configs"]))
@options.as_json
def list(what: str | None, as_json: bool) -> None:
    """Show the algorithms, libraries and bundled configs.

    \b
    Examples:
      cryptobench list
      cryptobench list libraries --json
    """
    sources = {"algorithms": _algorithms, "libraries": _libraries, "configs": _configs}
    tables = {name: tuple(rows()) for name, rows in sources.items() if what in (None, name)}
    if as_json:
        click.echo(json.dumps(tables, indent=2))
        return
    for name, rows in tables.items():
        header = [name if key == "name" else key.replace("_", " ") for key in rows[0]]
        click.echo(aligned(header, ([_shown(value) for value in row.values()] for row in rows)) + "\n")
    click.echo("To see which library has which algorithm: cryptobench run --config complete.yaml --quick")


def _shown(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value or "")


def _algorithms() -> Iterator[_Row]:
    for name, entry in catalogue.algorithms().items():
        if entry.variant_of:
            continue
        is_password_hash = passwords.is_password_hash(name)
        floor = f"floor: {passwords.describe(name, passwords.floors(name)[0])}" if is_password_hash else ""
        hashes = "takes a hash" if entry.hashes else ""
        yield {
            "name": name,
            "kind": "password hash" if is_password_hash else _KINDS.get(entry.family, entry.family),
            "key_bits": entry.key_bits,
            "operations": entry.operations,
            "note": "broken" if entry.broken else "; ".join(filter(None, (floor, hashes))) or None,
        }


def _libraries() -> Iterator[_Row]:
    for name, record in libraries().items():
        yield {
            "name": name,
            "runtime": record.runtime,
            "built_into": record.built_in,
            "aliases": record.aliases,
        }


def _configs() -> Iterator[_Row]:
    """Each opens with a comment, whose first sentence says what it is for."""
    for file in sorted(bundled("configs").glob("*.yaml")):
        lines = itertools.takewhile(lambda line: line.startswith("#"), file.read_text("utf-8").splitlines())
        comment = " ".join(line.lstrip("# ") for line in lines)
        yield {"name": file.name, "about": re.split(r"(?<!\bal)\. ", comment)[0].rstrip(".")}
