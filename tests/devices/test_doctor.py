import re

import pytest
from click.testing import CliRunner

from cryptobench.cli import main
from cryptobench.devices import lock
from cryptobench.doctor import privacy
from cryptobench.doctor.phone import parse_free_bytes
from cryptobench.doctor.trial import load_trial
from cryptobench.sensors.batterystats import parse_checkin, parse_text
from cryptobench.study.libraries import library_names
from tests.devices.test_parsers import CAPTURES

CHECKIN = """\
9,0,i,vers,35,190,A,B
9,0,i,uid,10123,org.dating.app
9,0,l,bt,0,1000,1000,1000,1000,1700000000000,0,0,4000
9,0,l,pws,4000,1.5,0,0
9,2000,l,pwi,uid,0.25,0,0,0
9,2000,l,cpu,2400,100,0
9,10123,l,sy,"mail/someone@example.org",5,1
"""


def doctor(*arguments):
    return CliRunner().invoke(main, ["doctor", *map(str, arguments)], catch_exceptions=False)


def test_a_full_check_runs_the_payloads_and_leaves_the_phone_as_it_was(phones, tmp_path):
    lab = phones(payloads=["java", "jni", "boringssl"])
    lab.proxy({"usb 1": lab[0]})
    before = lab[0].state()
    result = doctor("--full", "--only", "benchmark=jni", "--save", tmp_path / "check.txt")
    assert result.exit_code == 0, result.output
    passed = set(re.findall(r"^  ok +([\w ]+):", result.stdout, re.MULTILINE))
    assert passed >= {
        "Java runtime",
        "native code",
        "jni",
        "pinning",
        "hung processes",
        "airplane mode",
        "screen",
    }
    assert lab[0].state() == before
    assert "cmd connectivity airplane-mode enable" in lab[0].calls()
    assert "jni,platform," in (tmp_path / "check.txt").read_text(encoding="utf-8")


def test_the_full_check_covers_every_library():
    assert {planned.cell.library for planned in load_trial(()).cells} == set(library_names()) - {"sunjce"}


def test_each_problem_comes_with_its_mending_and_the_record_names_nobody(phones, tmp_path):
    lab = phones(3, payloads=["java", "boringssl"], disk="32m")
    lab.proxy({"R58M1": lab[0], "R58M2": lab[1], "R58M3": lab[2], "ZX1": "unauthorized"})
    lab[0].set_battery(level=5)
    lab[0].remove_tools("app_process")
    lab[0].deny_sensors()
    lab[0].remove_service("thermalservice")
    lab[0].set_properties({"net.hostname": "someones-phone", "gsm.sim.operator.alpha": "Telco"})
    lab[0].replay("batterystats-c", CHECKIN)
    lab[1].fill_disk()
    with lock.hold(lab[2].device(), "a secret study"):
        result = doctor("--save", tmp_path / "check.txt")
    assert result.exit_code == 1
    for expected in (
        r"problem adb: unauthorized\s+Unlock the phone",
        r"problem battery: 5%.*\s+Charge it",
        r"note +temperature: none for the CPU.*\s+Cooling goes by the battery",
        r"problem Java runtime: .*app_process.*\s+Please report",
        r"problem space: no room .*\s+Free some storage",
        r"note +lock: a run holds this phone",
    ):
        assert re.search(expected, result.stdout), expected
    assert lab[2].calls() == []
    record = (tmp_path / "check.txt").read_text(encoding="utf-8")
    assert "9,2000,l,pwi,uid,0.25" in record
    assert "level: 5" in record
    assert re.findall(r"R58M|ZX1|TEST000|someone|Telco|dating|secret|127\.0\.0\.1", record) == []


def test_no_phone_is_a_note_unless_one_was_needed(phones):
    phones(0)
    result = doctor()
    assert (result.exit_code, "note    phones: No phone is attached" in result.stdout) == (0, True)
    assert doctor("--full").exit_code == 3
    assert "problem adb: no such phone" in doctor("--device", "ZX1").stdout
    assert "problem adb: The adb server" in doctor("--adb-server", "127.0.0.1:5999").stdout


def test_missing_build_tools_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    result = doctor("--device", "host")
    assert result.exit_code == 1
    assert re.search(r"problem Java builds: .*JDK\s+Install Maven", result.stdout)


@pytest.mark.parametrize(
    ("text", "free_bytes"),
    [
        (
            "Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/dm-5 900 100 800 12% /data\n",
            800 * 1024,
        ),
        ("Filesystem Size Used Free Blksize\n/data/local/tmp 12.5G 11.0G 1.5G 4096\n", 1.5 * 2**30),
        ("Filesystem 1K-blocks Used Available\n/dev/block/a-long-name\n 900 100 0 100% /data\n", 0),
        ("df: not found\n", None),
        ("", None),
    ],
)
def test_free_space(text, free_bytes):
    assert parse_free_bytes(text) == free_bytes


@pytest.mark.parametrize(
    "line",
    [
        "  mSerialNumber: GH43-0498",
        "  owner someone@example.org",
        "  peer 02:1a:2b:3c:4d:5e",
        "  peer 192.168.1.20:5555",
        "  peer fe80::1c2d:3e4f",
        "  id 351234567890123",
        "  caller=org.dating.app",
    ],
)
def test_a_vendors_personal_line_is_removed(line):
    kept = privacy.without_names(privacy.impersonal_dump("dumpsys battery", f"  level: 55\n{line}"), [])
    assert kept.startswith("  level: 55\n")
    assert line.split()[-1].split("=")[-1] not in kept


if CAPTURES.is_dir():

    @pytest.mark.parametrize("file", sorted(CAPTURES.glob("batterystats*/*")), ids=lambda file: file.name)
    def test_real_batterystats_lose_their_apps_and_keep_the_shells_charge(file):
        text = file.read_bytes().decode(errors="replace")
        kept = privacy.impersonal_dump("dumpsys batterystats", text) + "\n"
        assert not re.search(r"com\.|u0a\d|@", kept)
        parse = parse_checkin if "checkin" in file.parent.name else parse_text
        charges = [getattr(parse(each), "charge_mah", None) for each in (text, kept)]
        assert charges[0] == charges[1] or not isinstance(charges[0], float)
