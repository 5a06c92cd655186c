"""A hub's port, as `uhubctl` switches it: `python hub.py PHONE_FOLDER on|off`. Off cuts data and power."""

import sys
from pathlib import Path


def switch(root, on):
    state = root / "data/phone"
    with (root / "hub.log").open("a", encoding="utf-8") as log:
        log.write("on\n" if on else "off\n")
    # uhubctl exits with 0 when it fails.
    if (state / f"hub-ignores-{'on' if on else 'off'}").exists():
        return
    level = int((root / "sys/class/power_supply/battery/capacity").read_text(encoding="utf-8"))
    if not on and level >= 90 and not (state / "no-auto-reset").exists():
        (state / "battery-history").write_text("erased\n", encoding="utf-8")
    marker = root / "data/phone/port-off"
    marker.unlink(missing_ok=True) if on else marker.touch()
    values = {"usb/online": int(on), "battery/status": "Charging" if on else "Discharging"}
    for name, value in values.items():
        draft = root / "sys/class/power_supply/.draft"
        draft.write_text(f"{value}\n", encoding="utf-8")
        draft.chmod(0o644)
        draft.replace(draft.parent / name)
    if (root / "data/phone/plug-wakes-screen").exists():
        (root / "data/phone/screen").write_text("Awake\n", encoding="utf-8")


if __name__ == "__main__":
    switch(Path(sys.argv[1]), sys.argv[2] == "on")
