"""What is wrong with a config, collected so that the user sees all of it at once."""

from cryptobench.errors import ConfigError
from cryptobench.text import printable

KeyPath = tuple[str | int, ...]

_MOST = 100


class Faults:
    def __init__(self) -> None:
        self._found: dict[str, tuple[int, int]] = {}
        self._files: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._found)

    def add(self, file: str, line: int, path: KeyPath, cause: str) -> None:
        keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in path)
        parts = (f"{file}:{line}", keys.removeprefix("."), cause[:600])
        text = printable(": ".join(filter(None, parts)))
        self._found[text] = (self._files.setdefault(file, len(self._files)), line)
        if len(self._found) >= _MOST:
            raise ConfigError(f"{self.error()}\nStopped after {_MOST} faults.")

    def error(self) -> ConfigError:
        return ConfigError("\n".join(sorted(self._found, key=self._found.__getitem__)))
