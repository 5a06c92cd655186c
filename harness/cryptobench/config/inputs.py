"""The user's own files, which a benchmark names in place of sizes."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cryptobench.config.document import ParsedYaml
from cryptobench.config.faults import KeyPath
from cryptobench.config.text import path_as_meant
from cryptobench.config.units import MAX_SIZE_BYTES


class InputFile(NamedTuple):
    path: str
    size_bytes: int
    input_id: str


def read_inputs(names: Sequence[str], folder: Path, document: ParsedYaml, where: KeyPath) -> list[InputFile]:
    """Each file once. Files of equal content get different ids, so that each keeps its own results."""
    inputs: dict[str, InputFile] = {}
    copies: Counter[str] = Counter()
    for name in dict.fromkeys(names):
        try:
            file = _read(path_as_meant(folder, name))
        except (OSError, ValueError) as error:
            document.fault(where, f"{name}: {getattr(error, 'strerror', None) or error}")
            continue
        if file.path not in inputs:
            copies[file.input_id] += 1
            number = copies[file.input_id]
            inputs[file.path] = file if number == 1 else file._replace(input_id=f"{file.input_id}-{number}")
    return list(inputs.values())


def _read(path: Path) -> InputFile:
    size_bytes = path.stat().st_size
    if not path.is_file():
        raise ValueError("not a regular file")
    if size_bytes == 0:
        raise ValueError("the file is empty")
    if size_bytes > MAX_SIZE_BYTES:
        raise ValueError("the file is over the limit of 16 GiB")
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return InputFile(str(path.resolve()), size_bytes, digest)
