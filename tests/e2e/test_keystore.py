"""Android 14's own Keystore provider, over the test phone's stand-in for the service."""

import os
import signal

import pytest

from cryptobench import api
from tests.e2e.support import write_config
from tests.phone.lab import wait_for

OTHERS_KEY = "another-tools-key"


def start_lab(phones, runtime="jvm"):
    lab = phones(payloads=["java"], profile="pixel", runtime=runtime)
    lab[0].write(f"data/phone/keys/{OTHERS_KEY}", "not ours")
    os.chown(lab[0].root / "data/phone/keys", 2000, 2000)
    return lab


def config_of(lab, *benchmarks):
    return write_config(lab.cwd, "benchmarks:\n" + "".join(f"  - {{{each}}}\n" for each in benchmarks))


def measure(lab, *benchmarks):
    run = lab.cryptobench("run", "--config", config_of(lab, *benchmarks), "--quick")
    assert run.returncode in (0, 1), run.stderr
    assert lab[0].key_aliases() == [OTHERS_KEY]
    return api.load_results(lab.cwd / "reports")


def test_every_operation_is_proved_on_art(phones):
    results = measure(
        start_lab(phones, "art"),
        "library: keystore, algorithm: AES-256-GCM, operation: [keygen, key_setup, decrypt], size: 32",
        "library: keystore, algorithm: AES-128-GCM, size: 100 kB, aad_bytes: 13",
        "library: keystore, algorithm: RSA, operation: [keygen, decrypt], size: 32",
        "library: strongbox, algorithm: [HMAC, ECDSA], operation: [keygen, hash, sign], size: 32",
        "library: keystore, algorithm: [AES-CBC, RSA/ECB/PKCS1Padding], operation: decrypt, size: 33",
        "library: keystore, algorithm: [HmacSHA512, SHA256withRSA/PSS], size: 32",
    )
    assert list(results.status) == ["ok"] * 14, list(results.reason)
    assert set(zip(results.library, results.path, strict=True)) == {
        ("keystore", "kept in secure hardware (TEE)"),
        ("strongbox", "kept in secure hardware (StrongBox)"),
    }
    assert results.first_op_ns.notna().all() and results.cpu_percent.isna().all()


AES = "algorithm: AES-256-GCM, size: 32"
OAEP = "algorithm: RSA/ECB/OAEPWithSHA-256AndMGF1Padding, operation: decrypt, size: 32"


@pytest.mark.parametrize(
    ("quirks", "benchmark", "status", "words"),
    [
        (["no-strongbox"], f"library: strongbox, {AES}", "unsupported", "has no StrongBox"),
        (["software"], f"library: strongbox, {AES}", "unsupported", "kept in software"),
        (["software"], f"library: keystore, {AES}", "ok", "software-key"),
        (["denied"], f"library: keystore, {AES}", "unsupported", "denies the shell"),
        ([], "library: strongbox, algorithm: AES-192-GCM, size: 32", "unsupported", "refuses it"),
        (["sha1-masks"], f"library: keystore, {OAEP}", "unsupported", "SHA-1"),
        (["wrong-output"], f"library: keystore, {AES}", "failed", "pycryptodome gives"),
        (["one-key"], "library: keystore, algorithm: HMAC, operation: keygen", "failed", "same"),
    ],
)
def test_what_a_device_lacks_or_gets_wrong(phones, quirks, benchmark, status, words):
    lab = start_lab(phones)
    lab[0].set_keystore(*quirks)
    (result,) = measure(lab, benchmark).to_dict("records")
    assert (result["status"], words in f"{result['reason']} {result['flags']}") == (status, True), result[
        "reason"
    ]


def test_a_device_without_keystore(cli, tmp_path):
    config = write_config(tmp_path, f"benchmarks: [{{library: keystore, {AES}}}]")
    assert cli("run", "--config", config, "--device", "host", "--quick").exit_code == 0
    assert "no Android Keystore" in api.load_results().reason[0]


def start_making_a_key(lab):
    lab[0].set_keystore("stalls")
    run = lab.start("run", "--config", config_of(lab, f"library: keystore, {AES}"), "--quick")
    wait_for(lambda: len(lab[0].key_aliases()) == 2, 120)
    return run


def test_no_key_outlives_a_killed_payload(phones):
    lab = start_lab(phones)
    run = start_making_a_key(lab)
    for pid in lab[0].payload_pids():
        os.kill(pid, signal.SIGKILL)
    lab[0].set_keystore()
    output, errors = run.communicate(timeout=120)
    assert "deleted from Keystore" in output + errors
    assert lab[0].key_aliases() == [OTHERS_KEY]


def test_no_key_outlives_a_killed_workstation(phones):
    lab = start_lab(phones)
    start_making_a_key(lab).kill()
    lab[0].set_keystore()
    wait_for(lambda: lab[0].key_aliases() == [OTHERS_KEY])


def test_restore_deletes_the_keys_when_both_have_died(phones):
    lab = start_lab(phones)
    run = start_making_a_key(lab)
    run.send_signal(signal.SIGSTOP)
    for pid in lab[0].payload_pids():
        os.kill(pid, signal.SIGKILL)
    run.kill()
    run.wait()
    lab[0].set_keystore()
    assert len(lab[0].key_aliases()) == 2
    assert "deleted from Keystore" in lab.cryptobench("restore").stdout
    assert lab[0].key_aliases() == [OTHERS_KEY]
