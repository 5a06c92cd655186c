"""`dumpsys powerstats`, from Android 12. It names the phone's energy meters, and gives no readings."""

import re

POWERSTATS = "dumpsys powerstats"
_CPU_CONSUMER = re.compile(r"^ *EnergyConsumerId: \d+, Ordinal: \d+, Type: 2,", re.MULTILINE)
"""2 is EnergyConsumerType.CPU_CLUSTER."""


def measures_cpu_energy(text: str) -> bool:
    """Where it does, batterystats shares that energy out among the uids, in place of its model."""
    return _CPU_CONSUMER.search(text) is not None
