"""One warm process for several cells, on the real Java payload."""

import json

from cryptobench import api
from cryptobench.devices.host import Workstation


def test_a_warm_process_serves_every_size_and_key_with_proof_and_gives_no_first_call(
    cli, tmp_path, monkeypatch
):
    started, start = [], Workstation.start

    def noting(self, argv, *rest):
        started.append(channel := start(self, argv, *rest))
        return channel

    monkeypatch.setattr(Workstation, "start", noting)
    cells = {"library": "sunjce", "algorithm": "AES", "mode": ["CBC", "CTR"], "key_bits": [128, 256]}
    cells |= {"operation": "file_roundtrip", "size": [1000, 4000]}
    config = {"method": {"share_processes": True, "max_time": "0.1s"}, "benchmarks": [cells]}
    (tmp_path / "shared.yaml").write_text(json.dumps(config), encoding="utf-8")
    assert cli("run", "--config", "shared.yaml", "--device", "host", "--quiet").exit_code == 0

    results, processes = api.load_results(), api.load_processes()
    assert list(results["status"]) == ["ok"] * 8 and results["reference"].notna().all()
    assert results[["first_op_ns", "peak_rss_bytes"]].isna().all(axis=None)
    assert len(processes) >= 24 and len(started) <= len(processes) / 2
    assert all(channel.exit_code is not None for channel in started)
    assert "one warm Java process served" in (tmp_path / "reports/latest/index.html").read_text("utf-8")
