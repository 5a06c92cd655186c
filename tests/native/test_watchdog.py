import pytest

from cryptobench.devices.host import Workstation
from cryptobench.errors import MissingToolError
from cryptobench.payload.native import build_native
from cryptobench.payload.protocol import Done
from cryptobench.payload.session import run_job
from tests import needs


@pytest.mark.parametrize("abi", needs.EMULATORS)
def test_the_watchdogs_ticks_neither_end_a_process_nor_cut_its_sleep(abi):
    needs.tool(needs.EMULATORS[abi])
    try:
        executable = build_native("boringssl", abi, lambda _: None).files[0]
    except MissingToolError as error:
        pytest.skip(str(error))
    job = {"algorithm": "MD5", "operation": "hash", "size": 1, "pattern": b"\0", "idle_ns": 500_000_000}
    transcript = run_job(Workstation().start([needs.EMULATORS[abi], str(executable)], {}), job, 60)
    assert isinstance(transcript.end, Done)
    assert transcript.idle.wall_ns >= job["idle_ns"]
