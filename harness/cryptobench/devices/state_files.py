"""The workstation's files about a device."""

import hashlib
import os
import sys
from pathlib import Path

from cryptobench.locations import state_dir
from cryptobench.text import slug


def state_file(folder: str, device_id: str, suffix: str) -> Path:
    digest = hashlib.sha256(device_id.encode()).hexdigest()[:8]
    return state_dir() / folder / f"{slug(device_id)}-{digest}{suffix}"


def write_durably(path: Path, text: str) -> None:
    """After a crash or a power cut, the file holds either its old text or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
