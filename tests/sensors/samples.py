"""Small dumps of our own, in the forms that phones print."""


def battery(*, usb=True, status=2, level=80, voltage=3850, temperature=301, first="", extra=""):
    return (
        f"Current Battery Service state:\n{first}"
        f"  AC powered: false\n  USB powered: {str(usb).lower()}\n  Wireless powered: false\n{extra}"
        f"  status: {status}\n  health: 2\n  present: true\n  level: {level}\n  scale: 100\n"
        f"  voltage: {voltage}\n  temperature: {temperature}\n  technology: Li-ion\n"
    )


ON_BATTERY = battery(usb=False, status=3)
FROZEN = battery(usb=False, first="  (UPDATES STOPPED -- use 'reset' to restart)\n")


def thermalservice(*sensors, status=0, ready=True, override=False, cached=()):
    """A sensor is (name, type, value)."""

    def listed(rows):
        return "".join(f"\tTemperature{{mValue={v}, mType={t}, mName={n}, mStatus=0}}\n" for n, t, v in rows)

    text = (
        f"IsStatusOverride: {str(override).lower()}\nThermal Status: {status}\n"
        f"Cached temperatures:\n{listed(cached)}HAL Ready: {str(ready).lower()}\n"
    )
    current = f"Current temperatures from HAL:\n{listed(sensors)}Current cooling devices from HAL:\n"
    return text + current if ready else text


def checkin(*, mah="2.10", cpu="19000,1000,0", version=36, on_battery_ms=22000, capacity=4000, before=""):
    rows = [
        f"9,0,i,vers,{version},214,A,A",
        f"9,0,l,bt,0,{on_battery_ms},{on_battery_ms},30000,30000,1700000000000,0,0",
        f"9,0,l,pws,{capacity},3.20,0,0",
        *before.split(),
        *([f"9,2000,l,pwi,uid,{mah}"] if mah else []),
        *([f"9,2000,l,cpu,{cpu}"] if cpu else []),
    ]
    return "".join(f"{row}\n" for row in rows)


def stats_text(entry="    Uid 2000: 2.10 ( cpu=2.10 )\n", *, since="charge", cpu="u=19s 0ms s=1s 0ms "):
    return (
        f"Statistics since last {since}:\n"
        "  Time on battery: 1m 2s 5ms (99,0%) realtime, 1m 2s 5ms (99,0%) uptime\n"
        "  Time on battery screen off: 7ms (0,0%) realtime\n"
        "  Estimated power use (mAh):\n    Capacity: 4000, Computed drain: 3.20, actual drain: 0\n"
        f"    Uid 20001: 9.99\n{entry}\n"
        "  1000:\n    Total cpu time: u=7h 0m 0s 0ms s=0ms \n"
        f"  2000:\n    Total cpu time: {cpu}\n"
    )


def rails(at_ms, **energy_uws):
    rows = (f"CH{at}(T={at_ms})[{name}], {uws}\n" for at, (name, uws) in enumerate(energy_uws.items()))
    return f"t={at_ms}\n" + "".join(rows)


def cpuinfo(*parts, features="fp asimd aes pmull"):
    blocks = (
        f"processor\t: {at}\nFeatures\t: {features}\nCPU implementer\t: 0x41\nCPU part\t: {part}\n\n"
        for at, part in enumerate(parts)
    )
    return "Processor\t: AArch64 Processor rev 1 (aarch64)\n" + "".join(blocks) + "Hardware\t: Chip 9\n"


def supply_files(uevent):
    """A supply's `uevent` holds all its other files, as KEY=value."""
    pairs = (line.strip().removeprefix("POWER_SUPPLY_").partition("=") for line in uevent.splitlines())
    return {name.lower(): value for name, equals, value in pairs if equals}
