"""Loading configs that a test writes."""

import textwrap
from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError

AES = {"library": "openssl", "algorithm": "AES", "mode": "GCM", "size": "1 KiB"}


def write(content, name="c.yaml"):
    """Into the current folder, which conftest.py makes a temporary one."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
    )
    return name


def load(content, **options):
    return load_study(write(content), **options)


def faults(content, **options):
    with pytest.raises(ConfigError) as caught:
        load(content, **options)
    return str(caught.value).split("\n")


def benchmark(**axes):
    """A config of one AES-GCM benchmark, with these axes changed. None leaves one out."""
    lines = [f"    {axis}: {value}\n" for axis, value in (AES | axes).items() if value is not None]
    return "benchmarks:\n  - name: b\n" + "".join(lines)


def cells(**axes):
    return [planned.cell for planned in load(benchmark(**axes)).cells]
