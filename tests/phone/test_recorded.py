"""Each file in `recorded` is from `doctor --save`. Replayed, its phone must be read as the file says."""

import re
from pathlib import Path

import pytest

from cryptobench.sensors.cpu import parse_cpu
from tests.phone.recording import Recording

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.txt"))
_IN_FULL = ("system", "modules", "battery", "battery cells", "temperature", "skin", "energy")
"""The findings that the dumps decide. Space, cores and speeds are the test phone's own."""


def readings(findings):
    found = re.findall(r"^  (ok|note|problem) +([^:]+): (.*)$", findings, re.MULTILINE)
    rails = [text for level, topic, text in found if topic == "energy from rails" and "readable" in text]
    jit = [level for level, topic, _ in found if topic == "JIT"]
    # The trial has a benchmark called `energy` too.
    return rails + jit + [it for it in found if it[1] in _IN_FULL and "cells verified" not in it[2]]


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_recorded_phone_reads_as_its_file_says(phones, path):
    lab, recording = phones(profile=str(path), payloads=["java", "boringssl"], runtime="art"), Recording(path)
    lab.cryptobench("doctor", "--save", "again.txt")
    again = Recording(lab.cwd / "again.txt")
    assert readings(again.findings) == readings(recording.findings) != []
    # What doctor writes today is still enough to replay.
    assert again.denied() == recording.denied()

    cpu = parse_cpu(recording.files("cpufreq") | {"/proc/cpuinfo": recording.dumps.get("cpuinfo")})
    assert f"CPU: {cpu.description}\n" in recording.findings
