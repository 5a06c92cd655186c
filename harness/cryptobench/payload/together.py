"""Runs builds side by side, and sums up their progress in one line."""

import contextvars
import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

from cryptobench.errors import BuildError
from cryptobench.payload.artifact import BuildProgress, Tally
from cryptobench.payload.commands import core_count

Key = TypeVar("Key")
Built = TypeVar("Built")
Build = Callable[[BuildProgress], Built]

_SPARE_THREADS = 4
"""For the builds that wait for a download or for a core."""


def together(builds: Sequence[Build[Built]], progress: BuildProgress) -> list[Built]:
    """What each gave, in order. After a failure or Ctrl-C, the others end at their next line of progress."""
    board = _Board(len(builds), progress)
    pool = ThreadPoolExecutor(core_count() + _SPARE_THREADS)
    try:
        # The context tells the cache which build asks for a folder.
        running = [
            pool.submit(contextvars.copy_context().run, board.run, number, build)
            for number, build in enumerate(builds)
        ]
        faults = [fault for future in running if (fault := future.exception())]
        if faults:
            raise next((it for it in faults if not isinstance(it, CancelledError)), faults[0])
        return [future.result() for future in running]
    finally:
        board.is_stopped = True
        pool.shutdown(cancel_futures=True)


def each_apart(builds: Mapping[Key, Build[Built]], progress: BuildProgress) -> dict[Key, Built | BuildError]:
    """Like `together`, but a build that fails does not stop the others."""

    def attempt(build: Build[Built], say: BuildProgress) -> Built | BuildError:
        try:
            return build(say)
        except BuildError as error:
            return error

    attempts = [functools.partial(attempt, build) for build in builds.values()]
    return dict(zip(builds, together(attempts, progress), strict=True))


class _Board:
    """Passes on the latest line. A build is one step, and each file that it compiles is one more."""

    def __init__(self, builds: int, progress: BuildProgress) -> None:
        self.is_stopped = False
        self._progress = progress
        self._lock = threading.Lock()
        self._tallies: dict[tuple[int, object], Tally] = {}
        self._builds = builds
        self._finished = 0

    def run(self, number: int, build: Build[Built]) -> Built:
        try:
            if self.is_stopped:
                raise CancelledError
            return build(functools.partial(self._say, number))
        except BaseException:
            self.is_stopped = True
            raise
        finally:
            with self._lock:
                self._finished += 1

    def _say(self, number: int, line: str) -> None:
        if self.is_stopped:
            raise CancelledError
        with self._lock:
            if isinstance(line, Tally):
                self._tallies[number, line.counter] = line
            done = self._finished + sum(tally.done for tally in self._tallies.values())
            total = self._builds + sum(tally.total for tally in self._tallies.values())
            self._progress(Tally(line, done, total, self))
