import os

from cryptobench.payload import cache
from cryptobench.payload.provide import provide


def test_clean_keeps_todays_builds_their_parts_and_what_was_used_lately(tmp_path, monkeypatch, cli):
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path / "cache"))

    def build(name, fill=lambda folder: None):
        return cache.cached(name, ["x"], fill, print)

    with cache.noting(build=False):
        todays = provide("boringssl", "x86_64").files[0].parent
    todays.mkdir(parents=True)
    own, old = build("own", lambda _: build("own-part")), build("old", lambda _: build("old-part"))
    for name in ("own-part", "old", "old-part"):
        os.utime(cache.use_file(cache.entry(name, ["x"]).name), (0, 0))
    (old.parent / "killed-1.partial-2").mkdir()

    def left():
        return {path for path in old.parent.iterdir() if path.is_dir()}

    assert "Would drop 3 builds" in cli("payload", "clean", "--dry-run").stderr and len(left()) == 6
    cli("payload", "clean")
    assert left() == {todays, own, cache.entry("own-part", ["x"])}
    cli("payload", "clean", "--days", 0)
    assert left() == {todays}
