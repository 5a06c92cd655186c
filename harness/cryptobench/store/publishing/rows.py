"""The columns of the store that may be published. Numbers are figures, and go out. Text needs a rule."""

import dataclasses
import json
import shlex
from collections.abc import Callable

from cryptobench.store.copying import Row
from cryptobench.store.publishing.config import fit_flags, named_devices, published_configs, read_configs
from cryptobench.store.publishing.scrubbing import Scrubber
from cryptobench.store.run_data import RunData
from cryptobench.study.cell import AXES
from cryptobench.study.libraries import library_names
from cryptobench.study.method import Method
from cryptobench.text import slug

WITHHELD = "not published"
"""In place of a message, which can quote a command, a compiler or a server."""

_MEASURED_WORDS = ("flags", "temperature_source", "jit_thresholds")
_OWN_WORDS = {
    "runs": ("started_at", "finished_at", "state", "mode", "config_digest", "tool_version", "pruned_at"),
    "devices": ("run", "kind", "abi", "finished_at"),
    "libraries": ("run", "base", "payload_sha256", "source_sha256", "source_commit"),
    "cells": ("algorithm", "mode", "padding", "operation", "accel", "core"),
    "results": ("run", "status", *_MEASURED_WORDS),
    "processes": ("purpose", "started_at", "state", "cpus", *_MEASURED_WORDS),
    "samples": ("phase",),
    "readings": ("sensor",),
    "energy": ("source", "flags"),
}
"""Words, times and hashes of cryptobench's own making, which a user name such as `hash` must not spoil."""
_NAMES = {
    "runs": ("name",),
    "devices": ("name", "model", "manufacturer", "cpu"),
    "libraries": ("library",),
    "cells": ("library", "function"),
    "results": ("study", "benchmark", "provider", "path", "reference"),
    "processes": ("provider", "path", "reference"),
}
_VERSIONS = {
    "devices": ("release", "fingerprint", "art_module", "conscrypt_module"),
    "libraries": ("version", "runtime"),
}
_MESSAGES = ("reason", "counters_reason", "no_verdict")
_COMMANDS = ("run", "versus", "tune")
_SWITCHES = ("--quick", "--as-published", "--check", "--shard", "--resume", "--quiet")
_OPTIONS = ("--config", "--only", "--budget", "--seed", "--threshold")


class Publisher:
    """`row` is the `Change` with which to copy the run."""

    def __init__(self, data: RunData) -> None:
        self._data = data
        self._configs = read_configs(json.loads(data.run.config_sources))
        self._scrubber = scrubber = Scrubber(data, named_devices(self._configs.values()))
        self._libraries = set(data.table["library"])
        self._of_inputs = set(data.table["result_id"][data.table["input"].notna()])
        self._rules: dict[tuple[str, str], Callable[[str], str]] = {
            (table, column): rule
            for columns, rule in ((_OWN_WORDS, str), (_NAMES, scrubber.text), (_VERSIONS, scrubber.version))
            for table in columns
            for column in columns[table]
        }
        name = data.run.name
        self.run_id = scrubber.text(data.run.id.replace(slug(name), slug(scrubber.text(name))))

    def row(self, table: str, row: Row) -> Row:
        published = {column: self._value(table, column, value) for column, value in row.items()}
        return published | self._rewritten(table, row)

    def _value(self, table: str, column: str, value: object) -> object:
        if isinstance(value, int | float):
            return value
        if not isinstance(value, str):
            return None
        if column == "device_id":
            return self._scrubber.device_ids[value]
        if column == "input":
            return self._scrubber.inputs.get(value, "input")
        if column in _MESSAGES:
            return WITHHELD
        rule = self._rules.get((table, column))
        return rule(value) if rule else None

    def _rewritten(self, table: str, row: Row) -> Row:
        """The columns of which only a part goes out."""
        match table:
            case "runs":
                return self._run(row)
            case "devices":
                is_host = row["kind"] == "workstation"
                return {"serial": "host" if is_host else self._scrubber.device_ids[row["device_id"]]}
            case "libraries" if row["library"] in library_names():
                return {"build_flags": self._scrubber.version(row["build_flags"])}
            case "libraries":
                return {"build_flags": f"{fit_flags(row['build_flags'])} (others {WITHHELD})".strip()}
            case "cells":
                return {"key": self._cell_key(row)}
            case "methods":
                known = {field.name for field in dataclasses.fields(Method)}
                settings = {key: it for key, it in json.loads(row["settings"]).items() if key in known}
                return {"settings": json.dumps(settings)}
            # A proof holds the last bytes of an output, and the seed gives the key to them.
            case "processes" if row["result_id"] not in self._of_inputs:
                return {"proofs": row["proofs"]}
        return {}

    def _run(self, row: Row) -> Row:
        presentation = json.loads(row["presentation"])
        parts = {key: presentation[key] for key in ("tables", "claims", "claimed") if key in presentation}
        citations = presentation.get("citations", {}).items()
        text = self._scrubber.text
        return {
            "id": row["id"],
            "state": self._data.run.state,
            "command": self._command(row["command"]),
            "config_sources": json.dumps(published_configs(self._configs, self._libraries, self._scrubber)),
            "presentation": json.dumps(
                {key: self._scrubber.texts_within(part) for key, part in parts.items()}
                | {"citations": {text(study): text(citation) for study, citation in citations}}
            ),
        }

    def _cell_key(self, row: Row) -> str:
        stored = json.loads(row["key"])
        key = {axis: self._value("cells", axis, stored[axis]) for axis in AXES if axis in stored}
        if "input" in key:
            # This is where the file lay in the cell's first run, which need not be this one.
            key["input"] = self._scrubber.inputs.get(stored["input"], f"input-of-cell-{row['id']}")
        if "input_id" in stored:
            key["input_id"] = stored["input_id"]
        return json.dumps(key, sort_keys=True)

    def _command(self, command: str) -> str:
        try:
            words = shlex.split(command)[1:]
        except ValueError:
            words = []
        kept, rest = [], iter(words)
        for position, word in enumerate(rest):
            option, has_value, value = word.partition("=")
            if option in _OPTIONS:
                value = value if has_value else next(rest, "")
                is_path = option == "--config"
                kept += [option, self._scrubber.file_name(value) if is_path else self._scrubber.text(value)]
            elif word in _SWITCHES or (position == 0 and word in _COMMANDS):
                kept.append(word)
            elif word in self._libraries and words[0] == "versus":
                kept.append(self._scrubber.text(word))
        return shlex.join(["cryptobench", *kept])
