"""Password hashes in real payloads."""

import json
from pathlib import Path

import pytest

from cryptobench import api
from cryptobench.devices.host import Workstation
from cryptobench.payload import runtimes
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.store.store import Store
from cryptobench.study.passwords import Parameters
from cryptobench.tuning.search import DoesNotFitError
from cryptobench.tuning.trials import Trials


def test_tune_on_the_workstation(cli):
    arguments = ("--device", "host", "--library", "libsodium", "--library", "boringssl", "--memory", "2 MiB")
    result = cli("tune", "--time", "300ms", *arguments, "--json", "--results", "reports")
    found, for_all, lacking, _ = json.loads(result.stdout)
    assert result.exit_code == 1, "2 MiB is under the floor"
    assert (found["device"], for_all["device"], found["meets_floor"]) == ("host", None, False)
    assert found["memory_bytes"] <= 2 << 20 and 0 < found["ns_per_op"] <= 3e8
    assert lacking["iterations"] is None and "boringssl has no Argon2id" in lacking["reason"]


def test_lanes_get_threads_and_a_full_heap_is_an_answer(cli, tmp_path):
    (tmp_path / "c.yaml").write_text(
        "benchmarks:\n"
        "  - {library: openssl, algorithm: Argon2id, memory: 4 MiB, iterations: 1, lanes: 2}\n"
        "  - {library: bouncycastle, algorithm: scrypt, memory: 1 GiB}\n"
    )
    assert cli("run", "--config", "c.yaml", "--device", "host", "--quick").exit_code == 0
    threaded, too_large = api.load_results().to_dict("records")
    assert "2 threads" in threaded["path"] and "under-floor" in threaded["flags"]
    assert threaded["peak_rss_bytes"] > threaded["memory_bytes"] == 4 << 20
    assert too_large["status"] == "unsupported" and "does not fit the Java heap" in too_large["reason"]
    assert too_large["flags"] == "too-large"


def test_tune_leaves_the_app_half_of_its_heap(cli, monkeypatch):
    options = [it.replace("-Xmx1g", "-Xmx96m") for it in runtimes.JVM_OPTIONS]
    monkeypatch.setattr(runtimes, "JVM_OPTIONS", options)
    with Store.open(Path("reports"), create=True) as store:
        trials = Trials(Workstation(), store, RunOptions(), Listener(), Clock())
        with pytest.raises(DoesNotFitError, match="half of its Java heap") as refusal:
            trials.measure("bouncycastle", "Argon2id", Parameters(60 << 20, 1, 1), 1)
    assert 44 << 20 < refusal.value.most_bytes <= 48 << 20
