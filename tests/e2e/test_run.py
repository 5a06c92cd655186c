"""`cryptobench run` as users call it."""

import csv
import io
import json
import signal
import subprocess
import sys

import pytest

from cryptobench import api
from cryptobench.locations import cache_dir
from cryptobench.store.store import Store
from cryptobench.study.flags import Flag
from tests.e2e.support import TWO_CELLS, assert_complete, query, samples, verified_processes, write_config
from tests.phone.lab import wait_for
from tests.stored import add_run, cell, phone, timed


def exported(lab):
    return list(csv.DictReader(io.StringIO(lab.cryptobench("export").stdout)))


def test_quick_yaml_on_the_workstation(cli, tmp_path):
    result = cli("run", "--config", "quick.yaml", "--device", "host", "--quick")
    assert result.exit_code == 0, result.output
    assert "9 ok" in result.stdout and "index.html" in result.stdout
    results = api.load_results()
    assert set(results["provider"]) == {"Conscrypt", "BC", "boringssl"}
    assert (results[["ns_per_op", "cpu_ns_per_op", "first_op_ns", "peak_rss_bytes"]] > 0).all(axis=None)
    assert (
        len(query(tmp_path, "SELECT 1 FROM libraries WHERE version != '' AND length(payload_sha256) = 64"))
        == 3
    )
    assert "9 have stored timings there." in cli("plan", "--config", "quick.yaml").stdout


def test_real_art_shows_the_provider_that_served(phones):
    lab = phones(2, payloads=["java"], runtime="art")
    only = ("size=0.01 MB", "algorithm=AES", "key_bits=128", "mode=CBC,CFB", "padding=PKCS5Padding")
    result = lab.cryptobench("run", "--config", "paper.yaml", "--quick", *(f"--only={each}" for each in only))
    assert result.returncode == 0, result.stderr
    assert [
        (row["device_id"], row["mode"], row["provider"], row["cpu_start_c"]) for row in exported(lab)
    ] == [
        (phone.device_id, mode, provider, "31.5")
        for phone in lab.phones
        for mode, provider in (("CBC", "AndroidOpenSSL"), ("CFB", "BC"))
    ]


def test_witnesses_own_files_and_what_a_library_lacks(phones, tmp_path):
    lab = phones(payloads=["java", "boringssl", "cryptopp"])
    (tmp_path / "my $(file) é.bin").write_bytes(bytes(range(256)) * 20)
    config = write_config(
        tmp_path,
        """
        name: own
        benchmarks:
          - name: b
            library: [bouncycastle, boringssl]
            algorithm: Serpent
            mode: CBC
            input: my $(file) é.bin
        """,
    )
    assert lab.cryptobench("run", "--config", config, "--quick").returncode == 0
    java, native = exported(lab)
    assert (java["status"], java["size_bytes"], native["status"]) == ("ok", "5120", "unsupported")
    assert "cryptopp" in java["reference"] and native["reason"]
    assert not [file for file in lab[0].tmp.rglob("*") if file.is_file() and file.stat().st_size == 5120]


@pytest.mark.parametrize(
    ("serials", "arguments", "exit_code", "message"),
    [
        ({}, (), 3, "--device host"),
        ({"ZX1": "unauthorized"}, (), 3, "ZX1"),
        ({}, ("--device", "nope"), 3, "nope"),
        ({}, ("--only", "library=boringsl"), 2, "boringssl"),
        ({}, ("--budget", "soon"), 2, "soon"),
        ({}, ("--quick", "--as-published"), 2, "give one"),
        ({}, ("--resume",), 2, "no results"),
    ],
)
def test_what_cannot_run_says_why(phones, tmp_path, serials, arguments, exit_code, message):
    lab = phones()
    lab.proxy(serials)
    result = lab.cryptobench("run", "--config", write_config(tmp_path), *arguments)
    assert (result.returncode, result.stdout) == (exit_code, "")
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / "reports").exists()


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_what_was_measured_and_undoes_the_controls(phones, tmp_path, signal_number):
    lab = phones(payloads=["boringssl"])
    state = lab[0].state()
    arguments = ("run", "--config", write_config(tmp_path, TWO_CELLS + "controls: {stay_awake: true}\n"))
    process = lab.start(*arguments)
    wait_for(lambda: verified_processes(tmp_path) >= 2, 120)
    assert lab[0].state() != state
    process.send_signal(signal_number)
    _, errors = process.communicate(timeout=120)
    assert (process.returncode, lab[0].state(), lab[0].payload_pids()) == (130, state, [])
    assert "Traceback" not in errors
    assert query(tmp_path, "SELECT DISTINCT status FROM results") == [("ok",)]
    assert (tmp_path / "reports/latest/index.html").exists()

    before = samples(tmp_path)
    assert lab.cryptobench(*arguments, "--resume").returncode == 0
    assert_complete(tmp_path, before)


def test_resume_refuses_what_has_changed(phones, cli, tmp_path):
    lab, config = phones(payloads=["boringssl"]), write_config(tmp_path)
    process = lab.start("run", "--config", config)
    wait_for(lambda: verified_processes(tmp_path), 120)
    second = cli("run", "--config", config)
    process.kill()
    process.wait()
    assert (second.exit_code, f"process {process.pid}" in second.stderr) == (3, True)

    def refusal(*arguments):
        result = cli("run", "--config", config, "--resume", *arguments)
        assert result.exit_code == 2
        return result.stderr

    assert "config or its options have changed" in refusal("--only", "size=64")
    query(tmp_path, "UPDATE libraries SET payload_sha256 = 'old'")
    assert "boringssl payload has changed" in refusal()
    lab[0].set_properties({"ro.build.fingerprint": "newer"})
    assert "to newer" in refusal()


def test_two_servers_one_report_from_crons_environment(phones, tmp_path):
    lab = phones(2, payloads=["boringssl"])
    servers = ("--adb-server", lab.server, "--adb-server", lab.second_server(lab[1]))
    env = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path), "CRYPTOBENCH_CACHE": str(cache_dir())}
    command = [
        sys.executable,
        "-m",
        "cryptobench",
        "run",
        "--config",
        write_config(tmp_path),
        "--quiet",
        *servers,
    ]
    result = subprocess.run(
        command, env=env, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, start_new_session=True
    )
    assert result.returncode == 0, result.stderr
    assert b"\x1b" not in result.stdout + result.stderr
    assert_complete(tmp_path, cells=4)
    page = (tmp_path / "reports/latest/index.html").read_text("utf-8")
    assert "Test Phone 1" in page and "Test Phone 2" in page


def test_a_phone_attached_twice_is_measured_once_under_a_serial_with_a_space(phones, tmp_path):
    lab = phones(payloads=["boringssl"])
    lab.proxy({"192.0.2.1:5555": lab[0], "my phone (2)": lab[0]})
    assert lab.cryptobench("run", "--config", write_config(tmp_path), "--quick").returncode == 0
    assert [(row["device"], row["status"]) for row in exported(lab)] == [("my phone (2)", "ok")] * 2


def test_runs_on_different_phones_share_a_folder(phones, tmp_path):
    lab, config = phones(2, payloads=["boringssl"]), write_config(tmp_path)
    runs = [lab.start("run", "--config", config, "--device", phone.serial) for phone in lab.phones]
    assert [(run.communicate(timeout=300), run.returncode)[1] for run in runs] == [0, 0]
    assert [run["ok"] for run in json.loads(lab.cryptobench("runs", "--json").stdout)] == [2, 2]


def test_shard_measures_each_cell_once(phones, cli, tmp_path):
    lab = phones(2, payloads=["boringssl"])
    lab[1].set_properties({"ro.product.model": "Test Phone 1"})
    assert cli("run", "--config", write_config(tmp_path), "--quick", "--shard").exit_code == 0
    results = api.load_results()
    assert (sorted(results["size_bytes"]), results["device_id"].nunique()) == ([64, 1024], 2)


def test_as_published_follows_the_studys_count(cli, tmp_path):
    config = write_config(tmp_path, TWO_CELLS + "as_published: {repeats: 7, pause: 0.1s}\n")
    assert cli("run", "--config", config, "--device", "host", "--as-published").exit_code == 0
    measured = api.load_samples().query("phase != 'first'")
    assert list(measured.groupby("process_id")["ops"].sum()) == [7, 7]


def test_check_says_when_history_is_short_then_confirms_a_regression(cli, tmp_path):
    arguments = (
        "run",
        "--config",
        write_config(tmp_path),
        "--device",
        "host",
        "--only",
        "size=64",
        "--check",
    )
    first = cli(*arguments, "--quick")
    assert (first.exit_code, "too little history" in first.stdout) == (0, True)

    with Store.open(tmp_path / "reports") as store:
        host = phone(device_id=store.load().devices["device_id"][0], fingerprint="older")
        for night in range(6):
            # As usual flags, these leave the verdict alone on a loaded machine.
            figure = timed(1 + night / 1000, flags=[Flag.PREEMPTED, Flag.UNSETTLED, Flag.UNPINNED])
            add_run(store, {host: {cell(size_bytes=64): figure}}, study="small", benchmark="gcm")
    regressed = cli(*arguments)
    assert regressed.exit_code == 4
    assert "REGRESSION" in regressed.stdout and "a system update (older to" in regressed.stdout
    assert len(query(tmp_path, "SELECT 1 FROM steps")) == 1
    assert (
        len(query(tmp_path, "SELECT 1 FROM processes WHERE purpose = 'recheck' AND state = 'verified'")) == 6
    )
