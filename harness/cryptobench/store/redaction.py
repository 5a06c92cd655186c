"""Taking serials, addresses, user names and paths out of a run's rows."""

import contextlib
import getpass
import json
import platform
import re
import secrets
import shlex
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

import yaml

from cryptobench.store.copying import Row
from cryptobench.store.run_data import RunData

# Our own words, which a user name such as `hash` must not spoil. All other text is redacted.
_OWN_WORDS = frozenset({
    "algorithm", "mode", "padding", "operation", "accel", "core", "settings", "status", "state", "flags",
    "purpose", "phase", "sensor", "source", "kind", "abi", "cpus", "proofs", "started_at", "finished_at",
    "pruned_at", "config_digest", "payload_sha256", "tool_version", "jit_thresholds", "run", "id",
})  # fmt: skip
_DEVICE_KEYS = ("devices", "names", "adb_servers")
_PATH_KEYS = ("input", "source", "jar")
_PRIVATE_OPTIONS = ("--device", "--adb-server", "--results")
_HOME = re.compile(r"[/\\](?:home|Users)[/\\]+([^/\\\s\"']+)")
_PATH = re.compile(
    r"""(?:(?<![\w./\\:)\]])|(?<=-[IL])|(?<=-isystem)|(?<=file:))
    (?:~|\.\.|[A-Za-z]:)?(?:[/\\]+[^/\\\s"':,;()]+){2,}""",
    re.VERBOSE,
)
_ADDRESS = re.compile(
    r"""(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?![\w.]\d)
    | \[[0-9a-f]*:[0-9a-f:]+(?:%\w+)?\](?::\d+)?
    | \b(?:[0-9a-f]{2}:){5}[0-9a-f]{2}\b
    | \b[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+\b""",
    re.VERBOSE | re.IGNORECASE,
)


class Redactor:
    def __init__(self, data: RunData) -> None:
        # A hash of a serial could be found by trying all serials. Random ids also keep bundles apart.
        self._device_ids = {id: f"device-{secrets.token_hex(4)}" for id in data.devices["device_id"]}
        inputs = dict.fromkeys(data.table["input"].dropna())
        self._inputs = {path: f"input-{n}{PureWindowsPath(path).suffix}" for n, path in enumerate(inputs, 1)}
        self._library_names = set(data.table["library"])

        texts = [data.run.command, data.run.config_sources, *inputs, *data.libraries["build_flags"]]
        words = dict.fromkeys(_user_names(texts), "user") | {platform.node(): "workstation"}
        words |= dict.fromkeys(_named_devices(data), "device")
        for serial, device_id in zip(data.devices["serial"], data.devices["device_id"], strict=True):
            words |= dict.fromkeys((serial, device_id), self._device_ids[device_id])
        self._words = {word.lower(): new for word, new in words.items() if word and word != "host"}
        choices = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        self._word = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)

    def row(self, table: str, row: Row) -> Row:
        if table == "cells":
            return self._cell(row)
        changed = {
            column: self._value(column, value)
            for column, value in row.items()
            if isinstance(value, str) and column not in _OWN_WORDS
        }
        if table == "devices" and row["kind"] != "workstation":
            changed["serial"] = changed["device_id"]
        return row | changed

    def text(self, text: str, *, is_version: bool = False) -> str:
        for path in sorted(self._inputs, key=len, reverse=True):
            text = text.replace(path, self._inputs[path])
        text = _PATH.sub(lambda found: PureWindowsPath(found[0]).name, text)
        text = self._word.sub(lambda found: self._words.get(found[0].lower(), "user"), text)
        return text if is_version else _ADDRESS.sub("address", text)

    def _value(self, column: str, value: str) -> str:
        if column == "device_id":
            return self._device_ids[value]
        if column == "command":
            return self._command(value)
        if column == "config_sources":
            return json.dumps(self._sources(json.loads(value)))
        if column == "presentation":
            return json.dumps(self._json(json.loads(value)))
        # A version of four numbers looks like an address.
        return self.text(value, is_version=column in ("version", "fingerprint", "release", "runtime"))

    def _cell(self, row: Row) -> Row:
        """Its `input` is where the file lay in the cell's first run, which need not be this one."""
        key = json.loads(row["key"])
        if "input" in key:
            key["input"] = self._inputs.get(key["input"], f"input-of-cell-{row['id']}")
        key["library"] = self.text(row["library"])
        changes = {"key": json.dumps(key, sort_keys=True), "library": key["library"]}
        return row | changes | {"input": row["input"] and self._inputs.get(row["input"], "input")}

    def _command(self, command: str) -> str:
        kept, words = [], iter(_words_of(command))
        for word in words:
            if word in _PRIVATE_OPTIONS:
                next(words, None)
            elif word == "--config":
                kept += [word, PureWindowsPath(next(words, "")).name]
            elif word.startswith("--config="):
                kept += ["--config", PureWindowsPath(word.removeprefix("--config=")).name]
            elif word.partition("=")[0] not in _PRIVATE_OPTIONS:
                kept.append(word)
        return shlex.join(map(self.text, kept))

    def _sources(self, sources: dict[str, str]) -> dict[str, str]:
        redacted: dict[str, str] = {}
        for name, text in sources.items():
            name = self.text(PureWindowsPath(name).name)
            redacted[f"{len(redacted) + 1}-{name}" if name in redacted else name] = self._config(text)
        return redacted

    def _config(self, text: str) -> str:
        """Without its comments and its devices. Nodes keep each value as it was typed."""
        root = yaml.compose(text, yaml.BaseLoader)
        if not isinstance(root, yaml.MappingNode):
            return ""
        root.value = [(key, value) for key, value in root.value if key.value not in _DEVICE_KEYS]
        self._redact_node(root, None, set())
        return str(yaml.serialize(root, Dumper=yaml.BaseDumper, allow_unicode=True, width=110))

    def _redact_node(self, node: yaml.Node, key: str | None, seen: set[int]) -> None:
        if id(node) in seen:
            return
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                if name.value in self._library_names:
                    self._redact_node(name, None, seen)
                self._redact_node(value, name.value, seen)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._redact_node(item, key, seen)
        elif key in (*_PATH_KEYS, "include"):
            node.value = self._file_name(node.value, is_input=key == "input")
        elif key not in _OWN_WORDS:
            node.value = self.text(node.value, is_version=key == "maven")

    def _file_name(self, typed: str, *, is_input: bool) -> str:
        if not is_input:
            return self.text(PureWindowsPath(typed).name)
        parts = tuple(part for part in PureWindowsPath(typed).parts if part not in ("..", "~"))
        matches = (
            new for path, new in self._inputs.items() if PureWindowsPath(path).parts[-len(parts) :] == parts
        )
        return next(matches, "input")

    def _json(self, value: object) -> object:
        if isinstance(value, dict):
            return {
                key: {self.text(study): self._json(it) for study, it in item.items()}
                if key == "citations"
                else self._json(item)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self._json(item) for item in value]
        return self.text(value) if isinstance(value, str) else value


def _words_of(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:
        return command.split()


def _user_names(texts: Iterable[str]) -> set[str]:
    """This user's, and those of the workstation that measured, as far as its paths show them."""
    names = {name for text in texts for name in _HOME.findall(text)}
    with contextlib.suppress(KeyError, OSError, RuntimeError):
        names |= {getpass.getuser(), Path.home().name}
    return names


def _named_devices(data: RunData) -> set[str]:
    """The serials and servers in the config, also of phones that took no part."""
    named: set[str] = set()
    for text in json.loads(data.run.config_sources).values():
        config = yaml.load(text, yaml.BaseLoader)
        for key in _DEVICE_KEYS if isinstance(config, dict) else ():
            value = config.get(key, [])
            named.update([value] if isinstance(value, str) else value)
    return named
