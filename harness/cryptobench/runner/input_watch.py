"""Noticing that a user's file changes under a run, so that no library is blamed for it."""

import hashlib
from pathlib import Path

from cryptobench.proof.message import UnreadableInputError
from cryptobench.study.cell import Cell


class InputWatch:
    def __init__(self) -> None:
        self._digests: dict[tuple[object, ...], str] = {}

    def check(self, cell: Cell) -> None:
        if fault := self.fault(cell):
            raise UnreadableInputError(fault)

    def fault(self, cell: Cell) -> str | None:
        """Why the cell's input is no longer the file that the config named."""
        if cell.input is None or cell.input_id is None:
            return None
        try:
            digest = self._digest(Path(cell.input))
        except OSError as error:
            return f"the input {cell.input} can no longer be read: {error.strerror}"
        return None if cell.input_id.startswith(digest) else f"the input {cell.input} changed during the run"

    def _digest(self, path: Path) -> str:
        status = path.stat()
        version = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if version not in self._digests:
            with path.open("rb") as file:
                self._digests[version] = hashlib.file_digest(file, "sha256").hexdigest()
        return self._digests[version]
