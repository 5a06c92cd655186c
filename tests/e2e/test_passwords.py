"""Password hashes in real payloads."""

import json

from cryptobench import api


def test_tune_on_the_workstation(cli):
    arguments = ("--device", "host", "--library", "libsodium", "--library", "boringssl", "--memory", "2 MiB")
    result = cli("tune", "--time", "300ms", *arguments, "--json", "--results", "reports")
    found, for_all, lacking, _ = json.loads(result.stdout)
    assert result.exit_code == 0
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
