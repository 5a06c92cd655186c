"""Java as an app meets it: which provider serves a cell, on the JVM and on the test phone's ART."""

import pytest

from tests.conformance.cells import OAEP, aes, cell
from tests.conformance.targets import ART, JVM, Target

CONSCRYPT = {JVM: "Conscrypt", ART: "AndroidOpenSSL"}
GCM = aes("GCM", "decrypt", 300, aad_bytes=13)
PADDED_CTS = aes("CTS", "file_roundtrip", 300, "ISO10126Padding")
OPENSSL_PBE = cell("PBEWithMD5AndAES_128", "file_roundtrip", 300, iterations=1000)
FLAGS = {PADDED_CTS: ("runs-as-cbc",), OPENSSL_PBE: ("iterations-ignored",)}
# Each with its provider, where None stands for the runtime's Conscrypt.
ANYWHERE = [
    ("platform", aes("CBC", "file_roundtrip", 300, "PKCS5Padding"), None),
    ("platform", aes("CFB", "file_roundtrip", 300, "PKCS5Padding"), "BC"),
    ("platform", PADDED_CTS, "BC"),
    ("platform", OPENSSL_PBE, "BC"),
]
ON_ART = [
    ("platform", GCM, None),
    ("platform", cell("ChaCha20-Poly1305", "key_setup", key_bits=256), None),
    ("platform", cell("RSA", "decrypt", 128, key_bits=2048, padding=OAEP[1]), None),
    ("platform", cell("ECDH", "agree", key_bits=256), None),
    ("platform", cell("ECDSA", "verify", 100, key_bits=256), None),
    ("conscrypt", cell("RC4", "encrypt", 300, key_bits=128), None),
    ("conscrypt", cell("HMAC", "hash", 300, key_bits=256), None),
    ("conscrypt", cell("ECDH", "keygen", key_bits=256), None),
    ("bouncycastle", GCM, "BC"),
    ("bouncycastle", cell("Serpent", "decrypt", 256, key_bits=256, mode="CBC", padding="PKCS5Padding"), "BC"),
    ("bouncycastle", cell("ML-KEM-768", "encapsulate"), "BC"),
    ("bouncycastle", cell("Ed25519", "sign", 100), "BC"),
]
CASES = [
    pytest.param(
        Target(library, platform), each, provider, id=f"{library}-{platform.name}-{each.transformation}"
    )
    for platform, listed in ((JVM, ANYWHERE), (ART, ANYWHERE + ON_ART))
    for library, each, provider in listed
]


@pytest.mark.parametrize(("payload", "each", "provider"), CASES, indirect=["payload"])
def test_provider(payload, each, provider):
    transcript = payload.run(payload.job(each))
    verdict = payload.verdict(each, transcript)
    assert (verdict.status, verdict.flags) == ("ok", FLAGS.get(each, ())), verdict.reason
    assert transcript.ready.provider == (provider or CONSCRYPT[payload.target.platform])


@pytest.mark.parametrize("payload", [Target("platform", ART)], ids=str, indirect=True)
def test_jni_copy(payload):
    assert len(payload.measure(cell("JNI", "jni_copy", 1351)).proofs) == 4
