"""A cell never carries a wrong `accel` label, and a CPU without AES runs none."""

import re
from dataclasses import replace

import pytest

from cryptobench.devices.host import Workstation
from cryptobench.payload.protocol import Unsupported
from cryptobench.payload.session import run_job
from tests.conformance.cells import aes, cell
from tests.conformance.payloads import DEADLINE_S, ONCE
from tests.conformance.supported import is_supported
from tests.conformance.targets import ARM64, CORTEX_A53, JVM, NATIVE_TARGETS, X86_64, Target, on

GCM = aes("GCM", "decrypt", 1351, aad_bytes=13)
AEGIS = cell("AEGIS-256", "decrypt", 1351, key_bits=256, aad_bytes=13)
CRYPTO_INSTRUCTION = re.compile(r"\b(aes[ed]|sha(1|256|512)h|pmull2? +v\d+\.1q)\b")


def aes_cell(payload):
    """libsodium's AES-GCM has no code without the instructions."""
    return AEGIS if payload.target.library == "libsodium" else GCM


@pytest.mark.parametrize("accel", ["off", "no-aes"])
@on([target for target in NATIVE_TARGETS if target.platform.has_aes])
def test_switched_off_is_verified_or_refused(payload, accel):
    switched = replace(aes_cell(payload), accel=accel)
    verdict = payload.verdict(switched, payload.run(payload.job(switched)))
    must_switch = accel == "off" and payload.target.platform in (X86_64, ARM64)
    assert verdict.status in (["ok"] if must_switch else ["ok", "unsupported"]), verdict.reason


@pytest.mark.parametrize("accel", ["off", "no-aes"])
@on([Target("sunjce", JVM), *(target for target in NATIVE_TARGETS if not target.platform.has_aes)])
def test_nothing_to_switch_off_is_unsupported(payload, accel):
    assert isinstance(payload.run(payload.job(replace(aes_cell(payload), accel=accel))).end, Unsupported)


@on([target for target in NATIVE_TARGETS if target.platform == CORTEX_A53])
def test_hidden_extensions_are_not_used(payload, tmp_path):
    """qemu would execute them all the same, so a trace stands in for the SIGILL of a real CPU."""
    qemu, *options, loader, executable = payload.local_command

    def instructions(each, *program):
        log = tmp_path / "trace"
        channel = Workstation().start([qemu, *options, "-d", "in_asm", "-D", str(log), *program], {})
        assert payload.verdict(each, run_job(channel, payload.job(each, ONCE), DEADLINE_S)).status == "ok"
        return {match[0] for match in CRYPTO_INSTRUCTION.findall(log.read_text(encoding="utf-8"))}

    assert "aese" in instructions(aes_cell(payload), executable)
    for each in (
        aes_cell(payload),
        aes("CBC", "decrypt", 1351, "PKCS5Padding"),
        cell("SHA-256", "hash", 1351),
    ):
        if is_supported(payload.target, each):
            assert not instructions(each, loader, executable)
