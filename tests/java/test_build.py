"""Building and finding the Java payload and the JNI library."""

import shutil
import struct
import zipfile

import pytest

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.locations import bundled
from cryptobench.payload import dex, java, jni, prebuilt
from cryptobench.payload.artifact import ABIS, Artifact
from cryptobench.payload.jdk import jdk_home
from cryptobench.payload.provide import provide
from cryptobench.payload.tools import INSTALLED_ONLY


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def jdk():
    try:
        return jdk_home()
    except MissingToolError as error:
        pytest.skip(str(error))


@pytest.fixture
def only_on_path(tmp_path, monkeypatch):
    """Empties PATH, and gives a function that puts a shell script on it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv(INSTALLED_ONLY, "1")

    def add(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (folder / name).chmod(0o755)

    return add


def test_no_maven_says_what_to_install(empty_cache, only_on_path):
    with pytest.raises(MissingToolError, match=r"Maven is not installed.*apt-get install maven"):
        provide("java", "art")
    assert not [entry for entry in (empty_cache / "builds").iterdir() if entry.is_dir()]


def test_no_jdk_says_what_to_install(empty_cache, only_on_path):
    only_on_path("mvn", "exit 1")
    with pytest.raises(MissingToolError, match=r"Java is not installed.*default-jdk"):
        provide("java", "jvm")


def test_a_runtime_is_not_taken_for_a_jdk(empty_cache, only_on_path, tmp_path):
    only_on_path("java", f"echo '  java.home = {tmp_path}'; echo '  java.specification.version = 17'")
    with pytest.raises(MissingToolError, match="has no javac"):
        jdk_home()


def test_java_8_is_too_old(empty_cache, only_on_path, tmp_path):
    only_on_path("java", f"echo '  java.home = {tmp_path}'; echo '  java.specification.version = 1.8'")
    only_on_path("javac", "")
    with pytest.raises(MissingToolError, match="is Java 8, which is too old"):
        jdk_home()


def test_r8s_second_source_is_asked_second(jdk, empty_cache, only_on_path, tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk))
    calls = tmp_path / "calls"
    only_on_path("mvn", f"echo \"$*\" >>{calls}; echo '[ERROR] Could not find artifact r8'; exit 1")
    with pytest.raises(MissingToolError, match="Could not find artifact r8"):
        java.fetch_r8(lambda _: None)
    assert ["google" in call for call in calls.read_text(encoding="utf-8").splitlines()] == [False, True]


@pytest.mark.parametrize(
    ("member", "complaint"),
    [
        ("Object tooNew = java.time.Instant.now();", "Undefined reference: java.time.Instant"),
        ("java.util.List raw;", "raw type"),
    ],
    ids=["newer-than-api-21", "warning"],
)
def test_the_build_refuses(member, complaint, jdk, empty_cache, tmp_path, monkeypatch):
    sources = tmp_path / "java/src/main/java"
    sources.mkdir(parents=True)
    shutil.copy(bundled("device_payload") / "java/pom.xml", tmp_path / "java")
    (sources / "Bad.java").write_text(f"class Bad {{ {member} }}", encoding="utf-8")
    monkeypatch.setattr(java, "bundled", lambda _: tmp_path)
    with pytest.raises(BuildError, match=complaint) as caught:
        provide("java", "jvm")
    assert not isinstance(caught.value, MissingToolError)


def test_dex_files_are_stored_aligned(tmp_path):
    contents = {"classes.dex": b"dex\none", "classes2.dex": b"dex\nsecond", "classes3.dex": b"dex\nthird"}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    dex.pack(sorted(tmp_path.iterdir()), tmp_path / "out.jar")
    assert [(tmp_path / "out.jar").read_bytes().index(content) % 4 for content in contents.values()] == [
        0
    ] * 3
    with zipfile.ZipFile(tmp_path / "out.jar") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents


@pytest.mark.parametrize(("abi", "machine"), list(zip(ABIS, (183, 40, 62), strict=True)))
def test_the_jni_library_needs_no_libc(abi, machine):
    image = provide("jni", abi).files[0].read_bytes()
    assert struct.unpack_from("<H", image, 18) == (machine,)
    assert b"Java_cryptobench_jni_JniCopy_copy\0" in image
    assert not [name for name in (b"libc.so", b"memcpy", b"__aeabi", b"__stack_chk") if name in image]


@pytest.mark.parametrize(
    ("system", "cpu", "target"),
    [
        ("Linux", "aarch64", "arm64-v8a"),
        ("Darwin", "arm64", "macos-arm64"),
        ("Windows", "AMD64", "windows-x86_64"),
    ],
)
def test_the_workstations_jni_target(system, cpu, target, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: cpu)
    assert jni.host_target() == target


def test_a_prebuilt_payload_comes_before_any_build(empty_cache, only_on_path, tmp_path, monkeypatch):
    files = (tmp_path / "z.jar", tmp_path / "a.jar")
    for file in files:
        file.write_bytes(file.name.encode())
    built = Artifact(name="java", target="art", files=files, version="7", build_flags="-x")
    prebuilt.save(built, tmp_path / "prebuilt")
    monkeypatch.setattr("cryptobench.payload.provide.bundled", lambda name: tmp_path / name)

    shipped = provide("java", "art")
    assert (shipped.sha256, shipped.version, shipped.build_flags) == (built.sha256, "7", "-x")
    assert not empty_cache.exists()
    shipped.files[0].unlink()
    with pytest.raises(BuildError, match=r"z\.jar is missing"):
        provide("java", "art")


def test_the_command_goes_on_past_what_it_cannot_build(cli, empty_cache, only_on_path):
    result = cli("payload", "build", "--library", "Platform,jni", "--abi", "x86_64")
    assert result.exit_code == 1
    assert result.stderr.count("Maven is not installed") == 1
    ((name, target, path),) = (line.split("\t") for line in result.stdout.splitlines())
    assert (name, target) == ("jni", "x86_64")
    assert path.startswith(str(empty_cache))


@pytest.mark.parametrize(("option", "choice"), [("--library", "openssl"), ("--abi", "arm64-v8a")])
def test_the_command_lists_the_choices(cli, option, choice):
    result = cli("payload", "build", option, "mips")
    assert result.exit_code == 2
    assert choice in result.stderr
