"""Taking serials, addresses, user names and paths out of the text that is published."""

import contextlib
import getpass
import platform
import re
import secrets
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from cryptobench.store.run_data import RunData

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


def is_published_id(device_id: str) -> bool:
    return bool(re.fullmatch(r"device-[0-9a-f]{8}", device_id))


class Scrubber:
    def __init__(self, data: RunData, named_devices: Iterable[str]) -> None:
        # A hash of a serial could be found by trying all serials. Random ids also keep bundles apart.
        self.device_ids = {id: f"device-{secrets.token_hex(4)}" for id in data.devices["device_id"]}
        paths = dict.fromkeys(data.table["input"].dropna())
        self.inputs = {path: f"input-{n}" for n, path in enumerate(paths, 1)}

        texts = [data.run.command, data.run.config_sources, *paths, *data.libraries["build_flags"]]
        words = dict.fromkeys(_user_names(texts), "user") | {platform.node(): "workstation"}
        words |= dict.fromkeys(named_devices, "device")
        for serial, device_id in zip(data.devices["serial"], data.devices["device_id"], strict=True):
            words |= dict.fromkeys((serial, device_id), self.device_ids[device_id])
        self._words = {word.lower(): new for word, new in words.items() if word and word != "host"}
        choices = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        self._word = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)

    def version(self, text: str) -> str:
        """As `text`, but four numbers with dots between them are no address."""
        for path in sorted(self.inputs, key=len, reverse=True):
            text = text.replace(path, self.inputs[path])
        text = _PATH.sub(lambda found: PureWindowsPath(found[0]).name, text)
        return self._word.sub(lambda found: self._words.get(found[0].lower(), "user"), text)

    def text(self, text: str) -> str:
        return _ADDRESS.sub("address", self.version(text))

    def file_name(self, path: str) -> str:
        return self.text(PureWindowsPath(path).name)

    def input_name(self, typed: str) -> str:
        """Of the input file that a config names by this path, which may be relative."""
        parts = tuple(part for part in PureWindowsPath(typed).parts if part not in ("..", "~"))
        matches = (
            new for path, new in self.inputs.items() if PureWindowsPath(path).parts[-len(parts) :] == parts
        )
        return next(matches, "input")

    def texts_within(self, value: object) -> object:
        """Of lists and mappings, whose keys are ours."""
        if isinstance(value, dict):
            return {key: self.texts_within(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.texts_within(item) for item in value]
        return self.text(value) if isinstance(value, str) else value


def _user_names(texts: Iterable[str]) -> set[str]:
    """This user's, and those of the workstation that measured, as far as its paths show them."""
    names = {name for text in texts for name in _HOME.findall(text)}
    with contextlib.suppress(KeyError, OSError, RuntimeError):
        names |= {getpass.getuser(), Path.home().name}
    return names
