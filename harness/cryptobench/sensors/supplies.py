"""Which of the kernel's power supplies is the battery."""

from collections.abc import Mapping

FOLDER = "/sys/class/power_supply"
SUPPLY_PATTERNS = tuple(f"{FOLDER}/*/{name}" for name in ("type", "scope", "status", "current_now"))


def choose_supply(files: Mapping[str, str | None]) -> str | None:
    """The battery's folder, from the files that match SUPPLY_PATTERNS. None if nothing in it is readable."""

    def text(folder: str, name: str) -> str:
        return (files.get(f"{folder}/{name}") or "").strip()

    def name(folder: str) -> str:
        return folder.rpartition("/")[2].lower()

    folders = sorted(
        {path.rpartition("/")[0] for path, said in files.items() if path.startswith(FOLDER) and said}
    )
    batteries = [
        folder
        for folder in folders
        # A stylus or a mouse is a `Battery` too, with the scope `Device`.
        if (name(folder) in ("battery", "bms") or text(folder, "type") == "Battery")
        and text(folder, "scope") != "Device"
        # The kernel's test_power driver, on boards and TV boxes, gives constants.
        and name(folder) != "test_battery"
    ]
    return min(
        batteries,
        key=lambda folder: (not text(folder, "current_now"), name(folder) != "battery"),
        default=None,
    )
