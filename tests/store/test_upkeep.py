"""Merging again, bundles that come back, trials, full disks and what a kill leaves behind."""

import contextlib
import os
import subprocess
import sys

import pytest

from cryptobench import api
from cryptobench.payload.protocol import Sample
from cryptobench.scratch import scratch_folder
from cryptobench.store.records import Energy, Process
from cryptobench.store.store import Store
from tests import needs
from tests.store.test_folders import assert_whole, counts, execute, nights, rows
from tests.stored import GCM, add_run, phone


def with_window(folder):
    with Store.open(folder) as store:
        process = store.write.process_started(1, "energy")
        store.write.process_ended(process, Process(state="verified", ns_per_op=1234.5))
        store.write.energy(
            process, Energy(source="meter", ops=9, window_s=1, started_unix_s=5.5, reason="no")
        )
    return folder


def meter(folder, joules):
    execute(folder, f"UPDATE energy SET energy_j = {joules}, reason = NULL")


def joules(folder):
    return [joules for (joules,) in rows(folder, "SELECT energy_j FROM energy")]


def test_joules_that_a_meter_adds_later_arrive_with_the_next_merge(tmp_path, cli):
    bench, lab = with_window(nights(tmp_path / "bench", [1, 2])), tmp_path / "reports"
    cli("merge", bench)
    for figure in (2.5, 3.5):
        meter(bench, figure)
        assert "added 0 runs; brought 1 up to date; 1 here already" in cli("merge", bench).stdout
        assert joules(lab) == [figure]
    assert "added 0 runs; 2 here already" in cli("merge", bench).stdout


def test_joules_that_were_added_here_outlast_a_merge_also_of_the_resumed_run(tmp_path, cli):
    bench, lab = with_window(nights(tmp_path / "bench", [1])), tmp_path / "reports"
    execute(bench, "UPDATE runs SET state = 'interrupted'")
    cli("merge", bench)
    meter(lab, 2.5)
    assert "1 here already" in cli("merge", bench).stdout
    execute(bench, "UPDATE runs SET state = 'complete'")
    assert "brought 1 up to date" in cli("merge", bench).stdout
    assert (joules(lab), list(api.load_runs()["state"])) == ([2.5], ["complete"])


def test_an_alert_that_was_delivered_there_is_delivered_here(tmp_path, cli):
    with Store.open(nights(tmp_path / "bench", [1])) as bench:
        bench.verdicts.add_alert("2026-01-01", "unjudged", "ID1", "ID1", "text", None)
        cli("merge", bench.folder)
        bench.verdicts.mark_delivered(bench.verdicts.alerts())
        cli("merge", bench.folder)
    assert api.load_alerts()["delivered_at"].notna().tolist() == [True]


def test_a_bundle_and_its_original_are_one_run(tmp_path, cli):
    lab = with_window(nights(tmp_path / "reports", [1]))
    meter(lab, 2.5)
    for name in ("one", "two"):
        cli("bundle", "--output", name)
    meter(lab, 3.5)
    before = counts(lab)
    assert "added 0 runs; 1 here already" in cli("merge", "one").stdout
    assert (counts(lab), joules(lab)) == (before, [3.5])

    assert "two: added 0 runs; 1 here already" in cli("merge", "one", "two", "--results", "other").stdout
    assert "brought 1 up to date" in cli("merge", lab, "--results", "other").stdout
    assert (list(api.load_devices("other")["device_id"]), len(api.load_runs("other"))) == (["ID1"], 1)
    # Another phone's run of the same second and seed is another run.
    assert "added 1 run" in cli("merge", nights(tmp_path / "b", [1], number=2), "--results", "two").stdout


def test_a_trial_is_not_the_latest_run_and_pushes_out_no_night(store, cli):
    for day, facts in enumerate([{}, {}, {"mode": "versus"}, {"mode": "quick", "name": "tune"}], start=1):
        add_run(store, {phone(): {GCM: 1000 * day}}, at=f"2026-01-0{day}T03:00:00+00:00", **facts)
    assert set(api.load_results()["run"]) == {"2026-01-02"}
    assert cli("export").stdout == cli("export", "2026-01-02").stdout
    assert cli("recommend").stdout == cli("recommend", "2026-01-02").stdout
    assert cli("compare").stdout == cli("compare", "2026-01-01", "2026-01-02").stdout
    assert "2026-01-02" in cli("report").stdout
    cli("report", "2026-01-04")
    assert (store.folder / "latest").resolve().name == "2026-01-02"
    cli("prune", "--keep", 1, "--yes")
    assert [run.id for run in store.runs() if not run.pruned_at] == ["2026-01-02", "2026-01-04"]


def test_a_folder_of_trials_alone_has_a_latest_run(store, cli):
    add_run(store, {phone(): {GCM: 1000}}, mode="versus")
    assert len(api.load_results()) == 1


def test_an_interrupted_versus_is_nothing_to_resume(store, cli, tmp_path):
    (tmp_path / "s.yaml").write_text("benchmarks: {library: boringssl, algorithm: SHA-256, size: 64}")
    trial = add_run(store, {phone(): {GCM: 1000}}, mode="versus", name="s").run
    store.write.run_state(trial.id, "interrupted")
    assert cli("run", "--config", "s.yaml", "--resume").stderr.startswith("Nothing to resume")
    add_run(store, {phone(): {GCM: 1000}}, name="s")
    result = cli("run", "--config", "s.yaml", "--resume")
    assert result.exit_code == 0 and result.stderr.startswith("Nothing to resume")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", disk], check=False).returncode:
        pytest.skip(f"mounting a small disk needs root. To enable: {needs.AS_ROOT}")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with contextlib.suppress(OSError), (disk / "ballast").open("ab", buffering=0) as file:
        while file.write(bytes(4096)):
            pass


def with_samples(folder, days):
    nights(folder, days)
    with Store.open(folder) as store, store.write.together():
        for result_id in range(1, len(days) + 1):
            process = store.write.process_started(result_id, "timing")
            for position in range(4000):
                store.write.sample(process, position, Sample("measure", 2**40, 2**20, 2**30, 2**30, 2**30))
    return folder


@pytest.mark.parametrize("room_bytes", [0, 200_000])
def test_a_merge_onto_a_full_disk_names_that_disk(tmp_path, small_disk, cli, room_bytes):
    bench, lab = with_samples(tmp_path / "bench", range(2, 20)), nights(small_disk / "lab", [1])
    fill(small_disk)
    os.truncate(small_disk / "ballast", (small_disk / "ballast").stat().st_size - room_bytes)
    result = cli("merge", bench, "--results", lab)
    assert result.exit_code == 1 and result.stderr.startswith(f"{lab}/results.db: the disk is full.")
    (small_disk / "ballast").unlink()
    assert len(api.load_runs(lab)) == 1


def test_prune_makes_room_on_a_full_disk(small_disk, cli):
    lab = with_samples(small_disk / "lab", range(1, 6))
    for run in ("2026-01-01", "2026-01-02"):
        cli("report", run, "--results", lab)
    fill(small_disk)
    before = (lab / "results.db").stat().st_size
    result = cli("prune", "--keep", 1, "--yes", "--results", lab)
    assert result.exit_code == 0, result.output
    assert (lab / "results.db").stat().st_size < 0.4 * before
    assert_whole(lab)
    assert len(api.load_samples(lab)) == 4000


def test_what_a_killed_process_left_is_removed_and_what_a_live_one_uses_is_not(tmp_path, cli, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(temporary := tmp_path / "tmp"))
    temporary.mkdir()
    script = (
        "import os, pathlib, sys\nfrom cryptobench.scratch import scratch_folder\n"
        "with scratch_folder(pathlib.Path(sys.argv[1])) as it:\n (it / 'copy').touch(); os._exit(9)"
    )
    with scratch_folder() as in_use:
        subprocess.run([sys.executable, "-c", script, temporary], check=False)
        assert len(list(temporary.glob("*/work/copy"))) == 1
        cli("merge", nights(tmp_path / "bench", [1]))
        assert list(temporary.iterdir()) == [in_use.parent]
