"""Native libraries that Java calls, and first calls, in real payloads."""

import subprocess

import pytest

from cryptobench import api
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.provide import provide
from cryptobench.study.libraries import library_names
from tests import needs

THROUGH_JNI = """
benchmarks:
  - {library: [libsodium-jni, boringssl-jni], algorithm: [ChaCha20-Poly1305, Ed25519], size: 1 KiB}
  - {library: [libsodium-jni, boringssl-jni], algorithm: X25519MLKEM768, operation: handshake}
  - {library: boringssl-jni, algorithm: SHA-256, size: 1}
  - {library: libsodium-jni, algorithm: XChaCha20-Poly1305, operation: stream_encrypt, size: [128 KiB, 70000]}
  - {library: [libsodium-jni, boringssl-jni], algorithm: Argon2id, memory: 1 MiB}
"""


def test_each_purpose_is_proved_through_jni(cli, tmp_path):
    (tmp_path / "c.yaml").write_text(THROUGH_JNI)
    assert cli("run", "--config", "c.yaml", "--device", "host", "--quick").exit_code == 0
    *proved, lacking = api.load_results().to_dict("records")
    assert [row["status"] for row in proved] == ["ok"] * 10
    assert lacking["status"] == "unsupported" and "boringssl has no Argon2id" in lacking["reason"]


@pytest.mark.parametrize("abi", ABIS)
@pytest.mark.parametrize("library", library_names("jni"))
def test_android_can_load_it_with_no_other_library(library, abi):
    needs.payloads_for(abi)
    (file,) = provide(library, abi).files
    elf = subprocess.run(
        [needs.tool("readelf"), "-dW", "--dyn-syms", file], capture_output=True, text=True, check=True
    ).stdout
    assert "(HASH)" in elf and "Bridge_passChunk" in elf
    assert "NEEDED" not in elf and "TEXTREL" not in elf
    assert not [line for line in elf.splitlines() if "GLOBAL" in line and " UND " in line]


def test_a_cold_figure_is_one_call_with_the_librarys_loading(cli, tmp_path):
    (tmp_path / "c.yaml").write_text(
        "benchmarks:\n"
        "  - {library: [bouncycastle, libsodium], algorithm: SHA-256, size: 64, method: {cold: true}}\n"
    )
    assert cli("run", "--config", "c.yaml", "--device", "host", "--quick").exit_code == 0
    results, samples = api.load_results(), api.load_samples()
    assert list(samples["phase"]) == ["first", "first"] and list(samples["ops"]) == [1, 1]
    calls_ns = samples.set_index("library")["wall_ns"]
    assert all(row["ns_per_op"] > calls_ns[row["library"]] for row in results.to_dict("records"))
