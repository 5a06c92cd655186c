"""A user's own functions, in C and in Java, from the config to the verdict."""

import csv
import io
import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from cryptobench.config.load import load_study
from cryptobench.payload.job import Timing, cell_fields
from cryptobench.payload.launch import Launcher
from cryptobench.payload.native.toolchain import zig, zig_program
from cryptobench.payload.own import OwnPayloads
from cryptobench.proof.verify import Verifier
from cryptobench.store.store import Store
from tests import needs
from tests.conformance.payloads import Emulated
from tests.conformance.targets import ARM64, ARMV7

OWN = Path(__file__).with_name("own")
REFUSED = {
    "constant": "same output for different messages",
    "identity": "returns its input",
    "stale": "same output for different messages",
    "lagging": "another output for the same message in a separate process",
    "seal": "name the function that reverses it as `undo`",
    "inPlace": "changed the message",
    "talks": "printed, which would be timed too: hello there",
    "exits": "exit code 0: it printed: giving up",
}


def configure(folder, libraries, *benchmarks):
    text = f"libraries: {libraries}\nbenchmarks: [{', '.join(benchmarks)}]\n"
    (folder / "own.yaml").write_text(text, encoding="utf-8")


def outcomes(folder):
    """`ok`, or the reason, by benchmark and function."""
    with Store.open(folder / "reports") as store:
        results = store.load().results
    assert all((it.status == "ok") == (it.ns_per_op is not None) for it in results)
    return {
        (it.benchmark, (it.function or it.library).rpartition("#")[2]): it.reason or it.status
        for it in results
    }


def assert_outcomes(folder, expected):
    found = outcomes(folder)
    assert found.keys() == expected.keys()
    for key, words in expected.items():
        assert found[key] == "ok" if words == "ok" else words in found[key], (key, found[key])


def test_only_honest_c_functions_get_a_figure(tmp_path, cli):
    faults = {"crashes": "SIGSEGV", "fails": "fails returned -3", "absent": "has no function absent"}
    plain = REFUSED | faults | {"asserts": "Assertion failed: in_len == 1", "checksum": "ok"}
    configure(
        tmp_path,
        f"{{core: {{base: mbedtls, sources: ['{OWN}/functions.c', '{OWN}/sha256.c']}}}}",
        f"{{name: plain, function: [{', '.join(plain)}], size: 64}}",
        "{name: undo, function: [seal, checksum], undo: unseal, size: 5000}",
        "{name: same, library: [core, mbedtls], function: [my_sha256, checksum], same_as: sha256, size: 64}",
    )
    assert cli("run", "--config", "own.yaml", "--device", "host", "--quick").exit_code == 1
    expected = {("plain", name): words for name, words in plain.items()} | {
        ("undo", "seal"): "ok",
        ("undo", "checksum"): "unseal does not give the message back",
        ("same", "my_sha256"): "ok",
        ("same", "checksum"): "where pycryptodome gives 32",
        ("same", "mbedtls"): "ok",
    }
    assert_outcomes(tmp_path, expected)
    rows = list(csv.DictReader(io.StringIO(cli("export", "--format", "csv").stdout)))
    hashes = {row["function"]: row["rank"] for row in rows if row["algorithm"] == "SHA-256" and row["rank"]}
    assert hashes.keys() == {"my_sha256", ""}
    assert "my_sha256" not in cli("recommend").output
    page = next((tmp_path / "reports").glob("*/index.html")).read_text(encoding="utf-8")
    assert "independent implementation (pycryptodome)" in page and "only against the same library" in page


def test_a_c_function_that_hangs_fails_alone(tmp_path, cli):
    configure(
        tmp_path,
        f"{{core: {{sources: '{OWN}/functions.c'}}}}",
        "{name: a, function: [hangs, checksum], size: 64}",
    )
    cli("run", "--config", "own.yaml", "--device", "host", "--quick", "--allowance", "2s")
    found = outcomes(tmp_path)
    assert found["a", "checksum"] == "ok" and (
        "hung" in found["a", "hangs"] or "deadline" in found["a", "hangs"]
    )


def test_versus_names_the_builds_and_says_when_they_are_identical(tmp_path, cli):
    libraries = (
        f"{{a: {{sources: '{OWN}/functions.c'}}, b: {{sources: '{OWN}/functions.c', cflags: -O2}},"
        f" c: {{sources: '{OWN}/functions.c', cflags: -O0}}}}"
    )
    configure(tmp_path, libraries, "{function: checksum, size: 1 KiB}")
    options = ("--config", "own.yaml", "--device", "host", "--budget", "1s")
    same, other = (cli("versus", "a", new, *options).stdout for new in "bc")
    assert "The two builds are identical" in same and "identical" not in other
    assert "| -O0 |" in other and "Both are built with zig" in other and other.count("(workstation)") == 1
    assert "3 cells" in cli("plan", "--config", "own.yaml").stdout
    built = cli("payload", "build", "--config", "own.yaml", "--abi", "x86_64").stdout.splitlines()
    assert [line.split("\t")[0] for line in built] == ["a", "b", "c"]


def test_a_static_library_is_linked_for_its_abi(tmp_path, cli):
    subprocess.run([*zig("x86_64").cc, *zig("x86_64").target, "-O2", "-c", OWN / "functions.c"], check=True)
    subprocess.run([zig_program(), "ar", "rcs", "libcore.a", "functions.o"], check=True)
    configure(
        tmp_path, "{core: {link: {amd64: libcore.a}}}", "{name: a, function: [checksum, absent], size: 64}"
    )
    cli("run", "--config", "own.yaml", "--device", "host", "--quick")
    assert_outcomes(tmp_path, {("a", "checksum"): "ok", ("a", "absent"): "has no function absent"})
    assert (
        "names no file for arm64-v8a"
        in cli("payload", "build", "--config", "own.yaml", "--abi", "arm64-v8a").output
    )


@pytest.mark.parametrize("platform", [ARM64, ARMV7], ids=lambda it: it.name)
def test_a_c_function_is_proved_on_arm(tmp_path, platform):
    configure(
        tmp_path,
        f"{{core: {{sources: '{OWN}/functions.c'}}}}",
        "{function: [seal, stale], undo: unseal, size: 100}",
    )
    study, verifier = load_study(str(tmp_path / "own.yaml")), Verifier(1)
    launcher = Launcher(Emulated(platform), own=OwnPayloads(study.own_libraries))
    statuses = []
    for cell in (planned.cell for planned in study.cells):
        job = cell_fields(cell) | verifier.inputs(cell).fields | Timing(batch_ops=8).fields
        statuses.append(verifier.verify(cell, launcher.run("core", job, 60), None).status)
    assert statuses == ["ok", "failed"]


def jar_of(folder, *sources):
    subprocess.run(["javac", "-nowarn", "--release", "8", "-d", folder / "classes", *sources], check=True)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as jar:
        for file in sorted((folder / "classes").rglob("*.class")):
            jar.writestr(zipfile.ZipInfo(file.relative_to(folder / "classes").as_posix()), file.read_bytes())
    return content.getvalue()


def test_each_cell_is_checked_against_its_own_separate_process(tmp_path, cli):
    (tmp_path / "vault.jar").write_bytes(jar_of(tmp_path, OWN / "Vault.java"))
    benchmarks = [
        f"{{name: b{size}, function: com.acme.Vault#sha256, size: {size}}}" for size in (64, 128, 256)
    ]
    configure(tmp_path, "{v1: {jar: vault.jar}}", *benchmarks)
    assert cli("run", "--config", "own.yaml", "--device", "host", "--quick").exit_code == 0


def test_only_honest_java_functions_get_a_figure(tmp_path, cli):
    (tmp_path / "vault.jar").write_bytes(jar_of(tmp_path, OWN / "Vault.java"))
    plain = REFUSED | {
        "fails": "com.acme.Vault#fails threw IllegalStateException: no key",
        "notStatic": "mark it @JvmStatic",
        "reuses": "ok",
    }
    configure(
        tmp_path,
        "{v1: {jar: vault.jar}}",
        f"{{name: plain, function: [{', '.join(f'com.acme.Vault#{name}' for name in plain)}], size: 64}}",
        "{name: undo, function: com.acme.Vault#seal, undo: com.acme.Vault#open, size: 1 KiB}",
    )
    assert cli("run", "--config", "own.yaml", "--device", "host", "--quick").exit_code == 1
    assert_outcomes(
        tmp_path, {("plain", name): words for name, words in plain.items()} | {("undo", "seal"): "ok"}
    )


def test_on_a_phone_each_library_runs_its_own_classes_and_native_code(tmp_path, phones):
    """Two AARs have a file of one name, and the phone has a class of the provider's name."""
    classes = jar_of(tmp_path, OWN / "Native.java", OWN / "OpenSSLProvider.java")
    for name, works in (("good", 1), ("bad", 0)):
        shared = tmp_path / f"{name}.so"
        subprocess.run(
            [needs.tool("gcc"), "-shared", "-fPIC", f"-DWORKS={works}", "-o", shared, OWN / "jni.c"],
            check=True,
        )
        with zipfile.ZipFile(tmp_path / f"{name}.aar", "w") as aar:
            aar.writestr(zipfile.ZipInfo("classes.jar"), classes)
            aar.writestr(zipfile.ZipInfo("jni/x86_64/libvault.so"), shared.read_bytes())
            aar.writestr(zipfile.ZipInfo("jni/arm64-v8a/libvault.so"), b"for another phone")
    configure(
        tmp_path,
        "{good: {jar: good.aar}, bad: {jar: bad.aar},"
        " empty: {jar: good.aar, provider: org.conscrypt.OpenSSLProvider}}",
        "{name: good, library: good, function: com.acme.Native#mask, undo: com.acme.Native#mask, size: 64}",
        "{name: bad, library: bad, function: com.acme.Native#mask, size: 64}",
        "{name: empty, library: empty, algorithm: SHA-256, size: 64}",
    )
    done = phones(payloads=["java"], runtime="art").cryptobench("run", "--config", "own.yaml", "--quick")
    assert done.returncode == 1, done.stderr
    assert_outcomes(
        tmp_path,
        {("good", "mask"): "ok", ("bad", "mask"): "returns its input", ("empty", "empty"): "refuses it"},
    )


def test_conscrypts_aar_runs_from_its_own_native_code(tmp_path, cli, phones):
    configure(
        tmp_path,
        "{shipped: {maven: 'org.conscrypt:conscrypt-android:2.5.3',"
        " provider: org.conscrypt.OpenSSLProvider}}",
        "{name: gcm, algorithm: AES-128-GCM, size: 1 KiB}",
    )
    assert cli("payload", "build", "--config", "own.yaml").exit_code == 0  # The phone's lab has no network.
    lab = phones(payloads=["java"], runtime="art", profile="pixel")
    done = lab.cryptobench("run", "--config", "own.yaml", "--quick")
    assert done.returncode == 0 and outcomes(tmp_path) == {("gcm", "shipped"): "ok"}, (
        done.stdout + done.stderr
    )
    assert list(lab[0].tmp.rglob("own-shipped.libs/libconscrypt_jni.so"))
    # The phone's own Conscrypt is called AndroidOpenSSL.
    assert json.loads(cli("export", "--format", "json").stdout)[0]["provider"] == "Conscrypt"


def test_versus_names_the_files_of_java_libraries(tmp_path, cli):
    for name in ("one.jar", "two.jar"):
        (tmp_path / name).write_bytes(jar_of(tmp_path, OWN / "Vault.java"))
    configure(
        tmp_path, "{a: {jar: one.jar}, b: {jar: two.jar}}", "{function: com.acme.Vault#sha256, size: 64}"
    )
    table = cli("versus", "a", "b", "--config", "own.yaml", "--device", "host", "--budget", "1s").stdout
    assert "| a | one.jar |" in table and "| b | two.jar |" in table and "builds are identical" in table
