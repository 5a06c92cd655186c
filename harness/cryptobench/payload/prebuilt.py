"""The payloads that a release wheel carries: one folder each, with the files and a description."""

import json
import shutil
from pathlib import Path

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import Artifact

_DESCRIPTION = "artifact.json"


def save(artifact: Artifact, root: Path) -> None:
    folder = root / f"{artifact.name}-{artifact.target}"
    folder.mkdir(parents=True)
    for file in artifact.files:
        shutil.copy(file, folder)
    description = {
        "files": [file.name for file in artifact.files],
        "version": artifact.version,
        "build_flags": artifact.build_flags,
    }
    (folder / _DESCRIPTION).write_text(json.dumps(description, indent=2), encoding="utf-8")


def load(name: str, target: str, root: Path) -> Artifact | None:
    folder = root / f"{name}-{target}"
    if not (folder / _DESCRIPTION).is_file():
        return None
    description = json.loads((folder / _DESCRIPTION).read_text(encoding="utf-8"))
    files = tuple(folder / file for file in description.pop("files"))
    if missing := [file for file in files if not file.is_file()]:
        raise BuildError(f"{missing[0]} is missing from this installation. Install cryptobench again")
    return Artifact(name=name, target=target, files=files, **description)
