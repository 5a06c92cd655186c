import random
from pathlib import Path

import pytest

from cryptobench.devices.link import Link
from cryptobench.errors import DeviceError, DeviceFullError, DeviceLostError


@pytest.fixture
def files(tmp_path):
    made = [tmp_path / "payload", tmp_path / "classes.jar"]
    for seed, file in enumerate(made):
        file.write_bytes(random.Random(seed).randbytes(200_000))
    return made


def on_disk(phone, path):
    return phone.tmp / Path(path).relative_to("/data/local/tmp")


@pytest.mark.parametrize("kept", ["sha256sum", "sha1sum", "md5sum", None])
def test_only_what_differs_is_sent_whatever_checksum_tool_there_is(phones, files, kept):
    phone = phones()[0]
    phone.remove_tools(*{"sha256sum", "sha1sum", "md5sum"} - {kept})
    device = phone.device()
    copies = [on_disk(phone, path) for path in device.deploy(files)]
    stamps = [copy.stat().st_ctime_ns for copy in copies]
    files[1].write_bytes(files[1].read_bytes()[::-1])
    device.deploy(files)
    assert [copy.read_bytes() for copy in copies] == [file.read_bytes() for file in files]
    assert [copy.stat().st_ctime_ns == stamp for copy, stamp in zip(copies, stamps, strict=True)] == [
        True,
        False,
    ]
    assert {copy.stat().st_mode & 0o777 for copy in copies} == {0o555}


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda copy: copy.write_bytes(copy.read_bytes()[:1000]),
        lambda copy: copy.write_bytes(bytes(200_000)),
        lambda copy: copy.chmod(0o444),
        lambda copy: copy.rename(f"{copy}.part"),
        lambda copy: copy.parents[1].rename(copy.parents[2] / "moved"),
    ],
    ids=["deleted", "cut", "overwritten", "not-executable", "half-pushed", "folder-gone"],
)
def test_damage_is_healed(phones, files, damage):
    phone = phones()[0]
    device = phone.device()
    copy = on_disk(phone, device.deploy(files)[0])
    damage(copy)
    device.deploy(files)
    assert (copy.read_bytes(), copy.stat().st_mode & 0o777) == (files[0].read_bytes(), 0o555)
    assert sorted(each.name for each in copy.parent.iterdir()) == ["classes.jar", "payload"]


def test_a_push_that_breaks_off_leaves_the_old_file(phones, files, monkeypatch):
    phone = phones()[0]
    device = phone.device()
    copy = on_disk(phone, device.deploy(files)[0])
    old = copy.read_bytes()
    files[0].write_bytes(b"new")
    push = Link.push
    with monkeypatch.context() as patch, pytest.raises(DeviceLostError):
        patch.setattr(Link, "push", lambda *arguments: push(*arguments) or phone.unplug())
        device.deploy(files)
    assert copy.read_bytes() == old
    phone.plug()
    assert device.reconnect(30)
    device.deploy(files)
    assert copy.read_bytes() == b"new"


def test_other_versions_are_pruned_and_many_files_fit(phones, tmp_path):
    phone = phones()[0]
    phone.shell("mkdir -p /data/local/tmp/cryptobench/payload-0.0.1 /data/local/tmp/not-ours")
    many = [tmp_path / f"{number:060}" for number in range(40)]
    for file in many:
        file.write_text(file.name)
    paths = phone.device().deploy(many)
    assert [on_disk(phone, path).read_text() for path in paths] == [file.name for file in many]
    assert not (phone.tmp / "cryptobench/payload-0.0.1").exists()
    assert (phone.tmp / "not-ours").exists()


def test_a_users_file_keeps_its_name_off_the_phone_and_is_cleaned_up(phones, files, tmp_path):
    phone = phones()[0]
    device = phone.device()
    own = tmp_path / "diary $(id) é'.txt"
    own.write_bytes(b"private")
    [payload], path = device.deploy(files[:1]), device.deploy_input(own)
    assert "diary" not in path
    assert on_disk(phone, path).read_bytes() == b"private"
    device.clean_up()
    assert (on_disk(phone, device.work_dir).exists(), on_disk(phone, payload).exists()) == (False, True)


@pytest.mark.parametrize("size_bytes", [200_000, 20_000_000])
def test_a_full_disk_is_named_and_leaves_nothing_behind(phones, files, size_bytes):
    phone = phones(disk="1m")[0]
    device = phone.device()
    files[0].write_bytes(bytes(size_bytes))
    phone.fill_disk(leave_bytes=50_000)
    with pytest.raises(DeviceFullError, match="no room for payload"):
        device.deploy(files)
    assert list(phone.tmp.glob("cryptobench/*/*")) == []
    phone.free_disk()
    assert on_disk(phone, device.deploy(files[1:])[0]).read_bytes() == files[1].read_bytes()


def test_a_folder_that_root_made_is_explained(phones, files):
    phone = phones()[0]
    (phone.tmp / "cryptobench").mkdir()
    with pytest.raises(DeviceError, match=r"Permission denied.*root shell"):
        phone.device().deploy(files)
