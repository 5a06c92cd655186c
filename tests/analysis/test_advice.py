"""Cases in which plausible advice would be wrong."""

import dataclasses
import json

import pytest

from cryptobench.analysis.purposes import PURPOSES
from cryptobench.analysis.recommend import recommend
from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.payload.protocol import Hello
from cryptobench.store.records import Summary
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.passwords import MIB, is_under_floor
from tests.stored import GCM, add_run, cell, phone, timed

CHACHA = cell(algorithm="ChaCha20-Poly1305", mode=None, padding=None, key_bits=256)
JNI = Cell(library="platform", algorithm="JNI", operation="jni_copy", size_bytes=GCM.size_bytes)
FILE = cell(operation="file_roundtrip", size_bytes=50_000_000)
ARGON2ID = Cell(
    library="libsodium", algorithm="Argon2id", key_bits=256, memory_bytes=19 * MIB, iterations=2, lanes=1,
    operation="key_setup",
)  # fmt: skip
PBKDF2 = Cell(library="platform", algorithm="PBKDF2", key_bits=256, iterations=10_000, operation="key_setup")


def advise(data, purpose, **options):
    return recommend(data, purposes=[purpose], **options)[0]


def page(cli, tmp_path):
    assert cli("report").exit_code == 0
    return (tmp_path / "reports/latest/index.html").read_text("utf-8")


def test_much_associated_data_is_other_work(store):
    data = add_run(store, {phone(): {GCM: 1900, CHACHA: 3900, cell(aad_bytes=65536): 25_000}})
    (advice,) = advise(data, "aead").devices
    assert (advice.best.cell, advice.margin.value) == (GCM, pytest.approx(3900 / 1900))


def test_the_choice_for_all_devices_is_at_one_size(store, cli):
    small, large = cell(size_bytes=64), cell(size_bytes=65536)
    assert advise(add_run(store, {phone(1): {small: 100}, phone(2): {large: 9000}}), "aead").common is None
    assert "All devices" not in cli("recommend").stdout

    rival = dataclasses.replace(small, library="openssl")
    found = advise(
        add_run(store, {phone(1): {small: 100, rival: 90, large: 8000}, phone(2): {large: 9000}}), "aead"
    )
    assert [advice.best.cell for advice in found.devices] == [large, large]
    assert found.common.slowest.cost.value == pytest.approx(9000)


def test_a_large_size_is_answered_by_the_files_of_that_size(store, cli):
    add_run(store, {phone(): {cell(size_bytes=200): 300, FILE: 1e8}})
    text = cli("recommend", "--purpose", "aead", "--size", "50MB").stdout
    assert "50 MB" in text and "nearest" not in text


def test_key_agreement_goes_by_whole_handshakes(store, cli):
    def exchange(algorithm, operation):
        return Cell(library="boringssl", algorithm=algorithm, operation=operation)

    steps = {exchange("X25519", "agree"): 136, exchange("ML-KEM-768", "encapsulate"): 100}
    (advice,) = advise(add_run(store, {phone(): steps}), "key-agreement").devices
    assert (advice.best.cell.algorithm, advice.runner_up) == ("X25519", None)
    assert "operation: handshake" in cli("recommend", "--purpose", "key-agreement").stdout

    wholes = {exchange("X25519", "handshake"): 400, exchange("ML-KEM-768", "handshake"): 500}
    found = advise(add_run(store, {phone(): steps | wholes}), "key-agreement")
    assert [found.devices[0].best.cell, found.devices[0].runner_up.cell] == list(wholes)
    assert not found.lacks_handshake


def test_a_handshake_is_shown_with_its_bytes_on_the_wire(store, cli, tmp_path):
    """The lengths are those of draft-ietf-tls-ecdhe-mlkem and RFC 8446."""
    hybrid = Cell(library="boringssl", algorithm="X25519MLKEM768", operation="handshake")
    add_run(store, {phone(): {hybrid: 400, dataclasses.replace(hybrid, algorithm="ECDH", key_bits=256): 500}})
    assert "1,216 bytes from the client and 1,120 from the server" in cli("recommend").stdout
    answer = json.loads(cli("recommend", "--purpose", "key-agreement", "--json").stdout)
    (device,) = answer["recommendations"][0]["devices"]
    assert device["runner_up"]["wire_bytes"] == {"client": 65, "server": 65}
    assert page(cli, tmp_path).count("1,216+1,120") == 2


@pytest.mark.parametrize("purpose", ["files", "aead"])
def test_a_library_that_holds_the_file_is_marked_and_not_advised(store, cli, purpose):
    holder = dataclasses.replace(FILE, library="conscrypt")
    data = add_run(store, {phone(): {holder: timed(9e7, flags=[Flag.HOLDS_MESSAGE]), FILE: 1e8}})
    (advice,) = advise(data, purpose).devices
    assert (advice.best.cell, advice.runner_up, advice.platform) == (FILE, None, None)
    assert "in conscrypt: holds the whole file in memory" in cli("recommend", "--purpose", purpose).stdout


def test_an_interpreter_is_named_in_every_output_and_jni_is_counted(store, cli, tmp_path):
    data = add_run(store, {phone(): {GCM: 1000, cell(library="platform"): 447_000, JNI: 9000}})
    hello = Hello(protocol=2, pid=1, version="1", runtime="ART 2.1.0, interpreter")
    store.write.library_as_run(data.run.id, "ID1", "platform", hello)
    text = cli("recommend").stdout
    assert "Java is only interpreted" in text
    assert "with JNI counted, AES-128/GCM in platform is 44.7" in text
    (device,) = json.loads(cli("recommend", "--json").stdout)["recommendations"][0]["devices"]
    assert device["warnings"] == ["Java is only interpreted"]
    assert device["platform_ratio_with_jni"] == pytest.approx(44.7)
    assert "Java is only interpreted" in page(cli, tmp_path)


def test_jni_of_another_size_is_not_counted(store):
    data = add_run(store, {phone(): {GCM: 1000, dataclasses.replace(JNI, size_bytes=64): 90}})
    assert advise(data, "aead").devices[0].ns_with_jni is None


def test_a_purpose_that_was_not_measured_says_what_to_add(store, cli):
    add_run(store, {phone(): {GCM: 1000}})
    text = cli("recommend", "--purpose", "password").stdout
    assert "Not measured" in text and "algorithm: Argon2id" in text


@pytest.mark.parametrize("purpose", ["aead", "hashing", "signing", "password"])
def test_what_it_says_to_add_would_answer_the_purpose(tmp_path, purpose):
    (tmp_path / "c.yaml").write_text(f"benchmarks:\n  - {PURPOSES[purpose].benchmark}\n")
    cells = [planned.cell for planned in load_study(str(tmp_path / "c.yaml")).cells]
    assert cells and all(map(PURPOSES[purpose].covers, cells))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("yescrypt", None),
        ("Whirlpool", None),
        ("Camellia", None),
        ("Argon2di", "Argon2id"),
        ("scrpyt", "scrypt"),
    ],
)
def test_an_algorithm_is_suggested_only_for_a_likely_typo(tmp_path, written, meant):
    (tmp_path / "c.yaml").write_text(f"benchmarks: [{{library: openssl, algorithm: {written}}}]")
    with pytest.raises(ConfigError, match=f"did you mean {meant}" if meant else "cryptobench list"):
        load_study(str(tmp_path / "c.yaml"))


@pytest.mark.parametrize("config", ["modern.yaml"])
def test_bundled_choices_meet_the_floors(config):
    cells = [planned.cell for planned in load_study(config).cells]
    assert {"Argon2id", "PBKDF2"} <= {each.algorithm for each in cells}
    assert not any(map(is_under_floor, cells))


def test_parameters_under_the_floor_are_marked_and_never_advised(store, cli, tmp_path):
    data = add_run(store, {phone(): {PBKDF2: 5e6}})
    assert advise(data, "password").devices == []
    assert "PBKDF2 in platform: under OWASP's floor" in cli("recommend").stdout
    assert "10,000 iterations (under OWASP" in page(cli, tmp_path)


def test_a_faster_password_hash_is_no_better_one(store, cli):
    in_java = dataclasses.replace(ARGON2ID, library="bouncycastle")
    too_large = dataclasses.replace(in_java, memory_bytes=256 * MIB)
    figures = {
        dataclasses.replace(PBKDF2, iterations=600_000): 1e7,
        ARGON2ID: dataclasses.replace(timed(5e7), peak_rss_bytes=21_000_000),
        in_java: 2e8,
        too_large: Summary(status="unsupported", reason="the cell does not fit the Java heap of 192 MiB"),
    }
    (advice,) = advise(add_run(store, {phone(): figures}), "password").devices
    assert (advice.best.cell, advice.runner_up.cell) == (ARGON2ID, in_java)
    text = cli("recommend", "--purpose", "password").stdout
    assert "21.0 MB at its peak" in text and "does not fit the Java heap of 192 MiB" in text


def test_an_apps_report_opens_with_its_answers(store, cli, tmp_path):
    wrap = cell(library="keystore", size_bytes=32)
    figures = {ARGON2ID: 5e7, FILE: 1e8, wrap: 8e6, cell(size_bytes=32): 100}
    slow = {each: 30 * time for each, time in figures.items()}
    data = add_run(store, {phone(1): figures, phone(2): slow})
    assert advise(data, "key-storage").common.cell == wrap
    assert advise(data, "aead").devices[0].runner_up is None
    brief = page(cli, tmp_path).partition('id="in-short"')[2].partition("</section>")[0]
    for words in ("Unlock with a password", "Argon2id from libsodium", "1.50 s", "a wait", "from keystore"):
        assert words in brief
