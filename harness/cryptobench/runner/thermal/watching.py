"""Heat around one process: wait for the phone to cool, then judge whether it was throttled or slept."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cryptobench.devices.device import Device
from cryptobench.payload.protocol import Event, Sample, Transcript
from cryptobench.runner.thermal import disturbances
from cryptobench.runner.thermal.disturbances import Disturbance, SensorValue, UsualCap
from cryptobench.runner.thermal.gate import Gate
from cryptobench.runner.thermal.thermometer import Thermometer
from cryptobench.sensors.cpu import cpufreq_file, read_cpufreq
from cryptobench.sensors.cpuinfo import parse_khz
from cryptobench.sensors.gather import read_files
from cryptobench.sensors.thermalservice import STATUS_NAMES
from cryptobench.sensors.unavailable import SaveDump, value_or_none
from cryptobench.study.flags import Flag
from cryptobench.study.method import Method

WATCH_NS = 250_000_000
_BOOST_SHARE = 0.8
"""Many phones keep their top rates for boosts, and run with a cap a little under the hardware's."""


@dataclass(frozen=True)
class HeatBefore:
    cpu_c: float | None
    skin_c: float | None
    source: str | None
    """Of `cpu_c`: thermalservice or zones. `battery` where there is only the battery's temperature."""
    flags: tuple[Flag, ...]
    waited_s: float


@dataclass(frozen=True)
class HeatAfter:
    cpu_c: float | None
    """The last reading under load. A die cools by tens of degrees within seconds, so no later one counts."""
    readings: list[SensorValue]
    disturbance: Disturbance | None


class Thermal:
    def __init__(
        self,
        device: Device,
        *,
        save_dump: SaveDump,
        warn: Callable[[str], None],
        sleep: Callable[[float], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._device = device
        self._clock = clock
        self._thermometer = Thermometer(device, save_dump, clock)
        self._gate = Gate(device.info.label, self._thermometer, warn=warn, sleep=sleep, clock=clock)
        self._sensors: dict[str, str] = {}
        """What each watched file measures."""
        self._clock_files: dict[int, tuple[str, ...]] = {}
        self._usual_caps: dict[str, UsualCap] = {}
        self._followed: list[SensorValue] = []
        self._last_start_ns = 0
        self._throttled_watch: Sequence[str] | None = None
        """What was watched, if the last process was throttled."""
        self._throttling_lifts = True

    def before(self, method: Method, cool: bool) -> HeatBefore:
        """Raises DeviceError if the battery stays low or too hot."""
        self._followed = []
        status, hot, started_s = self._thermometer.heat(), False, self._clock()
        if self._device.info.kind != "workstation":
            self._gate.check_battery(method)
            if cool and method.cool_to_c is not None:
                if self._throttled_watch is not None and self._throttling_lifts:
                    self._throttling_lifts = self._gate.outwait(self._still_throttled, method.cool_timeout_s)
                status, hot = self._gate.cool(method.cool_to_c, method.cool_timeout_s)
            else:
                status = self._thermometer.heat()
        held_back = self._device.info.kind != "workstation" and self._gate.is_held_back()
        return HeatBefore(
            cpu_c=value_or_none(status.cpu_c),
            skin_c=value_or_none(status.skin_c),
            source=status.source,
            flags=(Flag.HOT,) * hot + (Flag.THROTTLED,) * held_back,
            waited_s=self._clock() - started_s,
        )

    def watch(self, cpu: int | None) -> tuple[str, ...]:
        """The files for the payload's sampler. An unpinned thread has no one clock to watch."""
        reader = self._thermometer.reader
        heat = dict.fromkeys(reader.zones.cpu, "cpu_c")
        if not heat:
            # A gauge answers over a slow bus, so it is sampled only for want of anything better.
            battery = reader.zones.battery or ((f"{reader.supply}/temp",) if reader.supply else ())
            heat = dict.fromkeys(battery, "battery_c")
        self._sensors |= heat
        if cpu is not None and cpu not in self._clock_files:
            self._clock_files[cpu] = self._probe_clock(cpu)
        return (*heat, *(() if cpu is None else self._clock_files[cpu]))

    def follow(self, event: Event) -> None:
        """For a sustained process: where no CPU zone is readable, ask the phone after each window."""
        if not isinstance(event, Sample) or event.phase != "measure" or self._thermometer.reader.zones.cpu:
            return
        status = self._thermometer.heat()
        for sensor, value in (
            ("cpu_c", value_or_none(status.cpu_c)),
            ("battery_c", value_or_none(status.battery_c)),
        ):
            if value is not None:
                self._followed.append(SensorValue(event.start_ns + event.wall_ns, sensor, value))

    def after(self, transcript: Transcript, watch: Sequence[str]) -> HeatAfter:
        sampled = disturbances.decode(transcript.readings, watch, self._sensors)
        readings = sorted(sampled + disturbances.clocks_of(transcript.samples) + self._followed)
        self._followed = []
        if transcript.samples:
            if transcript.samples[0].start_ns < self._last_start_ns:
                # The phone has restarted, and zones are numbered anew at each boot.
                self._thermometer.probe_again()
            self._last_start_ns = transcript.samples[0].start_ns
        status = self._thermometer.heat()
        cpu_c = next((reading.value for reading in reversed(readings) if reading.sensor == "cpu_c"), None)
        if slept := disturbances.suspended(transcript):
            return HeatAfter(cpu_c, readings, Disturbance(Flag.SUSPENDED, slept))
        throttled = self._throttled(transcript, readings, watch)
        if not throttled and transcript.measured and (level := value_or_none(status.thermal_status)):
            throttled = f"Android reports {STATUS_NAMES[level]} throttling"
        self._throttled_watch = watch if throttled else None
        self._throttling_lifts |= not throttled
        return HeatAfter(cpu_c, readings, Disturbance(Flag.THROTTLED, throttled) if throttled else None)

    def _still_throttled(self) -> bool:
        if value_or_none(self._thermometer.heat().thermal_status):
            return True
        caps = read_files(self._device, [it for it in self._throttled_watch or () if it in self._usual_caps])
        return any(
            disturbances.is_lowered(value_or_none(parse_khz(text)), self._usual_caps[path])
            for path, text in caps.items()
        )

    def _throttled(
        self, transcript: Transcript, readings: Sequence[SensorValue], watch: Sequence[str]
    ) -> str | None:
        if not transcript.measured:
            return None
        capped = None
        for path in self._usual_caps.keys() & set(watch):
            caps_khz = [reading.value for reading in readings if reading.sensor == "max_clock_khz"]
            highest = UsualCap.at(max(caps_khz, default=0))
            if highest.lowest_khz > self._usual_caps[path].lowest_khz:
                self._usual_caps[path] = highest
            capped = disturbances.lowered_cap(readings, transcript.measured, self._usual_caps[path])
        # A PC's turbo comes and goes with the other cores' load.
        if self._device.info.kind == "workstation":
            return capped
        return capped or disturbances.clock_drop(readings, transcript)

    def _probe_clock(self, cpu: int) -> tuple[str, ...]:
        names = ("scaling_cur_freq", "scaling_max_freq", "scaling_min_freq", "cpuinfo_max_freq")
        now, cap, floor, top = (cpufreq_file(cpu, name) for name in names)
        files = read_cpufreq(self._device, cpu, names)
        khz = {path: value for path, text in files.items() if (value := value_or_none(parse_khz(text)))}
        if cap in khz:
            # A cap far under the top is throttling that began before the run, unless somebody chose it:
            # fixed performance mode sets the floor to the cap, and a PC's owner can switch turbo off.
            chosen = khz.get(floor) == khz[cap] or self._device.info.kind == "workstation"
            already = not chosen and khz[cap] < _BOOST_SHARE * khz.get(top, 0)
            self._usual_caps[cap] = (
                UsualCap(khz[top], _BOOST_SHARE * khz[top]) if already else UsualCap.at(khz[cap])
            )
        sensors = {path: name for path, name in ((now, "clock_khz"), (cap, "max_clock_khz")) if path in khz}
        self._sensors |= sensors
        return tuple(sensors)
