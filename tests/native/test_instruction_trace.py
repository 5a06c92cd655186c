"""`accel` against the instructions that really ran. qemu logs each block of code when it first reaches it."""

import re
from dataclasses import replace

import pytest

from cryptobench.study.libraries import library_names
from tests import needs
from tests.conformance.cells import aes, cell
from tests.native.jobs import VERIFIER, executable, job, no_witness, run

ARM64, ARMV7 = "arm64-v8a", "armeabi-v7a"
EMULATORS = {ARM64: "qemu-aarch64", ARMV7: "qemu-arm"}
INSTRUCTIONS = {
    "aes": re.compile(r"\baes[ed]\b"),
    # The 8-bit polynomial multiply is plain NEON, which portable GHASH code may use.
    "pmull": re.compile(r"\bpmull2? +v\d+\.1q|\bvmull\.p64\b"),
    "sha256": re.compile(r"\bsha256h\b"),
    # By encoding, since not every qemu can name these: SHA512H, and SHA-3's RAX1.
    "sha512": re.compile(r"^0x\w+: +ce[67][0-9a-f]8[0-3][0-9a-f]{2} ", re.MULTILINE),
    "sha3": re.compile(r"^0x\w+: +ce[67][0-9a-f]8[c-f][0-9a-f]{2} ", re.MULTILINE),
}
GCM = aes("GCM", "decrypt", 1351, aad_bytes=13)
# Crypto++ has no code for the crypto instructions of 32-bit ARM.
# libsodium has none for SHA, and no AES-GCM without them. It has a test of its own.
SWITCHABLE = [library for library in library_names("native") if library != "libsodium"]
ACCELERATED = [(lib, abi) for abi in EMULATORS for lib in SWITCHABLE if (lib, abi) != ("cryptopp", ARMV7)]
# These choose AES and PMULL together.
WITHOUT_NO_AES = {"mbedtls", "wolfcrypt"}


@pytest.fixture
def trace(tmp_path):
    def traced(library, abi, each, accel):
        """The verdict, and which kinds of instruction ran."""
        needs.tool(EMULATORS[abi])
        each, log = replace(each, library=library, accel=accel), tmp_path / "trace"
        command = [EMULATORS[abi], "-cpu", "max", "-d", "in_asm", "-D", str(log), executable(library, abi)]
        verdict = VERIFIER.verify(each, run(command, job(each)), no_witness)
        text = log.read_text(encoding="utf-8")
        assert re.search(r"\bldr\b", text), "this qemu does not disassemble, so its log shows nothing"
        return verdict.status, {kind for kind, pattern in INSTRUCTIONS.items() if pattern.search(text)}

    return traced


@pytest.mark.parametrize(("library", "abi"), ACCELERATED)
def test_gcm_reaches_aes_and_pmull_only_when_on(trace, library, abi):
    status, reached = trace(library, abi, GCM, "on")
    assert status == "ok"
    assert reached >= {"aes", "pmull"}
    assert trace(library, abi, GCM, "off") == ("ok", set())


@pytest.mark.parametrize(("library", "abi"), ACCELERATED)
def test_no_aes_keeps_pmull_or_is_refused(trace, library, abi):
    status, reached = trace(library, abi, GCM, "no-aes")
    if library in WITHOUT_NO_AES:
        assert status == "unsupported"
    else:
        assert (status, reached & {"aes", "pmull"}) == ("ok", {"pmull"})


@pytest.mark.parametrize(("library", "abi"), ACCELERATED)
def test_no_aes_switches_a_plain_mode(trace, library, abi):
    cbc = aes("CBC", "decrypt", 1351, "PKCS5Padding")
    assert "aes" in trace(library, abi, cbc, "on")[1]
    status, reached = trace(library, abi, cbc, "no-aes")
    assert (status, "aes" in reached) == ("ok", False)


@pytest.mark.parametrize("abi", EMULATORS)
def test_wolfcrypt_gcm_siv_keeps_pmull_without_aes(trace, abi):
    status, reached = trace("wolfcrypt", abi, replace(GCM, mode="GCM-SIV"), "no-aes")
    assert (status, reached & {"aes", "pmull"}) == ("ok", {"pmull"})


@pytest.mark.parametrize(
    ("library", "abi", "algorithm", "kind"),
    [
        *((library, abi, "SHA-256", "sha256") for library, abi in ACCELERATED),
        *((library, ARM64, "SHA-512", "sha512") for library in SWITCHABLE if library != "cryptopp"),
        ("wolfcrypt", ARM64, "SHA3-256", "sha3"),
    ],
)
def test_hashes_reach_sha_instructions_only_when_on(trace, library, abi, algorithm, kind):
    each = cell(algorithm, "hash", 1351)
    status, reached = trace(library, abi, each, "on")
    assert (status, kind in reached) == ("ok", True)
    assert trace(library, abi, each, "off") == ("ok", set())


def test_cryptopp_on_armv7_has_nothing_to_switch_off(trace):
    assert trace("cryptopp", ARMV7, GCM, "on") == ("ok", set())
    assert trace("cryptopp", ARMV7, GCM, "off")[0] == "unsupported"


def test_libsodium_reaches_aes_only_when_on(trace):
    gcm, aegis = replace(GCM, key_bits=256), cell("AEGIS-256", "decrypt", 1351, key_bits=256, aad_bytes=13)
    assert trace("libsodium", ARM64, gcm, "on") == ("ok", {"aes", "pmull"})
    assert trace("libsodium", ARM64, gcm, "off") == ("unsupported", set())
    assert trace("libsodium", ARM64, aegis, "on") == ("ok", {"aes"})
    assert trace("libsodium", ARM64, aegis, "off") == ("ok", set())
    assert trace("libsodium", ARMV7, aegis, "on") == ("ok", set())
    assert trace("libsodium", ARMV7, aegis, "off")[0] == "unsupported"
