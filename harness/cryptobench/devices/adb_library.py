"""adbutils' names. Its import fails on a port variable that is empty, which to adb means the default port."""

import os

_port = os.environ.pop("ANDROID_ADB_SERVER_PORT", None)
try:
    from adbutils import AdbConnection, AdbError, AdbTimeout, adb_path
finally:
    if _port is not None:
        os.environ["ANDROID_ADB_SERVER_PORT"] = _port

__all__ = ["AdbConnection", "AdbError", "AdbTimeout", "adb_path"]
