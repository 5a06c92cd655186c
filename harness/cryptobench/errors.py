"""The errors that a user sees as a message, each with its exit code."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    NO_DEVICE = 3
    REGRESSION = 4
    INCONCLUSIVE = 5
    INTERRUPTED = 130


class CryptobenchError(Exception):
    """A fault whose message names the cause and the next step."""

    exit_code = ExitCode.FAILED


class UsageError(CryptobenchError):
    """The command cannot be carried out as typed."""

    exit_code = ExitCode.USAGE


class ConfigError(UsageError):
    """A config is wrong. The message has one line a fault."""


class NoDeviceError(CryptobenchError):
    """No usable device, or one that another run holds."""

    exit_code = ExitCode.NO_DEVICE


class DeviceError(CryptobenchError):
    """A device answered, and refused or failed."""


class DeviceLostError(DeviceError):
    """A device dropped or missed a deadline. It may come back."""


class DeviceFullError(DeviceError):
    """A device has no room for the payload or its files."""


class BuildError(CryptobenchError):
    """A payload did not build."""


class MissingToolError(BuildError):
    """This machine lacks a tool or a source that a build needs. The message says what to install."""


class StoreError(CryptobenchError):
    """The store cannot be read or written."""


class DiskFullError(StoreError):
    """The disk that holds the store has no room."""


class UnreadableStoreError(StoreError):
    """The store is absent, damaged or from a newer version, and was left untouched."""

    exit_code = ExitCode.USAGE
