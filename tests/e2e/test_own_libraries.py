"""The user's own libraries, from the config to the report. Mbed TLS is the quickest to build."""

import json
import re
import shutil
import subprocess
import zipfile

import pytest

from cryptobench.payload.native import recipe_for
from cryptobench.payload.native.sources import fetch
from cryptobench.store.store import Store

PROVIDER = """
package com.example;
import java.security.*;
public class Acme extends Provider {
    public Acme() throws Exception {
        super("Acme", Acme.class.getResourceAsStream("version").read(), "");
        put("MessageDigest.SHA-256", "com.example.Acme$Borrowed");
        put("MessageDigest.SHA-512", "com.example.Acme$Borrowed");
    }
    public static class Borrowed extends MessageDigestSpi {
        private final MessageDigest real = MessageDigest.getInstance("SHA-256");
        public Borrowed() throws Exception {}
        protected int engineGetDigestLength() { return 32; }
        protected void engineUpdate(byte b) { real.update(b); }
        protected void engineUpdate(byte[] b, int at, int count) { real.update(b, at, count); }
        protected byte[] engineDigest() { return real.digest(); }
        protected void engineReset() { real.reset(); }
    }
}
"""


def quietly(_line):
    pass


def configure(folder, libraries, benchmark):
    text = f"libraries: {libraries}\nbenchmarks: [{benchmark}]\n"
    (folder / "own.yaml").write_text(text, encoding="utf-8")


def statuses(folder):
    with Store.open(folder / "reports") as store:
        return {(it.library, it.algorithm): it.status for it in store.load().results}


@pytest.fixture
def mbedtls(tmp_path):
    """A copy of the pinned source."""
    for part in ("include", "library"):
        shutil.copytree(
            fetch(recipe_for("mbedtls", "x86_64").source, quietly) / part, tmp_path / "src" / part
        )
    return tmp_path / "src"


def patch(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_patched_source_is_itself_proved_and_recorded(mbedtls, tmp_path, cli, phones):
    patch(mbedtls / "library/md5.c", "0x67452301", "MINE")
    configure(
        tmp_path,
        "{bar: {base: mbedtls, source: src, cflags: -DMINE=1}}",
        "{library: [mbedtls, bar], algorithm: [MD5, SHA-256, AES-128-GCM], size: 64}",
    )
    # The phone has no network, and must get the two builds as two files.
    assert cli("run", "--config", "own.yaml", "--device", "host", "--quick").exit_code == 1
    on_workstation = statuses(tmp_path)
    assert [cell for cell, status in on_workstation.items() if status != "ok"] == [("bar", "MD5")]
    done = phones(payloads=["mbedtls"]).cryptobench("run", "--config", "own.yaml", "--quick")
    assert done.returncode == 1 and statuses(tmp_path) == on_workstation, done.stderr

    (tmp_path / "own.yaml").unlink()
    shutil.rmtree(mbedtls)
    with Store.open(tmp_path / "reports") as store:
        runs, data = [run.id for run in store.runs()], store.load()
    (own,) = data.libraries[data.libraries["library"] == "bar"].to_dict("records")
    assert own["base"] == "mbedtls" and "-DMINE=1" in own["build_flags"] and "bar" in data.native_libraries
    assert cli("report", runs[1]).exit_code == 0
    page = (tmp_path / "reports" / runs[1] / "index.html").read_text(encoding="utf-8")
    assert own["source_sha256"][:12] in page
    assert re.search(r'class="dot own-\d+"[^>]*></i>\s*bar', page) and 'class="dot bar"' not in page
    assert "bar" in {row["library"] for row in json.loads(cli("export", "--format", "json").stdout)}
    assert "bar" in cli("compare", *runs).output
    assert cli("recommend").exit_code == 0


def test_a_source_that_does_not_compile_is_an_error_in_the_compilers_words(mbedtls, tmp_path, cli):
    patch(mbedtls / "library/ecp_curves.c", '#include "common.h"', "#error my mistake")
    configure(tmp_path, "{mine: {base: mbedtls, source: src}}", "{library: mine, algorithm: MD5, size: 64}")
    for command in (("run",), ("versus", "mbedtls", "mine")):
        done = cli(*command, "--config", "own.yaml", "--device", "host")
        assert done.exit_code == 1 and "mine did not build" in done.output
        assert re.search(
            rf"{re.escape(str(mbedtls))}/library/ecp_curves.c:\d+:\d+: error: my mistake", done.output
        )


@pytest.fixture
def acme(tmp_path):
    """A provider that reads a resource of its own, and gets SHA-512 wrong."""
    (tmp_path / "Acme.java").write_text(PROVIDER, encoding="utf-8")
    subprocess.run(["javac", "-nowarn", "--release", "8", "-d", ".", "Acme.java"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(tmp_path / "acme.jar", "w") as jar:
        for file in sorted(tmp_path.glob("com/example/*.class")):
            jar.writestr(zipfile.ZipInfo(file.relative_to(tmp_path).as_posix()), file.read_bytes())
        jar.writestr(zipfile.ZipInfo("com/example/version"), b"\7")


@pytest.mark.usefixtures("acme")
def test_a_providers_jar_runs_on_the_jvm_and_on_art(tmp_path, cli, phones):
    configure(
        tmp_path,
        "{acme: {jar: acme.jar, provider: com.example.Acme}}",
        "{library: acme, algorithm: [SHA-256, SHA-512, MD5], size: 64}",
    )
    expected = {("acme", "SHA-256"): "ok", ("acme", "SHA-512"): "failed", ("acme", "MD5"): "unsupported"}
    assert cli("run", "--config", "own.yaml", "--device", "host", "--quick").exit_code == 1
    assert statuses(tmp_path) == expected
    done = phones(payloads=["java"], runtime="art").cryptobench("run", "--config", "own.yaml", "--quick")
    assert done.returncode == 1 and statuses(tmp_path) == expected, done.stderr
    with Store.open(tmp_path / "reports") as store:
        assert store.load().libraries["version"].tolist() == ["Acme 7.0"]


@pytest.mark.usefixtures("acme")
def test_a_jar_without_the_provider_never_falls_back_on_ours(tmp_path, cli):
    configure(tmp_path, "{mine: {base: bc, jar: acme.jar}}", "{library: mine, algorithm: MD5, size: 64}")
    done = cli("run", "--config", "own.yaml", "--device", "host")
    assert done.exit_code == 1 and "there is no class org.bouncycastle" in done.output


def test_an_older_bouncy_castle_is_the_one_measured_and_lacks_what_it_lacks(tmp_path, cli):
    configure(
        tmp_path,
        "{old-bc: {base: bouncycastle, maven: 'org.bouncycastle:bcprov-jdk15to18:1.78.1'}}",
        "{algorithm: [SHA-256, Ascon-AEAD128], size: 64}",
    )
    done = cli(
        "versus", "old-bc", "bc", "--config", "own.yaml", "--device", "host", "--budget", "1s", "--json"
    )
    sha, ascon = json.loads(done.stdout)
    assert (sha["base"], sha["new"]) == ("old-bc", "bouncycastle") and sha["ratio"] > 0
    assert done.exit_code == 5 and ascon["reason"].startswith("old-bc is unsupported")
    with Store.open(tmp_path / "reports") as store:
        assert store.load().libraries.set_index("library")["version"]["old-bc"] == "1.78.1"
