"""Streams: the edges of chunks and windows, the libraries' own formats, and who holds the whole message."""

import io
from dataclasses import replace

import pytest
import tink
from nacl import bindings as sodium
from tink import secret_key_access, streaming_aead
from tink.proto import aes_gcm_hkdf_streaming_pb2, common_pb2, tink_pb2

from cryptobench.payload.job import Timing
from cryptobench.study.catalogue import STREAM_OPERATIONS
from cryptobench.study.flags import Flag
from tests.conformance.cells import aes, cell
from tests.conformance.payloads import ONCE, VERIFIER
from tests.conformance.supported import is_supported
from tests.conformance.targets import ARM64, ARMV7, ART, DIRECT, JVM, X86_64, Target, on

CHUNK_BYTES = 4096
WINDOW_BYTES = 1 << 20
SODIUM = Target("libsodium", X86_64)
TINK = Target("tink", JVM)


def gcm(operation, size_bytes, chunk_bytes=CHUNK_BYTES):
    return aes("GCM", operation, size_bytes, key_bits=256, aad_bytes=13, chunk_bytes=chunk_bytes)


def xchacha(operation, size_bytes, chunk_bytes=CHUNK_BYTES):
    axes = {"key_bits": 256, "aad_bytes": 13, "chunk_bytes": chunk_bytes}
    return cell("XChaCha20-Poly1305", operation, size_bytes, **axes)


def cbc(operation, size_bytes, chunk_bytes=CHUNK_BYTES):
    return aes("CBC", operation, size_bytes, "PKCS5Padding", chunk_bytes=chunk_bytes)


def whole_stream(payload, each, header_part):
    """The header and the ciphertext of slot 0, with its key, associated data and message."""
    transcript = payload.run(payload.job(each, ONCE, tail=2 * each.size_bytes))
    parts = {proof.part: proof.tail for proof in transcript.proofs}
    return parts[header_part], parts["output"], VERIFIER.inputs(each)


@on([target for target in DIRECT if target.platform == X86_64])
def test_native_edges(payload):
    sizes = (0, 1, CHUNK_BYTES - 16, CHUNK_BYTES, CHUNK_BYTES + 1, WINDOW_BYTES, WINDOW_BYTES + 1)
    shapes = [*((size, CHUNK_BYTES) for size in sizes), (WINDOW_BYTES + 1, 384), (3 << 20, 2 << 20)]
    cells = [
        make(operation, *shape)
        for make in (gcm, xchacha, cbc)
        for operation in STREAM_OPERATIONS
        for shape in shapes
    ]
    for each in cells:
        if is_supported(payload.target, each):
            payload.measure(each, Timing())


@on([Target("bouncycastle", JVM)])
def test_java_edges(payload):
    payload.measure(gcm("stream_decrypt", 0))
    payload.measure(gcm("stream_encrypt", WINDOW_BYTES + 1, 384))
    payload.measure(cbc("stream_decrypt", WINDOW_BYTES))


@pytest.mark.parametrize(
    ("payload", "each", "holds"),
    [
        (SODIUM, xchacha("stream_decrypt", 70_001), False),
        (SODIUM, gcm("stream_encrypt", 70_001), True),
        (Target("boringssl", X86_64), gcm("stream_decrypt", 70_001), False),
        (Target("boringssl", X86_64), xchacha("stream_decrypt", 70_001), True),
        (Target("conscrypt", JVM), gcm("stream_encrypt", 70_001), True),
        (Target("sunjce", JVM), gcm("stream_encrypt", 70_001), False),
        (Target("sunjce", JVM), gcm("stream_decrypt", 70_001), True),
        (Target("bouncycastle", JVM), gcm("stream_decrypt", 70_001), False),
        (TINK, gcm("stream_decrypt", 3 * WINDOW_BYTES, 256), False),
        (TINK, gcm("stream_encrypt", 5 * WINDOW_BYTES, WINDOW_BYTES), False),
        (TINK, gcm("stream_decrypt", 5 * WINDOW_BYTES, WINDOW_BYTES), False),
    ],
    ids=str,
    indirect=["payload"],
)
def test_a_stream_that_holds_its_message_is_flagged(payload, each, holds):
    assert (Flag.HOLDS_MESSAGE in payload.verdict(each, payload.measure(each)).flags) == holds


@on([Target("conscrypt", JVM)])
def test_a_held_message_that_outgrows_the_heap_is_an_answer(payload):
    end = payload.run(payload.job(gcm("stream_encrypt", 1 << 30), ONCE)).end
    assert "holds the whole message in memory, and it does not fit" in end.reason


@on([Target("libsodium", platform) for platform in (X86_64, ARM64, ARMV7)])
def test_pynacl_decrypts_the_secretstream(payload):
    each = xchacha("stream_encrypt", 3 * CHUNK_BYTES + 5)
    header, ciphertext, inputs = whole_stream(payload, each, "secretstream_header")
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, inputs.keys[0])
    step = CHUNK_BYTES + sodium.crypto_secretstream_xchacha20poly1305_ABYTES
    pulled = [
        sodium.crypto_secretstream_xchacha20poly1305_pull(
            state, ciphertext[start : start + step], None if start else inputs.aad
        )
        for start in range(0, len(ciphertext), step)
    ]
    assert b"".join(plaintext for plaintext, _ in pulled) == inputs.message(0).whole()
    assert [tag for _, tag in pulled] == [0, 0, 0, sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL]


def tinks_streaming_aead(key):
    streaming_aead.register()
    material = aes_gcm_hkdf_streaming_pb2.AesGcmHkdfStreamingKey(key_value=key)
    material.params.ciphertext_segment_size = CHUNK_BYTES
    material.params.derived_key_size = len(key)
    material.params.hkdf_hash_type = common_pb2.SHA256
    keyset = tink_pb2.Keyset(primary_key_id=1)
    entry = keyset.key.add(key_id=1, status=tink_pb2.ENABLED, output_prefix_type=tink_pb2.RAW)
    entry.key_data.type_url = f"type.googleapis.com/{material.DESCRIPTOR.full_name}"
    entry.key_data.value = material.SerializeToString()
    entry.key_data.key_material_type = tink_pb2.KeyData.SYMMETRIC
    handle = tink.proto_keyset_format.parse(keyset.SerializeToString(), secret_key_access.TOKEN)
    return handle.primitive(streaming_aead.StreamingAead)


@on([TINK, Target("tink", ART)])
def test_tinks_python_binding_decrypts_its_stream(payload):
    each = gcm("stream_encrypt", 3 * CHUNK_BYTES + 5)
    header, ciphertext, inputs = whole_stream(payload, each, "tink_header")
    primitive = tinks_streaming_aead(inputs.keys[0])
    with primitive.new_decrypting_stream(io.BytesIO(header + ciphertext), inputs.aad) as stream:
        assert stream.read() == inputs.message(0).whole()


@on([TINK])
def test_tinks_edges(payload):
    first_segment_bytes = CHUNK_BYTES - 40 - 16  # Less the header and the tag.
    for size_bytes in (0, first_segment_bytes, first_segment_bytes + 1):
        payload.measure(gcm("stream_decrypt", size_bytes))


@pytest.mark.parametrize(
    ("payload", "make"), [(SODIUM, xchacha), (TINK, gcm)], ids=["libsodium", "tink"], indirect=["payload"]
)
def test_a_stream_in_other_chunks_than_the_cells_is_refused(payload, make):
    each = make("stream_encrypt", 3 * CHUNK_BYTES)
    transcript = payload.run(payload.job(replace(each, chunk_bytes=CHUNK_BYTES + 128)))
    assert payload.verdict(each, transcript).status == "failed"
