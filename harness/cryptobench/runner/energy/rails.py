"""Energy by the power rails that feed the CPU clusters, less what they draw at rest."""

from collections.abc import Mapping, Sequence

from cryptobench.devices.device import Device
from cryptobench.runner.energy.window import EnergyReader, EnergyUse, EnergyWindow, Span
from cryptobench.sensors.gather import read_files
from cryptobench.sensors.gauge import LEAST_RISE
from cryptobench.sensors.rails import PATTERN, Rail, cpu_rails, parse_rails
from cryptobench.sensors.unavailable import SaveDump, Unavailable, value_or_none

# A monitor adds to its counts in steps, so the first reading of a span can still belong to the one before.
_SHARE = 0.9
_MOST_W = 100.0


class Rails(EnergyReader):
    name = "rails"

    def __init__(self, device: Device, save_dump: SaveDump) -> None:
        self._device = device
        self._save_dump = save_dump
        self._names: dict[str, list[str]] = {}
        """The CPU rails in each monitor's file."""
        self._absent: Unavailable | None = None

    def check(self) -> Unavailable | None:
        if not self.watch and not self._absent:
            self._absent = self._probe()
        return self._absent

    def account(self, window: EnergyWindow) -> EnergyUse | Unavailable:
        added_w = resting_w = 0.0
        for path, names in self._names.items():
            counts = [
                (it.at_ns, value_or_none(parse_rails(it.text or "")) or {}) for it in window.readings(path)
            ]
            for name in names:
                loaded_w, idle_w = _watts(counts, name, window.load), _watts(counts, name, window.idle)
                if isinstance(loaded_w, Unavailable):
                    return loaded_w
                if isinstance(idle_w, Unavailable):
                    return idle_w
                added_w += loaded_w - idle_w
                resting_w += idle_w
        if added_w <= LEAST_RISE * resting_w:
            return Unavailable("the CPU rails drew no more under load than at rest")
        return EnergyUse(energy_j=added_w * window.seconds)

    def _probe(self) -> Unavailable | None:
        files = read_files(self._device, [PATTERN])
        for path, text in files.items():
            if text and (names := list(cpu_rails(value_or_none(parse_rails(text)) or {}))):
                self._names[path] = names
                self._save_dump(path, text)
        self.watch = tuple(self._names)
        if self.watch:
            return None
        if not files:
            return Unavailable("the device shows no power rails")
        return Unavailable("no rail is the CPU's" if any(files.values()) else "the power rails need root")


def _watts(counts: Sequence[tuple[int, Mapping[str, Rail]]], name: str, span: Span) -> float | Unavailable:
    inside = [rails[name] for at_ns, rails in counts if name in rails and span.last(_SHARE).holds(at_ns)]
    if len(inside) < 2 or inside[-1].at_ms <= inside[0].at_ms:
        return Unavailable(f"rail {name} was not updated within the window")
    # The monitor's own times say what each count covers, however late the sampler read it.
    power_w = (inside[-1].energy_uws - inside[0].energy_uws) / (inside[-1].at_ms - inside[0].at_ms) / 1000
    return power_w if 0 <= power_w <= _MOST_W else Unavailable(f"the count of rail {name} jumped")
