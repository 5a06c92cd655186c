"""Payloads that have finished one cell and stay, warm, for the next on the same code path."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

from cryptobench.devices.device import Channel
from cryptobench.payload.job import Job
from cryptobench.payload.protocol import Transcript


@dataclass(frozen=True, kw_only=True)
class Sharing:
    """On what terms a cell shares its process."""

    path: Hashable
    size_bytes: int
    when_warm: Job
    """The fields that change if the process is warm."""


class WarmProcesses:
    def __init__(self) -> None:
        self._idle: dict[Hashable, Channel] = {}
        self._warmed_at_bytes: dict[Hashable, int] = {}

    def take(self, sharing: Sharing) -> Channel | None:
        """A warm-up on long messages leaves cold the code that runs once per message."""
        is_fit = sharing.path in self._idle and self._warmed_at_bytes[sharing.path] <= sharing.size_bytes
        return self._idle.pop(sharing.path) if is_fit else None

    def give_back(self, sharing: Sharing, channel: Channel, transcript: Transcript) -> None:
        if not (transcript.was_warm or (transcript.warm and transcript.warm.jit_done)):
            channel.close()
            return
        if other := self._idle.get(sharing.path):
            other.close()
        self._idle[sharing.path] = channel
        if not transcript.was_warm:
            self._warmed_at_bytes[sharing.path] = sharing.size_bytes

    def keep_only(self, paths: Collection[Hashable] = ()) -> None:
        for path in [path for path in self._idle if path not in paths]:
            self._idle.pop(path).close()
