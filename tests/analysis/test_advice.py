"""Cases in which plausible advice would be wrong."""

import json
from dataclasses import replace

import pytest

from cryptobench import api
from cryptobench.analysis.advice.screening import Wishes
from cryptobench.analysis.recommend import recommend
from cryptobench.cli import recommend as command
from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.java import version_of
from cryptobench.payload.native import recipe_for
from cryptobench.payload.protocol import Hello
from cryptobench.report import numbers
from cryptobench.report.terminal import run_summary
from cryptobench.store.records import Energy, Process, Summary
from cryptobench.study.app_sizes import measured_sizes
from cryptobench.study.cell import Cell
from cryptobench.study.flags import Flag
from cryptobench.study.libraries import library_names
from cryptobench.study.passwords import MIB, is_under_floor
from cryptobench.study.purposes import use_cases
from tests.stored import GCM, add_run, cell, phone, timed

CHACHA = cell(algorithm="ChaCha20-Poly1305", mode=None, padding=None, key_bits=256)
PLATFORM = cell(library="platform")
FILE = cell(library="tink", operation="stream_encrypt", size_bytes=50_000_000, chunk_bytes=65536)
SECRETSTREAM = replace(FILE, library="libsodium", algorithm="XChaCha20-Poly1305", mode=None, key_bits=256)
ARGON2ID = Cell(
    library="libsodium", algorithm="Argon2id", key_bits=256, memory_bytes=19 * MIB, iterations=2, lanes=1,
    operation="key_setup",
)  # fmt: skip
PBKDF2 = Cell(library="platform", algorithm="PBKDF2", key_bits=256, iterations=600_000, operation="key_setup")
WRAP = cell(library="keystore", size_bytes=32)


def exchange(algorithm, library="boringssl", operation="handshake"):
    return Cell(library=library, algorithm=algorithm, operation=operation)


def first_call(first_ns, later_ns):
    return replace(timed(later_ns), first_op_ns=first_ns)


# What app.yaml of the last release measured, with the figures of the test phone.
AN_APP = {
    ARGON2ID: first_call(6e7, 5e7),
    replace(ARGON2ID, library="bouncycastle"): first_call(4e8, 2e8),
    PBKDF2: first_call(3e8, 3e8),
    cell(library="libsodium", key_bits=256, size_bytes=1024): 394,
    cell(library="platform", key_bits=256, size_bytes=1024): 5400,
    replace(FILE, library="boringssl"): 9.18e6,
    SECRETSTREAM: 6e7,
    FILE: 1.02e8,
    replace(FILE, library="platform"): timed(9e7, flags=[Flag.HOLDS_MESSAGE]),
    exchange("ML-KEM-768"): 1e5,
    exchange("X25519MLKEM768"): 3e5,
    exchange("X25519MLKEM768", "libsodium"): 4e5,
    exchange("X25519", "platform"): 2.5e5,
    Cell(library="platform", algorithm="ECDSA", key_bits=256, size_bytes=64, operation="sign"): 5e4,
    Cell(library="platform", algorithm="JNI", operation="jni_copy", size_bytes=65536): 292_000,
    WRAP: first_call(1.68e7, 813_000),
    replace(WRAP, library="strongbox"): first_call(1.6e7, 800_000),
}


def advised(data, purpose, **wishes):
    option = recommend(data, Wishes(**wishes)).answers[purpose].advised
    return option and option.result.cell


def page(cli, tmp_path):
    assert cli("report").exit_code == 0
    return (tmp_path / "reports/latest/index.html").read_text("utf-8")


def best(cli, purpose, *options):
    (answer,) = json.loads(cli("recommend", "--purpose", purpose, "--json", *options).stdout)[
        "recommendations"
    ]
    return answer["devices"][0]["best"]


def test_a_run_of_the_last_release_gets_safe_answers_and_says_what_it_lacks(store, cli):
    add_run(store, {phone(): AN_APP})
    assert (best(cli, "files")["library"], best(cli, "files")["ns_per_op"]) == ("tink", pytest.approx(1.02e8))
    assert best(cli, "aead")["library"] == "platform"
    assert best(cli, "key-agreement")["algorithm"] == "X25519MLKEM768"
    assert best(cli, "key-agreement")["wire_bytes"] == {"client": 1216, "server": 1120}
    assert (best(cli, "key-storage")["library"], best(cli, "key-storage")["ns_per_op"]) == (
        "keystore",
        1.68e7,
    )
    assert [it["library"] for it in json.loads(cli("recommend", "--json").stdout)["libraries"]] == [
        "libsodium",
        "tink",
    ]
    text = cli("recommend").stdout
    for words in (
        "This is only OWASP's minimum.",
        "Passed over, since no call from Java was measured: libsodium",
        "It takes over 400 µs",
        "one tag over the whole file",
        "holds the whole file in memory",
        "Proving who the other side is costs extra.",
        "In StrongBox it takes 16.0 ms.",
    ):
        assert words in text
    assert "292" not in text, "a String's conversion is not what an app pays"


def test_the_terminal_the_page_and_the_pdf_say_the_same(store, cli, tmp_path):
    summary = run_summary(add_run(store, {phone(): AN_APP}), None, columns=80)
    assert len(summary.splitlines()) <= 22 and "more group" not in summary
    texts = [run_summary(store.load(), None), cli("recommend").stdout, page(cli, tmp_path)]
    texts.append((tmp_path / "reports/latest/report.tex").read_text("utf-8"))
    questions = [it.question for it in use_cases().values() if it.name != "hashing"]
    for words in (
        *questions,
        "built-in AES-256-GCM",
        "streaming AEAD",
        "16.8 ms",
        "cryptobench tune",
        "are those of ID1",
    ):
        assert all(words in text for text in texts), words


def test_the_password_is_the_strongest_that_fits_half_a_second_on_the_slowest_phone(store):
    rungs = {replace(ARGON2ID, memory_bytes=64 * MIB, iterations=n): 6e7 * n for n in (2, 3, 4, 8)}
    fast = {each: first_call(ns, 1) for each, ns in {ARGON2ID: 4e7, PBKDF2: 1e7, **rungs}.items()}
    slow = {each: first_call(2.5 * it.first_op_ns, 1) for each, it in fast.items()}
    assert advised(add_run(store, {phone(1): fast}), "password").iterations == 8
    assert advised(add_run(store, {phone(1): fast, phone(2): slow}), "password").iterations == 3


def test_a_password_never_goes_under_the_floor(store, cli, tmp_path):
    weak = replace(PBKDF2, iterations=10_000)
    assert advised(add_run(store, {phone(): {weak: 5e6}}), "password") is None
    assert "under OWASP's floor" in cli("recommend").stdout
    assert "10,000 iterations (under OWASP" in page(cli, tmp_path)
    assert advised(add_run(store, {phone(): {weak: 5e6, ARGON2ID: 9e8}}), "password") == ARGON2ID
    assert "Nothing safe that was measured fits 500 ms" in cli("recommend").stdout


def test_a_library_is_added_only_for_a_saving_that_a_user_feels(store, cli):
    tink = cell(library="tink")
    assert advised(add_run(store, {phone(): {tink: 1e3, PLATFORM: 1e6}}), "aead") == PLATFORM
    text = cli("recommend").stdout
    assert "Add no library" in text and "would encrypt a message in 1.00 µs and not 1.00 ms" in text
    on_two = {phone(1): {tink: 1e3, PLATFORM: 1e6}, phone(2): {tink: 1e4, PLATFORM: 5e7}}
    assert advised(add_run(store, on_two), "aead") == tink


def test_min_sdk_leaves_out_what_older_phones_lack(store, cli):
    x25519, p256 = exchange("X25519", "platform"), replace(exchange("ECDH", "platform"), key_bits=256)
    new = Cell(library="platform", algorithm="Ed25519", size_bytes=64, operation="sign")
    chacha, in_tink = replace(CHACHA, library="platform"), replace(CHACHA, library="tink")
    data = add_run(store, {phone(sdk=35): {x25519: 1e5, p256: 2e5, new: 1e5, chacha: 1e3, in_tink: 2e3}})
    assert [advised(data, "aead", min_sdk=sdk) for sdk in (None, 28, 27, 21)] == [
        chacha,
        chacha,
        in_tink,
        None,
    ]
    assert [advised(data, "signing", min_sdk=sdk) for sdk in (35, 34)] == [new, None]
    assert advised(data, "key-agreement") == p256
    assert "not known to work at API 24" in cli("recommend", "--min-sdk", "24").stdout


def test_it_says_what_needs_certain_hardware(store, cli):
    add_run(store, {phone(): {cell(library="libsodium", key_bits=256): 400}})
    assert "It needs a 64-bit CPU with AES instructions." in cli("recommend").stdout


def test_what_is_unsafe_or_doubtful_is_never_advised(store):
    fastest = {
        cell(mode="CTR"): 1,
        cell(mode="ECB"): 1,
        cell(algorithm="RC4", mode=None): 1,
        cell(algorithm="MD5", mode=None, operation="hash"): 1,
        cell(algorithm="DH", mode=None, key_bits=2048, size_bytes=None, operation="agree"): 1,
        exchange("ML-KEM-768"): 1,
        cell(library="openssl"): timed(1, flags=[Flag.TOO_FAST]),
        cell(library="tink"): timed(1, flags=[Flag.INTERPRETED]),
        cell(accel="off"): 1,
        cell(operation="file_roundtrip"): 1,
        cell(library="platform", size_bytes=50_000_000): 1,
    }
    data = add_run(store, {phone(): fastest | {GCM: 1000}})
    assert [advised(data, name, size_bytes=50_000_000) for name in use_cases()] == [GCM, *[None] * 6]


def test_an_interpreters_times_are_named_and_never_advised(store, cli, tmp_path):
    data = add_run(store, {phone(): {GCM: 1000, PLATFORM: 447_000}})
    hello = Hello(protocol=2, pid=1, version="1", runtime="ART 2.1.0, interpreter")
    store.write.library_as_run(data.run.id, "ID1", "platform", hello)
    assert (best(cli, "aead")["library"], best(cli, "aead")["lacks_jni"]) == ("boringssl", True)
    assert "Java is only interpreted" in cli("recommend").stdout
    assert "Java is only interpreted" in page(cli, tmp_path)


def test_level_size_and_associated_data(store, cli):
    small = cell(size_bytes=64)
    data = add_run(
        store, {phone(): {GCM: 1000, CHACHA: 1500, small: 200, cell(aad_bytes=65536): 10, FILE: 1e8}}
    )
    assert advised(data, "aead") == GCM
    assert advised(data, "aead", level="advanced") == CHACHA
    assert advised(data, "aead", size_bytes=100) == small
    assert advised(data, "aead", size_bytes=50_000_000) == FILE
    assert "the nearest size" in cli("recommend", "--size", "20 KiB").stdout


def test_a_file_does_not_stand_in_for_a_message_that_cannot_be_advised(store, cli):
    add_run(store, {phone(): {PLATFORM: timed(1000, flags=[Flag.INTERPRETED]), FILE: 1e8}})
    text = " ".join(cli("recommend").stdout.split())
    assert "Encrypt a message: No measured choice can be advised: the Java code was only interpreted" in text


def test_one_choice_serves_all_devices_by_the_slowest(store):
    data = add_run(store, {phone(1): {GCM: 1000, CHACHA: 1500}, phone(2): {GCM: 9000, CHACHA: 3000}})
    assert advised(data, "aead") == CHACHA


def test_a_device_without_the_choice_gets_its_own(store, cli):
    add_run(store, {phone(1): {GCM: 100}, phone(2): {cell(size_bytes=64): 900}})
    (answer,) = json.loads(cli("recommend", "--purpose", "aead", "--json").stdout)["recommendations"]
    assert [it["best"]["size_bytes"] for it in answer["devices"]] == [16384, 64] and not answer["all_devices"]
    assert "ID2 has no figure for it" in cli("recommend").stdout


def test_key_agreement_goes_by_whole_handshakes(store, cli):
    steps = {exchange("X25519", operation="agree"): 136}
    add_run(store, {phone(): steps})
    assert "operation: handshake" in cli("recommend").stdout
    assert advised(add_run(store, {phone(): steps | {exchange("X25519"): 400}}), "key-agreement") == exchange(
        "X25519"
    )
    assert "The hybrid would be safer" in cli("recommend").stdout


def test_the_json_has_the_runner_up_and_the_ties(store, cli):
    add_run(store, {phone(): {GCM: timed(1000), CHACHA: timed(1010), cell(library="openssl"): 2000}})
    (answer, *_) = json.loads(cli("recommend", "--json").stdout)["recommendations"]
    (device,) = answer["devices"]
    assert device["best"]["ns_per_op"] == pytest.approx(1000)
    assert device["ties"] == [device["runner_up"]] and device["runner_up"]["algorithm"] == CHACHA.algorithm
    assert tuple(use_cases()) == command.PURPOSES


def test_energy_sources_are_never_compared_with_each_other(store):
    data = add_run(store, {phone(): {GCM: 1000, CHACHA: 1500}})
    for result_id, joules in zip(
        data.table["result_id"], ({"batterystats": 9, "rails": 1}, {"batterystats": 5}), strict=True
    ):
        process_id = store.write.process_started(result_id, "energy")
        store.write.process_ended(process_id, Process(state="verified"))
        for source, energy_j in joules.items():
            store.write.energy(process_id, Energy(source=source, ops=10, window_s=1, energy_j=energy_j))
    choice = recommend(store.load(), Wishes(by="energy")).answers["aead"].advised.slowest
    assert (choice.result.cell, choice.energy_source, choice.cost.value) == (CHACHA, "batterystats", 0.5)


def test_a_purpose_without_an_answer_says_why(store, cli):
    add_run(store, {phone(): {GCM: 1000, WRAP: Summary(status="unsupported", reason="no Keystore here")}})
    assert "algorithm: Argon2id" in cli("recommend", "--purpose", "password").stdout
    assert "No answer: No Keystore here." in cli("recommend").stdout


def test_the_known_reason_for_a_slow_cell_ends_its_row(store):
    in_java = replace(timed(84_000), provider="BC", path="Java, no crypto instructions")
    text = run_summary(add_run(store, {phone(): {GCM: 1000, cell(library="bouncycastle"): in_java}}), None)
    (row,) = (line for line in text.splitlines() if "bouncycastle" in line)
    assert row.endswith("Java code, without the CPU's AES instructions")


@pytest.mark.parametrize("purpose", use_cases().values(), ids=use_cases())
def test_what_it_says_to_add_would_answer_the_purpose(tmp_path, purpose):
    (tmp_path / "c.yaml").write_text(f"benchmarks:\n  - {purpose.benchmark}\n")
    cells = [planned.cell for planned in load_study(str(tmp_path / "c.yaml")).cells]
    assert cells and all(map(purpose.covers, cells))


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


def test_the_sizes_are_those_of_the_pinned_versions():
    for name, sizes in measured_sizes().items():
        is_native = name in library_names("native")
        assert sizes.version == (recipe_for(name, ABIS[0]).source.version if is_native else version_of(name))
        assert set(sizes.by_abi) == (set(ABIS) if is_native else {"dex"})


def test_each_library_has_what_it_adds_to_an_app(store, cli, tmp_path):
    hybrid = exchange("X25519MLKEM768", "libsodium-jni")
    figures = {
        PLATFORM: 1e3,
        WRAP: 1e6,
        FILE: 1e8,
        replace(ARGON2ID, library="libsodium-jni"): 1e8,
        hybrid: 1e5,
    }
    run = add_run(store, {phone(): figures}).run
    assert set(api.load_libraries()["app_bytes"].dropna()) == {0}, "another version's size is not known"

    store.write.hardware(run.id, "ID1", abi="arm64-v8a", cpu=None)
    for name in ("tink", "libsodium-jni"):
        version = measured_sizes()[name.removesuffix("-jni")].version
        store.write.library_as_run(run.id, "ID1", name, Hello(2, 1, version, "ART"))
    sizes = api.load_libraries().set_index("library")["app_bytes"]
    assert sizes["platform"] == sizes["keystore"] == 0
    assert (
        sizes["libsodium-jni"] == measured_sizes()["libsodium"].by_abi["arm64-v8a"]["key-agreement password"]
    )
    assert sizes["tink"] == measured_sizes()["tink"].by_abi["dex"]["files"]
    shown = numbers.quantity(sizes["libsodium-jni"], numbers.BYTE_UNITS)
    assert f"libsodium ({shown})" in cli("recommend").stdout and page(cli, tmp_path).count(shown) >= 2


def test_app_yaml_asks_all_six_questions_as_an_app_would():
    cells = load_study("app.yaml").cells
    assert not any(it.library.runtime == "native" or is_under_floor(it.cell) for it in cells)
    for name, purpose in use_cases().items():
        methods = {it.method.cold for it in cells if purpose.covers(it.cell)}
        assert methods == (set() if name == "hashing" else {purpose.waits_for_first_call})
