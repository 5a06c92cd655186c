"""Files on a phone: only what differs is sent, and a file has its name only once it is whole."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cryptobench import __version__
from cryptobench.devices.link import ROOT, Link, join, quote
from cryptobench.errors import DeviceError, DeviceFullError

PAYLOAD_DIR = f"{ROOT}/payload-{__version__}"
WORK_DIR = f"{ROOT}/work"

_DIGESTS = {64: "sha256", 40: "sha1", 32: "md5"}
_FILES_A_CALL = 12
_SLOWEST_DIGEST_BYTES_PER_S = 1_000_000

_PREPARE = f"""
for old in {ROOT}/payload-* {PAYLOAD_DIR}/*.part; do
  [ -e "$old" -a "$old" != {PAYLOAD_DIR} ] && rm -rf "$old"
done
[ -d {PAYLOAD_DIR} -a -d {WORK_DIR} ] || mkdir -p {PAYLOAD_DIR} {WORK_DIR} || exit
"""
# Android 5 has only `md5`, and Android 6 has no `sha256sum`.
_DIGEST = """
for tool in sha256sum sha1sum md5sum md5 ""; do command -v "$tool" >/dev/null && break; done
for file in "$@"; do
  if [ ! -f "$file" -o ! -x "$file" ]; then echo "absent $file"
  elif [ -z "$tool" ]; then echo "unknown $file"
  else $tool "$file"; fi
done; true
"""


def payload_path(file: Path) -> str:
    """The shared libraries in a folder NAME.libs stay together, since they find each other by name."""
    parts = file.parts[-2:] if file.parent.suffix == ".libs" else [file.name]
    return "/".join([PAYLOAD_DIR, *(re.sub(r"[^A-Za-z0-9._+-]", "_", part) for part in parts)])


def input_path(file: Path) -> str:
    return f"{WORK_DIR}/input-{_digest(file, 'sha256')[:16]}"


def place(link: Link, files: Mapping[str, Path]) -> None:
    """Make each path on the phone hold its file. One round trip if all are there already."""
    paths = list(files)
    for first in range(0, len(paths) or 1, _FILES_A_CALL):
        batch = {path: files[path] for path in paths[first : first + _FILES_A_CALL]}
        for path in _differing(link, batch, _PREPARE):
            _send(link, files[path], path)


def _send(link: Link, file: Path, path: str) -> None:
    part = f"{path}.part"
    refusal = link.push(file, part)
    if refusal is None and _differing(link, {part: file}):
        refusal = "what arrived differs from what was sent"
    if refusal is None:
        # Android 14 refuses to load a dex file that can be written.
        script = f"chmod 555 {quote(part)} && rm -rf {quote(path)} && mv {join([part, path])}"
        renamed = link.script(script, f"placing {file.name}")
        refusal = renamed.output if renamed.exit_code else None
    if refusal is not None:
        link.script(f"rm -f {quote(part)}", "removing a partial file")
        raise _refused(link, f"{file.name} ({file.stat().st_size / 1e6:.1f} MB)", refusal)


def _differing(link: Link, files: Mapping[str, Path], first: str = "") -> Sequence[str]:
    timeout_s = 30 + sum(file.stat().st_size for file in files.values()) / _SLOWEST_DIGEST_BYTES_PER_S
    result = link.script(f"{first}set -- {join(list(files))}{_DIGEST}", "checking its files", timeout_s)
    if result.exit_code:
        raise _refused(link, "the payload's folders", result.output)
    found = {path: digest for digest, path in re.findall(r"^(\w+) +(/\S+)$", result.output, re.MULTILINE)}

    def matches(path: str, digest: str) -> bool:
        if digest == "unknown":
            _, content = link.script_bytes(f"cat {quote(path)}", "reading a file back", timeout_s * 10)
            digest = hashlib.sha256(content).hexdigest()
        return len(digest) in _DIGESTS and digest == _digest(files[path], _DIGESTS[len(digest)])

    return [path for path in files if not matches(path, found.get(path, "absent"))]


def _digest(file: Path, algorithm: str) -> str:
    with file.open("rb") as source:
        return hashlib.file_digest(source, lambda: hashlib.new(algorithm, usedforsecurity=False)).hexdigest()


def _refused(link: Link, what: str, reason: str) -> DeviceError:
    if re.search(r"No space left|quota exceeded", reason, re.IGNORECASE):
        return DeviceFullError(f"{link.label}: no room for {what} in {ROOT}. Free some storage on the phone.")
    return DeviceError(
        f"{link.label}: cannot write {what} in {ROOT}: {' '.join(reason.split())}. "
        "Check the cable; if a root shell made that folder, remove it."
    )
