"""Every reflective call into Android, against the real framework of each release."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.phone.lab import CACHE

SOURCES = Path(__file__).parents[2] / "device_payload/java/src/main/java/cryptobench"
RELEASES = {"6.0.1": 23, "9": 28, "11": 30, "12": 31, "14": 34, "17": 37}
ALWAYS = range(23, 100)
STRINGS = "(java.lang.String...)"
BUILDER_METHODS = {
    f"setBlockModes{STRINGS}": ALWAYS,
    f"setEncryptionPaddings{STRINGS}": ALWAYS,
    f"setSignaturePaddings{STRINGS}": ALWAYS,
    f"setDigests{STRINGS}": ALWAYS,
    f"setMgf1Digests{STRINGS}": range(35, 100),
    "setRandomizedEncryptionRequired(boolean)": ALWAYS,
    "setIsStrongBoxBacked(boolean)": range(28, 100),
    "build()": ALWAYS,
}
# A class's public members, each with the API levels that have it. The payload does without it on the others.
MEMBERS = {
    "android.os.Looper": {"static void prepareMainLooper()": ALWAYS},
    "android.app.ActivityThread": {
        "static void initializeMainlineModules()": range(30, 100),
        "static android.app.ActivityThread systemMain()": ALWAYS,
    },
    "android.security.keystore.AndroidKeyStoreProvider": {"static void install()": range(23, 31)},
    "android.security.keystore2.AndroidKeyStoreProvider": {"static void install()": range(31, 100)},
    "android.security.keystore.KeyProtection$Builder": {"Builder(int)": ALWAYS, **BUILDER_METHODS},
    "android.security.keystore.KeyGenParameterSpec$Builder": {
        "Builder(java.lang.String, int)": ALWAYS,
        "setKeySize(int)": ALWAYS,
        **BUILDER_METHODS,
    },
    "android.security.keystore.KeyInfo": {
        "implements java.security.spec.KeySpec": ALWAYS,
        "int getKeySize()": ALWAYS,
        "boolean isInsideSecureHardware()": ALWAYS,
        "int getSecurityLevel()": range(31, 100),
    },
    "android.security.keystore.KeyProperties": {
        "PURPOSE_ENCRYPT = 1;": ALWAYS,
        "PURPOSE_DECRYPT = 2;": ALWAYS,
        "PURPOSE_SIGN = 4;": ALWAYS,
        "SECURITY_LEVEL_UNKNOWN_SECURE = -1;": range(31, 100),
        "SECURITY_LEVEL_SOFTWARE = 0;": range(31, 100),
        "SECURITY_LEVEL_TRUSTED_ENVIRONMENT = 1;": range(31, 100),
        "SECURITY_LEVEL_STRONGBOX = 2;": range(31, 100),
    },
    "android.security.keystore.StrongBoxUnavailableException": {"extends java.security.": range(28, 100)},
    "android.security.KeyStoreException": {"int getErrorCode()": ALWAYS},
    "android.os.BatteryManager": {
        "BatteryManager()": ALWAYS,
        "long getLongProperty(int)": ALWAYS,
        "BATTERY_PROPERTY_CURRENT_NOW = 2;": ALWAYS,
        "BATTERY_PROPERTY_STATUS = 6;": range(26, 100),
    },
    "android.os.ServiceManager": {"static android.os.IBinder getService(java.lang.String)": ALWAYS},
    "android.os.IPowerManager$Stub": {
        "static android.os.IPowerManager asInterface(android.os.IBinder)": ALWAYS
    },
    "android.os.IPowerManager": {
        "acquireWakeLock(android.os.IBinder, int, java.lang.String, java.lang.String": ALWAYS
    },
    "android.os.IBinder": {"interface android.os.IBinder": ALWAYS},
    "android.os.Binder": {"android.os.Binder()": ALWAYS},
    "android.os.Build$VERSION": {"static final int SDK_INT": ALWAYS},
    "android.os.Debug": {
        "static long threadCpuTimeNanos()": ALWAYS,
        "static java.lang.String getRuntimeStat(java.lang.String)": ALWAYS,
    },
    "android.os.SystemProperties": {"static java.lang.String get(java.lang.String)": ALWAYS},
    "android.system.Os": {"static int getpid()": ALWAYS, "static int gettid()": ALWAYS},
}


def declarations(release):
    """The public members of each class that the release has."""
    jars = list(CACHE.glob(f"jars/android-all-{release}[-_]*.jar"))
    if not jars:
        pytest.skip("Android's framework jars are missing. To enable: sudo .ci/run")
    command = ["javap", "-J-XX:TieredStopAtLevel=1", "-public", "-constants", "-cp", jars[0], *MEMBERS]
    listing = subprocess.run(command, capture_output=True, text=True).stdout.replace("native ", "")
    classes = re.finditer(r"^public [a-z ]*(?:class|interface) (\S+).*?^}", listing, re.MULTILINE | re.DOTALL)
    return {found[1]: found[0] for found in classes}


@pytest.mark.parametrize(("release", "level"), RELEASES.items())
def test_the_framework_has_what_the_payload_calls(release, level):
    declared = declarations(release)
    wrong = [
        f"{name}: {member}"
        for name, members in MEMBERS.items()
        for member, levels in members.items()
        if (member in declared.get(name, "")) != (level in levels)
    ]
    assert wrong == []
    (rest,) = re.findall(r"acquireWakeLock\((?:[^,]*,){4}(.*)\)", declared["android.os.IPowerManager"])
    assert not {"boolean", "long"} & set(rest.replace(",", " ").split()), "only an int or a null is passed"


def test_no_reflective_call_is_missing_from_the_table():
    listed = " ".join(member for members in MEMBERS.values() for member in members)
    for file in SOURCES.rglob("*.java"):
        source = file.read_text(encoding="utf-8")
        classes = re.findall(r'"(android\.[\w.$]+)"', source)
        assert set(classes) <= set(MEMBERS), file
        if classes:
            calls = re.findall(
                r'\b(?:getMethod|getField|ask|set|setName|find|equals)\([^"()]*"(\w+)"', source
            )
            hidden = [name for name in calls if re.match(r"[a-z]+[A-Z]|[a-z]+id$|install|SDK_", name)]
            assert [name for name in hidden if name not in listed] == [], file
