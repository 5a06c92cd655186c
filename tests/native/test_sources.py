"""Fetching a source from an archive that the user supplies, or from a server that stands for its makers."""

import functools
import hashlib
import http.server
import io
import tarfile
import threading
from dataclasses import replace

import pytest

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.native import releases
from cryptobench.payload.native.registries import Crate, DebianSource, DownloadError, distribution_mirror
from cryptobench.payload.native.sources import PACKAGES_ONLY, SUPPLIED, PinnedSource, fetch
from cryptobench.payload.tools import INSTALLED_ONLY
from tests.native.jobs import quietly

FILES = {"lib-1/src/a.c": b"int a;", "lib-1/../../escaped": b"no", "other/b.c": b"int b;"}


@pytest.fixture
def supplied(tmp_path, monkeypatch):
    """An empty folder of archives, on a machine with an empty cache and neither cargo nor apt."""
    folder = tmp_path / "my archives"
    folder.mkdir()
    monkeypatch.setenv(SUPPLIED, str(folder))
    monkeypatch.setenv(INSTALLED_ONLY, "1")
    for name in ("CRYPTOBENCH_CACHE", "CARGO_HOME", "PATH"):
        monkeypatch.setenv(name, str(tmp_path / name))
    return folder


@pytest.fixture
def source(supplied):
    package = Crate("lib", "1")
    with tarfile.open(supplied / package.archive, "w:gz") as tar:
        for name, content in FILES.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
        link = tarfile.TarInfo("lib-1/link")
        link.type, link.linkname = tarfile.SYMTYPE, ".."
        tar.addfile(link)
    sha256 = hashlib.sha256((supplied / package.archive).read_bytes()).hexdigest()
    return PinnedSource(name="lib", version="1", package=package, sha256=sha256, root="lib-1")


def test_only_the_librarys_plain_files_are_unpacked(source, tmp_path):
    tree = fetch(source, quietly)
    assert sorted(file.relative_to(tree).as_posix() for file in tree.rglob("*")) == ["src", "src/a.c"]
    assert (tree / "src/a.c").read_bytes() == b"int a;"
    assert not list(tmp_path.rglob("escaped"))


def test_a_second_fetch_needs_no_archive(source, supplied):
    tree = fetch(source, quietly)
    (supplied / source.package.archive).unlink()
    assert fetch(source, quietly) == tree


def test_a_renamed_archive_is_found_by_its_hash(source, supplied):
    (supplied / source.package.archive).rename(supplied / "download (1).tar.gz")
    assert (fetch(source, quietly) / "src/a.c").is_file()


def test_a_damaged_archive_is_refused_and_leaves_nothing(source, supplied, tmp_path):
    with (supplied / source.package.archive).open("ab") as archive:
        archive.write(b"!")
    with pytest.raises(BuildError, match=f"not {source.sha256}"):
        fetch(source, quietly)
    assert not [path for path in (tmp_path / "CRYPTOBENCH_CACHE/sources").iterdir() if path.is_dir()]


def test_an_interrupted_fetch_starts_again(source):
    def interrupt(_line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(source, interrupt)
    assert (fetch(source, quietly) / "src/a.c").is_file()


@pytest.mark.parametrize(
    ("package", "tool"),
    [(Crate("absent", "2"), "cargo"), (DebianSource("absent", "trixie", "absent_2.orig.tar.gz"), "apt-get")],
)
def test_a_missing_client_names_it_and_the_file_to_supply(source, package, tool):
    with pytest.raises(MissingToolError) as raised:
        fetch(replace(source, package=package, sha256="0" * 64), quietly)
    assert all(word in str(raised.value) for word in (tool, package.archive, "0" * 64, SUPPLIED))


def test_a_folder_that_does_not_exist_is_named(source, supplied, monkeypatch):
    monkeypatch.setenv(SUPPLIED, str(supplied / "typo"))
    with pytest.raises(MissingToolError, match="typo, which is not a folder"):
        fetch(source, quietly)


def test_the_mirror_is_the_distributions_own():
    uris = (
        "'https://vendor.example/apt/dists/bookworm/stable/binary-amd64/Packages.xz' a 0\n"
        "'http://mirror.example/security/dists/bookworm-security/main/binary-amd64/Packages.xz' b 0\n"
        "'http://mirror.example/debian/dists/bookworm/main/binary-amd64/Packages.xz' c 0\n"
    )
    assert distribution_mirror(uris, "bookworm") == "http://mirror.example/debian"
    assert distribution_mirror(uris, "noble") is None


@pytest.fixture
def released(source, supplied, monkeypatch):
    """The source as Debian's, with its archive on a local server only."""
    monkeypatch.delenv(SUPPLIED)
    monkeypatch.delenv(PACKAGES_ONLY)
    monkeypatch.setenv("no_proxy", "*")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=supplied)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        url = f"http://127.0.0.1:{server.server_port}/{source.package.archive}"
        yield replace(source, package=DebianSource("lib", "trixie", "lib_1.orig.tar.gz"), release_url=url)
        server.shutdown()
        thread.join()


def test_without_apt_the_makers_archive_is_used(released):
    assert (fetch(released, quietly) / "src/a.c").read_bytes() == b"int a;"


def test_when_debian_has_moved_on_the_makers_archive_is_used(released, monkeypatch):
    def another_version(package, _scratch):
        raise DownloadError(f"it now has another version of {package.name}")

    monkeypatch.setattr(DebianSource, "download", another_version)
    assert (fetch(released, quietly) / "src/a.c").is_file()


def test_a_repacked_package_gives_way_to_the_makers_archive(released, monkeypatch, tmp_path):
    (tmp_path / "repacked").write_bytes(b"other bytes")
    monkeypatch.setattr(DebianSource, "download", lambda *_: tmp_path / "repacked")
    assert (fetch(released, quietly) / "src/a.c").is_file()


def test_the_makers_are_not_asked_while_the_package_is_there(released, supplied, monkeypatch):
    monkeypatch.setattr(DebianSource, "download", lambda *_: supplied / "lib-1.crate")
    assert (fetch(replace(released, release_url=f"{released.release_url}.absent"), quietly) / "src").is_dir()


def test_the_makers_archive_must_have_the_pinned_hash(released):
    with pytest.raises(BuildError, match=f"not {'0' * 64}"):
        fetch(replace(released, sha256="0" * 64), quietly)


def test_when_both_fail_both_causes_are_named(released):
    with pytest.raises(MissingToolError, match=f"no apt-get.*404.*{SUPPLIED}"):
        fetch(replace(released, release_url=f"{released.release_url}.absent"), quietly)


def test_an_endless_download_is_cut_off(released, monkeypatch):
    monkeypatch.setattr(releases, "MAX_BYTES", 10)
    with pytest.raises(MissingToolError, match="sent over 10 bytes"):
        fetch(released, quietly)


def test_the_makers_can_be_ruled_out(released, monkeypatch):
    monkeypatch.setenv(PACKAGES_ONLY, "1")
    with pytest.raises(MissingToolError, match="no apt-get"):
        fetch(released, quietly)
