"""Spreading a study over phones that are alike."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from cryptobench.devices.device import DeviceInfo
from cryptobench.study.study import PlannedCell

# Libraries and algorithms are compared at one size. Coarsest first; a finer one only fills idle phones.
_GROUPINGS: tuple[Callable[[PlannedCell], Hashable], ...] = (
    lambda p: (p.study, p.cell.size_bytes),
    lambda p: (p.study, p.cell.size_bytes, p.benchmark),
    lambda p: (p.study, p.cell.size_bytes, p.benchmark, p.cell.operation),
)


def alike(devices: Sequence[DeviceInfo]) -> list[list[DeviceInfo]]:
    """The devices in sets of one model and build."""
    sets: dict[tuple[str, str], list[DeviceInfo]] = defaultdict(list)
    for info in devices:
        sets[info.model, info.fingerprint].append(info)
    return list(sets.values())


def shard(cells: Sequence[PlannedCell], devices: Sequence[DeviceInfo]) -> dict[str, list[PlannedCell]]:
    """Each device's cells, by device id. Every set of like devices covers the whole study once.

    The split depends only on the cells and the ids, so a cell stays on its phone from night to night.
    """
    shares: dict[str, list[PlannedCell]] = {}
    for phones in alike(devices):
        ids = sorted(info.device_id for info in phones)
        group_of = next((key for key in _GROUPINGS if len(set(map(key, cells))) >= len(ids)), _GROUPINGS[-1])
        weights: dict[Hashable, float] = defaultdict(float)
        for planned in cells:
            weights[group_of(planned)] += 1 + (planned.cell.size_bytes or 0) / 10e6
        loads = dict.fromkeys(ids, 0.0)
        owner = {}
        for group in sorted(weights, key=weights.__getitem__, reverse=True):
            owner[group] = min(ids, key=loads.__getitem__)
            loads[owner[group]] += weights[group]
        shares |= {id: [planned for planned in cells if owner[group_of(planned)] == id] for id in ids}
    return shares
