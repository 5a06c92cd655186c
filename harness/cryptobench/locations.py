"""Where cryptobench finds its own files and keeps its cache and state."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """A top-level folder of the project, such as `configs`, in a wheel or in a checkout."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parents[1]) / name


def cache_dir() -> Path:
    """Downloaded sources and built payloads. Safe to delete."""
    return Path(os.environ.get("CRYPTOBENCH_CACHE") or platformdirs.user_cache_dir("cryptobench"))


def state_dir() -> Path:
    """Device locks, and the journals of what runs have changed on phones."""
    return Path(os.environ.get("CRYPTOBENCH_STATE") or platformdirs.user_state_dir("cryptobench"))


def store_file(results_dir: Path) -> Path:
    return results_dir / "results.db"
