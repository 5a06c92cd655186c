import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cryptobench.errors import BuildError
from cryptobench.payload.cache import cached, content_key, entry


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def writing(text):
    return lambda folder: (folder / "made").write_text(text)


def made(ingredients, fill, progress=lambda _: None):
    return (cached("thing", ingredients, fill, progress) / "made").read_text()


def folders(cache):
    return [path for path in (cache / "builds").iterdir() if path.is_dir()]


def test_the_same_ingredients_are_built_once():
    assert made(["a"], writing("first")) == "first"
    assert made(["a"], writing("second")) == "first"
    assert made(["b"], writing("third")) == "third"


def test_a_key_follows_names_and_content_but_not_place(tmp_path):
    def tree(place, name, text):
        (tmp_path / place / "sub").mkdir(parents=True)
        (tmp_path / place / "sub" / name).write_text(text)
        return content_key([tmp_path / place])

    original = tree("one", "a.c", "x")
    assert tree("moved", "a.c", "x") == original
    assert tree("edited", "a.c", "y") != original
    assert tree("renamed", "b.c", "x") != original
    assert content_key(["ab", "c"]) != content_key(["a", "bc"])


def test_ctrl_c_leaves_nothing(cache):
    def interrupted(folder):
        writing("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        made(["a"], interrupted)
    assert folders(cache) == []
    assert made(["a"], writing("whole")) == "whole"


def test_a_killed_build_is_never_used_and_is_cleared(cache):
    script = (
        "import os; from cryptobench.payload.cache import cached;"
        "cached('thing', ['a'], lambda f: ((f / 'made').write_text('half'), os._exit(9)), print)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert len(folders(cache)) == 1
    assert not entry("thing", ["a"]).exists()
    assert made(["a"], writing("whole")) == "whole"
    assert folders(cache) == [entry("thing", ["a"])]


def test_a_second_builder_waits_for_the_first_and_says_so():
    started, waiting = threading.Event(), threading.Event()
    said = []

    def slow(folder):
        started.set()
        assert waiting.wait(60)
        writing("first")(folder)

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(made, ["a"], slow)
        assert started.wait(60)
        second = made(["a"], writing("second"), lambda line: (said.append(line), waiting.set()))
    assert (first.result(), second) == ("first", "first")
    assert said == ["waiting for another build of thing"]


def test_a_cache_that_cannot_be_written_names_the_way_out(cache):
    cache.write_text("a file is in the way")
    with pytest.raises(BuildError, match="CRYPTOBENCH_CACHE"):
        made(["a"], writing("x"))
