import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptobench.config import units
from cryptobench.study.units import format_duration, format_size


@pytest.mark.parametrize(
    ("text", "size_bytes"),
    [
        ("1350", 1350), ("0128", 128), ("1kib", 1024), ("1 KiB", 1024), ("1\u00a0KiB", 1024), ("1 KB", 1000),
        ("0.01 MB", 10_000), (".5 MiB", 2**19), ("1e6", 10**6), ("1_024", 1024), ("64 bytes", 64),
        ("128.0", 128), ("16 GiB", 2**34),
    ],
)  # fmt: skip
def test_sizes(text, size_bytes):
    assert units.parse_size(text) == size_bytes


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1,5 MB", "write 1.5 MB"), ("1,024", "write 1024 or 1.024"), ("1.000", "write 1 or 1000"),
        ("16k", "16 KiB or 16 KB"), ("0.01 MiB", "nearest is 10486"), ("17 GiB", "16 GiB"),
        ("0", "at least 1"), ("-1", "not a size"), ("1 Mbit", "unknown unit"), ("nan", "not a size"),
        ("1e99", "16 GiB"), ("9" * 5000, "not a size"),
    ],
)  # fmt: skip
def test_sizes_that_are_refused(text, advice):
    with pytest.raises(ValueError, match=advice):
        units.parse_size(text)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("1.5 min", 90),
        ("8h", 28800),
        ("1h30m", 5400),
        ("1 h 30 min", 5400),
        ("250 MS", 0.25),
        ("0", 0),
    ],
)
def test_durations(text, seconds):
    assert units.parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["20", "1,5 min", "1:30", "-5s", "5 parsecs", "", "1h30"])
def test_durations_that_are_refused(text):
    with pytest.raises(ValueError, match=r"unit|ambiguous|not a duration"):
        units.parse_duration(text)


def test_a_percentage_needs_its_sign():
    assert units.parse_percent("2 %") == units.parse_percent("2%") == 0.02
    with pytest.raises(ValueError, match=r"0\.02% or 2%"):
        units.parse_percent("0.02")


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0.25, "250 ms"), (45, "45 s"), (9.99, "10 s"), (720, "12 min"), (12000, "3 h 20 min")],
)
def test_durations_for_people(seconds, text):
    assert format_duration(seconds) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(1, 16), st.sampled_from([1, 1000, 1024, 1350, 10**6, 2**20, 2**30]))
def test_a_formatted_size_reads_back(count, unit):
    assert units.parse_size(format_size(count * unit)) == count * unit
