import re

import pytest
from click.testing import CliRunner

from cryptobench.cli import main
from cryptobench.devices import lock
from cryptobench.doctor import privacy
from cryptobench.doctor.trial import load_trial
from cryptobench.sensors.batterystats import parse_checkin, parse_text
from cryptobench.study.libraries import library_names
from tests.captures import EXPECTED, captures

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


def test_a_big_core_that_cannot_be_held_is_a_problem(phones):
    phones(payloads=["java", "boringssl"], profile="snapdragon")[0].refuse_pins()
    result = doctor("--full", "--only", "benchmark=instructions-off", "--only", "library=boringssl")
    assert result.exit_code == 1
    assert "problem big core: native code could not hold core" in result.stdout
    assert "problem big core: 1 of 1 cells could not hold it" in result.stdout
    assert "No problems" not in result.output


def test_an_awkward_phones_habits_are_named(phones):
    lab = phones(payloads=["java", "boringssl"], profile="snapdragon", runtime="art")
    lab[0].make_noisy()
    lab[0].set_properties({"dalvik.vm.jitthreshold": 10000, "ro.build.characteristics": "tv"})
    result = doctor()
    for expected in (
        r"note +system: this is a television",
        r"note +shell: its commands print the linker's warnings",
        r"note +JIT: our code is compiled after 10,000 calls",
        r"note +big core: it is parked when idle",
        r"ok +skin: ",
        r"(ok|note) +cycles: ",
    ):
        assert re.search(expected, result.stdout), result.stdout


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
        assert re.search(expected, result.stdout), result.stdout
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
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path))
    monkeypatch.setenv("CRYPTOBENCH_INSTALLED_TOOLS_ONLY", "1")
    result = doctor("--device", "host")
    assert result.exit_code == 1
    assert re.search(r"problem Java: Java is not installed\s+Install it", result.stdout)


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


@captures(*(folder for folder in {name.split("/")[0] for name in EXPECTED} if "batterystats" in folder))
def test_real_batterystats_lose_their_apps_and_keep_the_shells_charge(text, expected):
    kept = privacy.impersonal_dump("dumpsys batterystats", text) + "\n"
    assert not re.search(r"com\.|u0a\d|@", kept)
    for parse in (parse_checkin, parse_text):
        before, after = (getattr(parse(each), "charge_mah", None) for each in (text, kept))
        assert before == after or not isinstance(before, float)
