"""Taking the drift out of the turns of one set. docs/reference/method.md describes the method."""

from collections.abc import Sequence

import numpy as np

from cryptobench.analysis.summary import SAMPLE_NS
from cryptobench.payload.protocol import Sample


def paired_times(turns: Sequence[Sequence[Sample]]) -> list[float]:
    """Each process's time per operation without the drift that the set met."""
    wall_ns = np.array([[turn.wall_ns for turn in own] for own in turns], float)
    logs = np.log(wall_ns / [[turn.ops for turn in own] for own in turns])
    # The order runs forth and back, so two turns together are centred on the same moment for everybody.
    passes = logs.reshape(len(turns), -1, 2).mean(axis=2)
    drift = np.median(passes - np.median(passes, axis=1, keepdims=True), axis=0)
    # The median of short passes would leave out costs that recur, such as garbage collections.
    samples = int(np.clip(np.median(wall_ns) * wall_ns.shape[1] // SAMPLE_NS, 1, len(drift)))
    joined = [part.mean(axis=1) for part in np.array_split(np.exp(passes - drift), samples, axis=1)]
    times: list[float] = np.exp(np.median(np.log(joined), axis=0)).tolist()
    return times
