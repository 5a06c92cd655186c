"""Finding a config and all that it includes."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cryptobench.config import spelling
from cryptobench.config.composer import MAX_VALUES
from cryptobench.config.document import Node, ParsedYaml, read_document
from cryptobench.config.faults import Faults, KeyPath
from cryptobench.config.models import Config
from cryptobench.config.text import decode, path_as_meant
from cryptobench.config.validate import keys_of, validate
from cryptobench.errors import ConfigError
from cryptobench.locations import bundled

MAX_BYTES = 1_000_000
MAX_FILES = 200

_READ_ONE_BY_ONE = ("libraries", "benchmarks", "tables", "claims")


@dataclass(frozen=True)
class ConfigFile:
    path: Path
    text: str
    document: ParsedYaml
    config: Config
    """Without the lists that `entries` walks, so that a fault in one entry hides none in another."""
    includers: tuple[Config, ...]
    """The outermost first."""

    @property
    def name(self) -> str:
        return self.config.name or self.path.stem

    def is_included_by(self, other: "ConfigFile") -> bool:
        return any(config is other.config for config in self.includers)

    def entries(self, key: str) -> list[KeyPath]:
        node = self.document.root.find((key,))
        if node is self.document.root or node.value is None:
            return []
        if isinstance(node.value, list):
            return [(key, index) for index in range(len(node.value))]
        return [(key,)]


def read_files(config: str, faults: Faults) -> list[ConfigFile]:
    """Each file once, after those that it includes. Files that cannot be read are left out, with a fault."""
    try:
        path, shown = _locate(config, Path())
    except ValueError as error:
        raise ConfigError(str(error)) from None
    return list(_Reader(faults).read(path, shown, (), ()))


def _locate(name: str, folder: Path) -> tuple[Path, str]:
    """The file, and what messages call it."""
    path = path_as_meant(folder, name)
    configs = {file.name: file for file in sorted(bundled("configs").glob("*.yaml"))}
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 - Path's raise on a long name
        return path, path.name if path.parent == bundled("configs") else str(path)
    if found := configs.get(name) or configs.get(f"{name}.yaml"):
        return found, found.name
    if os.path.isdir(path):  # noqa: PTH112
        raise ValueError(f"{name}: a folder, not a config")
    beside = [str(Path(name).with_name(file.name)) for file in _configs_in(path.parent)]
    if close := spelling.nearest(name, spelling.by_fold([*configs, *beside]), 0.8):
        raise ValueError(f"{name}: no such file or bundled config; did you mean {close}?")
    raise ValueError(f"{name}: no such file; the bundled configs are {', '.join(configs)}")


def _configs_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.y*ml"))
    except (OSError, ValueError):
        return []


class _Reader:
    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._seen: set[Path] = set()
        self._bytes = 0
        self._values = 0

    def read(
        self, path: Path, shown: str, chain: tuple[Path, ...], includers: tuple[Config, ...]
    ) -> Iterator[ConfigFile]:
        chain = (*chain, path.resolve())
        self._seen.add(chain[-1])
        text = self._text(path, shown)
        document = None if text is None else read_document(shown, text, self._faults)
        if text is None or document is None or (config := self._config(document)) is None:
            return
        for index, name in enumerate(config.include):
            where: KeyPath = ("include", index) if len(config.include) > 1 else ("include",)
            try:
                included, included_shown = _locate(name, path.parent)
            except ValueError as error:
                document.fault(where, str(error))
                continue
            if (target := included.resolve()) in chain:
                cycle = " -> ".join(file.name for file in (*chain[chain.index(target) :], target))
                document.fault(where, f"the includes form a cycle: {cycle}")
            elif len(self._seen) >= MAX_FILES:
                document.fault(where, f"over the limit of {MAX_FILES} included files")
                raise self._faults.error()
            elif target not in self._seen:
                yield from self.read(included, included_shown, chain, (*includers, config))
        yield ConfigFile(path, text, document, config, includers)

    def _text(self, path: Path, shown: str) -> str | None:
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
            self._bytes += len(content)
            if self._bytes > MAX_BYTES:
                self._faults.add(shown, 1, (), "over the limit of 1 MB for a config and all that it includes")
                raise self._faults.error()
            return decode(content)
        except OSError as error:
            self._faults.add(shown, 1, (), error.strerror or str(error))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            cause = f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}"
            self._faults.add(shown, line, (), f"{cause}; save the file as UTF-8")
        return None

    def _config(self, document: ParsedYaml) -> Config | None:
        self._values += document.value_count
        if self._values > MAX_VALUES:
            document.fault(
                (), f"with its aliases and includes, this is over the limit of {MAX_VALUES:,} values"
            )
            raise self._faults.error()
        if not isinstance(document.root.value, dict):
            problem = "the file is empty" if document.root.value is None else "not a config"
            document.fault((), f"{problem}; a config has keys such as name and benchmarks")
            return None
        data = {
            key: node.as_data()
            for key, node in document.root.value.items()
            if key not in _READ_ONE_BY_ONE and not _only_holds_anchors(key, node)
        }
        return validate(Config, data, document, ())


def _only_holds_anchors(key: str, node: Node) -> bool:
    """People park shared values under a key of their own. One that resembles a real key is a slip."""
    if key.startswith(("x-", "$schema")):
        return True
    return node.has_anchor and not spelling.nearest(key, spelling.by_fold(keys_of(Config)), 0.8)
