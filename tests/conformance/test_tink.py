"""Tink: its own nonces, what it lacks, long messages, and ART."""

from dataclasses import replace

from cryptobench.payload.protocol import WHOLE_MESSAGE_BYTES
from cryptobench.study.flags import Flag
from tests.conformance.cells import aes, cell
from tests.conformance.payloads import ONCE, Bench, Payload
from tests.conformance.targets import ART, JVM, Target, on

TINK = Target("tink", JVM)
GCM = aes("GCM", "encrypt", 300, aad_bytes=13)


@on([TINK])
def test_the_nonces_that_tink_draws_are_checked(payload):
    transcript = payload.measure(GCM)
    nonces = [proof for proof in transcript.proofs if proof.part == "nonce"]
    others = [proof for proof in transcript.proofs if proof.part != "nonce"]
    for spoiled, reason in (
        ([replace(proof, tail=nonces[0].tail) for proof in nonces], "used a nonce twice"),
        ([replace(proof, tail=proof.tail[::-1]) for proof in nonces], "where pycryptodome gives"),
    ):
        verdict = payload.verdict(GCM, replace(transcript, proofs=[*others, *spoiled]))
        assert verdict.status == "failed" and reason in verdict.reason


@on([TINK])
def test_what_it_lacks_is_unsupported(payload):
    for each, reason in (
        (replace(GCM, key_bits=192), "tink refuses it"),
        (replace(GCM, mode="CTR"), "no AES in CTR"),
        (replace(GCM, operation="file_roundtrip"), "ask for stream_encrypt"),
        (replace(GCM, operation="stream_encrypt", mode="GCM-SIV", chunk_bytes=256), "only AES-GCM"),
        (replace(GCM, size_bytes=4 << 30), "does not fit the Java heap"),
        (cell("SHA-256", "hash", 64), "no SHA-256"),
    ):
        verdict = payload.verdict(each, payload.run(payload.job(each)))
        assert verdict.status == "unsupported" and reason in verdict.reason


@on([TINK])
def test_decrypting_a_stream_leaves_no_pile_of_direct_buffers(payload):
    stream = replace(GCM, operation="stream_decrypt", size_bytes=128 << 20, chunk_bytes=64 << 10)
    assert payload.measure(stream, ONCE).end.peak_rss_bytes < stream.size_bytes


@on([TINK])
def test_the_largest_segment_fits_the_limit_on_direct_buffers(payload):
    stream = replace(GCM, operation="stream_decrypt", size_bytes=40 << 20, chunk_bytes=16 << 20)
    assert payload.verdict(stream, payload.measure(stream, ONCE)).status == "ok"


@on([TINK])
def test_a_long_message_is_held_by_an_aead_and_streamed_by_a_mac(payload):
    size_bytes = WHOLE_MESSAGE_BYTES + 5
    held = replace(GCM, size_bytes=size_bytes)
    assert Flag.HOLDS_MESSAGE in payload.verdict(held, payload.measure(held, ONCE)).flags
    payload.measure(cell("HMAC", "hash", size_bytes, key_bits=256), ONCE)


def test_on_art_from_android_6(phones):
    phone = phones(payloads=["java"], runtime="art")[0]
    phone.set_properties({"ro.build.version.sdk": "23"})
    payload = Payload(Target("tink", ART), Bench(phone.device()))
    for each in (
        GCM,
        cell("XChaCha20-Poly1305", "decrypt", 300, key_bits=256),
        replace(GCM, operation="stream_decrypt", chunk_bytes=256),
        cell("ECDSA", "sign", 100, key_bits=256),
        cell("ECDH", "handshake", key_bits=256),
    ):
        assert payload.measure(each, ONCE).ready.provider == "Tink"

    phone.set_properties({"ro.build.version.sdk": "22"})
    assert "needs Android 6" in payload.run(payload.job(GCM)).end.reason
