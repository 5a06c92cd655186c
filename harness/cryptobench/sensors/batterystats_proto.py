"""`dumpsys batterystats --proto`, from Android 9. Only this form gives a charge with all its digits."""

import base64
import functools
from typing import Any

from cryptobench.sensors import dump
from cryptobench.sensors.batterystats import SHELL_UID, WAKE_LOCK_UNSPLIT, Usage, usage_of
from cryptobench.sensors.unavailable import Unavailable

# The fields that we read, with their numbers in core/proto/android/os/batterystats.proto.
_MESSAGES = {
    "Dump": [("batterystats", 1, "Stats")],
    "Stats": [("uids", 5, "Uid*"), ("system", 6, "System")],
    "System": [("battery", 1, "Battery"), ("power_use_summary", 18, "Summary")],
    "Battery": [("battery_realtime_ms", 5, "int64")],
    "Summary": [("battery_capacity_mah", 1, "double")],
    "Uid": [
        ("uid", 1, "int32"),
        ("cpu", 7, "Cpu"),
        ("power_use_item", 18, "Use"),
        ("wakelocks", 25, "Lock*"),
    ],
    "Cpu": [("user_duration_ms", 1, "int64"), ("system_duration_ms", 2, "int64")],
    "Use": [("computed_power_mah", 1, "double")],
    "Lock": [("partial", 3, "Timer")],
    "Timer": [("duration_ms", 1, "int64")],
}


def parse_proto(text: str, uid: int = SHELL_UID) -> Usage | Unavailable:
    """`text` is the dump in Base64."""
    from google.protobuf.message import DecodeError

    try:
        stats = _dump_class().FromString(base64.b64decode("".join(text.split()), validate=True)).batterystats
    except (ValueError, DecodeError):
        return dump.unrecognised("dumpsys batterystats --proto", text)
    # The system's part comes last, so a dump that has it is whole.
    if not stats.HasField("system"):
        return Unavailable("dumpsys batterystats --proto was cut off")
    own = next((each for each in stats.uids if each.uid == uid), None) or stats.uids.add()
    wake_lock_ms = sum(lock.partial.duration_ms for lock in own.wakelocks)
    return usage_of(
        uid,
        charge_mah=own.power_use_item.computed_power_mah,
        cpu_ms=own.cpu.user_duration_ms + own.cpu.system_duration_ms if own.HasField("cpu") else None,
        on_battery_ms=stats.system.battery.battery_realtime_ms,
        capacity_mah=stats.system.power_use_summary.battery_capacity_mah,
        wake_lock_mah=WAKE_LOCK_UNSPLIT if wake_lock_ms else None,
        wake_lock_ms=wake_lock_ms,
    )


@functools.cache
def _dump_class() -> Any:  # noqa: ANN401 - protobuf makes the class
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="batterystats.proto")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field, number, kind in fields:
            label = "LABEL_REPEATED" if kind.endswith("*") else "LABEL_OPTIONAL"
            typed = {"type": f"TYPE_{kind.upper()}"} if kind.islower() else {"type_name": kind.rstrip("*")}
            message.field.add(name=field, number=number, label=label, **typed)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Dump"))
