"""What has changed in a cell's software, as the likely cause of a step."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class Software(NamedTuple):
    """Each field is a column of `Store.history`. None is not known, and so has not changed."""

    model: str | None
    fingerprint: str | None
    art_module: str | None
    conscrypt_module: str | None
    runtime: str | None
    version: str | None
    source_commit: str | None
    build_flags: str | None
    payload_sha256: str | None
    tool_version: str | None


_CHANGES = {
    "model": "another machine",
    "fingerprint": "a system update",
    "art_module": "an update of the ART module",
    "conscrypt_module": "an update of the Conscrypt module",
    "runtime": "another runtime",
    "source_commit": "another commit",
    "version": "a library update",
}
_COMMIT_DIGITS = 10


def cause_of(earlier: Sequence[Software], now: Software) -> str | None:
    """What differs from any of the earlier nights."""
    changed = {
        name: (old, new)
        for then in earlier
        for name, old, new in zip(Software._fields, then, now, strict=True)
        if old and new and old != new
    }
    if commits := changed.get("source_commit"):
        changed["source_commit"] = (_short(commits[0]), _short(commits[1]))
        changed.pop("version", None)  # It is a hash of the same source.
    causes = [f"{text} ({' to '.join(changed[name])})" for name, text in _CHANGES.items() if name in changed]
    if "build_flags" in changed and (flags := _flag_change(*changed["build_flags"])):
        causes.append(f"other build flags ({flags})")
    # Each of the others brings a new payload, which then goes without saying.
    if "payload_sha256" in changed and not changed.keys() & {"version", "source_commit", "build_flags"}:
        tool = changed.get("tool_version")
        causes.append(f"another cryptobench ({' to '.join(tool)})" if tool else "a new build of the payload")
    return " and ".join(causes) or None


def _short(commit: str) -> str:
    digits, dash, state = commit.partition("-")
    return digits[:_COMMIT_DIGITS] + dash + state


def _flag_change(old: str, new: str) -> str:
    before, after = Counter(old.split()), Counter(new.split())
    gone, added = " ".join(before - after), " ".join(after - before)
    if gone and added:
        return f"{gone} to {added}"
    return f"with {added}" if added else f"without {gone}" if gone else "in another order"
