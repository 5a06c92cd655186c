"""The test phone is as awkward as the phones that it stands for."""

import os
import re
import time

import pytest

from cryptobench.payload.provide import provide
from tests.phone.lab import wait_for

BIG = max(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
CPUS = "/sys/devices/system/cpu"
PIN = f"taskset -p {1 << BIG:x} $$ >/dev/null"
LOAD = "(while :; do :; done) & sleep 0.5"
MASK = "grep Cpus_allowed_list /proc/$$/status"
LOWERED = "-Xjitwarmupthreshold:64 -Xjitthreshold:128"
two_cores = pytest.mark.skipif(BIG == 0, reason="the only core never rests")


def start_java(phone, options="", env="", main="cryptobench.Main"):
    """What a payload that gets no job prints, and then its exit code."""
    [jar] = phone.device().deploy(provide("java", "art").files[:1])
    return phone.shell(f"{env} CLASSPATH={jar} app_process {options} / {main} </dev/null 2>&1; echo exit $?")


@two_cores
@pytest.mark.parametrize("profile", ["snapdragon", "old"])
def test_a_resting_core_takes_a_pin_only_under_load_and_drops_it_when_idle(phones, profile):
    phone = phones(profile=profile)[0]
    # On a busy machine, the shell's own start can count as load.
    wait_for(lambda: "Invalid argument" in phone.shell(f"sleep 0.3; {{ {PIN}; }} 2>&1"))
    loaded, idle = phone.shell(f"{LOAD}; {PIN}; {MASK}; kill $!; sleep 1; {MASK}").splitlines()
    assert loaded.split()[1] == str(BIG) != idle.split()[1]


@two_cores
@pytest.mark.parametrize(("profile", "stays_online"), [("snapdragon", True), ("old", False)])
def test_only_a_hotplugged_core_leaves_sysfs(phones, profile, stays_online):
    phone = phones(profile=profile)[0]
    look = f"read online <{CPUS}/online; echo $online; [ -d {CPUS}/cpu{BIG}/cpufreq ] && echo cpufreq"
    loaded = phone.shell(f"{LOAD}; {look}; kill $!").split()
    idle = phone.shell(f"sleep 1; {look}").split()
    assert "cpufreq" in loaded
    assert (idle[0] == loaded[0], "cpufreq" in idle) == (stays_online, stays_online)


def test_pins_can_be_refused_for_good(phones):
    phone = phones(profile="pixel")[0]
    assert phone.shell(f"sleep 0.3; {PIN}; {MASK}").split()[1] == str(BIG)
    phone.refuse_pins()
    assert "Invalid argument" in phone.shell(f"{LOAD}; {{ {PIN}; }} 2>&1; kill $!")


@pytest.mark.parametrize(
    ("profile", "sdk", "readable"),
    [("pixel", 34, ["current_now"]), ("snapdragon", 33, []), ("old", 23, ["temp", "current_now"])],
)
def test_what_the_shell_may_read(phones, profile, sdk, readable):
    phone = phones(profile=profile)[0]
    device = phone.device()
    rails = "/sys/bus/iio/devices/*/energy_value"
    files = device.read_files(["/sys/class/*/thermal_zone0/temp", "/sys/class/*/battery/current_now", rails])
    assert [path.rpartition("/")[2] for path, text in files.items() if text] == readable
    assert (device.info.sdk, bool(device.read_files([rails]))) == (sdk, profile == "pixel")
    assert "level: 80" in phone.shell("dumpsys battery")
    assert "450000" not in phone.shell("cmd battery get -f current_now 2>&1")


def test_the_current_is_told_from_android_15(phones):
    phone = phones()[0]
    phone.set_properties({"ro.build.version.sdk": 35})
    assert phone.shell("cmd battery get -f current_now") == "450000\n"


@pytest.mark.parametrize(("profile", "limit_c"), [("pixel", 37), ("snapdragon", 38)])
def test_the_thermal_status_follows_the_skin_alone(phones, profile, limit_c):
    phone = phones(profile=profile)[0]
    phone.set_temperature(cpu_c=90, skin_c=limit_c - 0.1)
    assert "Thermal Status: 0" in phone.shell("dumpsys thermalservice")
    phone.set_temperature(cpu_c=35, skin_c=limit_c)
    assert "Thermal Status: 1" in phone.shell("dumpsys thermalservice")


def test_an_old_phone_has_crlf_few_tools_and_a_clock_that_follows_the_die(phones):
    lab = phones(profile="old")
    phone = lab[0]
    assert phone.shell("command -v cmd sha256sum; command -v md5sum") == "/system/bin/md5sum\n"
    assert "shell_v2" not in lab.adb("features")
    (phone.tmp / "lines").write_text("a\n")
    with os.popen("adb shell cat /data/local/tmp/lines </dev/null | od -An -c") as output:
        assert output.read().split() == ["a", "\\r", "\\n"]
    phone.set_temperature(cpu_c=70)
    assert phone.shell(f"cat {CPUS}/cpu0/cpufreq/scaling_max_freq") == "1200000\n"


def test_a_plug_change_wakes_a_pixels_screen(phones):
    phone = phones(profile="pixel")[0]
    for change in ("unplug", "reset"):
        phone.shell(f"input keyevent KEYCODE_SLEEP; dumpsys battery {change}")
        assert phone.state()["screen"] == "Awake"


def test_xiaomi_refuses_settings_and_keys_until_its_switch_is_on(phones):
    phone = phones(profile="snapdragon")[0]
    before, script = phone.state(), "exec 2>&1; settings put global a 1; input keyevent KEYCODE_SLEEP"
    assert (phone.shell(script).count("SecurityException"), phone.state()) == (2, before)
    phone.allow_security_settings()
    assert phone.shell(script) == ""
    assert phone.state() == before | {"setting.global.a": "1", "screen": "Asleep"}


def test_the_shell_sets_only_its_own_properties_and_noise_comes_first(phones):
    phone = phones()[0]
    assert "Failed" in phone.shell("setprop dalvik.vm.usejit false 2>&1")
    phone.shell("setprop security.perf_harden 0")
    phone.make_noisy()
    assert re.fullmatch(r"WARNING: linker: .*\n0\n", phone.shell("getprop security.perf_harden 2>&1"))


def test_the_schedulers_polling_is_not_charged_to_the_shell(phones):
    phone = phones(profile="snapdragon")[0]
    script = ". /system/services/common.sh; count; echo $(cut -d' ' -f4,5 $STATE/counters)"
    every = "cat /proc/[0-9]*/stat | grep -F '(scheduler)' | cut -d' ' -f14,15"
    polling = wait_for(lambda: (ticks := sum(map(int, phone.shell(every).split()))) >= 10 and ticks, 120)
    counted, *rows = phone.shell(f"{script}; cat /proc/[0-9]*/stat").splitlines()
    spent = sum(int(field) for row in rows for field in row.rpartition(")")[2].split()[11:15])
    assert sum(map(int, counted.split())) <= spent - polling


def test_the_callers_thresholds_beat_the_stock_ones_and_lose_to_a_property(phones):
    phone = phones(payloads=["java"], runtime="art", profile="pixel")[0]
    phone.set_properties({"dalvik.vm.jitthreshold": 4096})
    assert "exit 134" not in start_java(phone, LOWERED)
    thresholds = [option for option in phone.vm_options() if option.startswith("-Xjitthreshold")]
    assert [option.partition(":")[2] for option in thresholds] == ["65472", "128", "4096"]


@pytest.mark.parametrize(
    ("profile", "options", "main", "fault", "reason"),
    [
        ("pixel", "", "cryptobench.Main", "Could not create image space", "Could not create image space"),
        ("pixel", "", "no.Such", None, "ClassNotFoundException"),
        ("pixel", "-Xjitthreshold:65535", "cryptobench.Main", None, "Check failed"),
        ("old", LOWERED, "cryptobench.Main", None, "Unrecognized option -Xjitwarmupthreshold"),
    ],
)
def test_art_says_only_in_the_log_why_it_died(phones, profile, options, main, fault, reason):
    phone = phones(payloads=["java"], runtime="art", profile=profile)[0]
    if fault:
        phone.break_runtime(fault)
    said = start_java(phone, options, main=main)
    assert (int(said.split()[-1]) > 128, reason in said) == (True, False)
    assert re.search(rf"F/art +\( *\d+\): .*{reason}", phone.shell("logcat -d -b crash -b main -v brief"))


def test_android_6_compiles_a_jar_once_for_each_cache(phones):
    phone = phones(payloads=["java"], profile="old")[0]
    phone.set_compile_time(1)
    phone.shell("mkdir -p /data/local/tmp/a/dalvik-cache /data/local/tmp/b/dalvik-cache")
    started_s = time.monotonic()
    for folder in "aab":
        start_java(phone, env=f"ANDROID_DATA=/data/local/tmp/{folder}")
    assert time.monotonic() - started_s > 2
    assert sum(call.startswith("dex2oat") for call in phone.calls()) == 2
    assert "-Xusejit:false" in phone.vm_options()


def test_the_jit_compiles_unless_a_property_forbids_it(phones):
    phone = phones(payloads=["java"], runtime="art")[0]
    script = "sleep 2 | CLASSPATH={} app_process {} -verbose:jit / cryptobench.Main 2>&1"
    [jar] = phone.device().deploy(provide("java", "art").files[:1])
    command = "export ANDROID_LOG_TAGS='*:i'; " + script.format(jar, LOWERED)
    assert "Compiling method" in phone.shell(f"{command}; logcat -d")
    phone.set_properties({"dalvik.vm.usejit": "false"})
    assert "Compiling method" not in phone.shell(f"{command}; logcat -d")


@pytest.mark.parametrize(
    ("config", "folder", "said"),
    [
        ("buffers { size_kb: 64 } duration_ms: 1", "misc/perfetto-traces", "exit 0"),
        ("buffers { size_kb: 64 } collect_power_rails: true", "misc/perfetto-traces", "config is invalid"),
        ("buffers { size_kb: 64 } duration_ms: 1", "local/tmp", "Permission denied"),
    ],
)
def test_perfetto_keeps_to_the_real_schema_and_its_own_folder(phones, config, folder, said):
    phone = phones(profile="pixel")[0]
    assert said in phone.shell(
        f"echo '{config}' | perfetto --txt -c - -o /data/{folder}/t 2>&1; echo exit $?"
    )


def test_android_15_samples_the_charge_late_and_a_full_phone_resets_at_its_unplugging(phones):
    phone = phones()[0]
    phone.set_properties({"ro.build.version.sdk": 35})
    phone.set_battery(level=95)
    phone.shell("dumpsys battery unplug; for i in $(seq 30); do getprop; done; sleep 1.1")
    assert phone.state()["battery-history"] == "erased"
    assert ",pwi," not in phone.shell("dumpsys batterystats --write; dumpsys batterystats -c")
    assert ",pwi," in phone.shell("dumpsys batterystats --usage; dumpsys batterystats -c")


def test_batterystats_books_late(phones):
    phone = phones()[0]
    phone.set_battery(plugged=False)
    work = "(while read -r s </proc/self/stat; set -- $s; ((${14} + ${15} < 40)); do :; done)"

    def booked_ms(first):
        script = f"{work}; sleep 1.1; {first}; dumpsys batterystats --reset; dumpsys batterystats -c"
        found = re.search(r",cpu,(\d+),(\d+)", phone.shell(script))
        return int(found[1]) + int(found[2]) if found else 0

    assert booked_ms("true") >= 400 > booked_ms("dumpsys batterystats --write")
