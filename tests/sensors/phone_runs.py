"""One cell on the test phone, as a command or in this process."""

import json

from cryptobench.config.load import load_study
from cryptobench.runner.clock import Clock
from cryptobench.runner.listener import Listener
from cryptobench.runner.options import RunOptions
from cryptobench.runner.run import run_study
from cryptobench.store.store import Store

CELL = {"name": "b", "library": "boringssl", "algorithm": "AES-128-GCM", "size": 4096, "operation": "encrypt"}
BRIEF = {"precision": "100%", "max_time": "1s"}


def config(lab, method):
    path = lab.cwd / "heat.yaml"
    path.write_text(json.dumps({"name": "heat", "method": method, "benchmarks": [CELL]}), encoding="utf-8")
    return str(path)


def finish(lab, process, exit_code=0):
    """What the command said, and what it stored."""
    _, said = process.communicate(timeout=300)
    assert process.returncode == exit_code, said
    with Store.open(lab.cwd / "reports") as store:
        return " ".join(said.split()), store.load()


def run(lab, method, *, device=None, script=lambda text: None):
    """The same without the command and its report. `script` hears each notice and activity as it happens."""
    said = []

    class Scripted(Listener):
        def notice(self, text):
            said.append(text)
            script(text)

        def activity(self, device, text):
            script(text)

    study, devices = load_study(config(lab, method)), [device or lab[0].device()]
    with Store.open(lab.cwd / "reports", create=True) as store:
        outcome = run_study(study, devices, store, RunOptions(), Scripted(), Clock())
        assert outcome.exit_code == 0, said
        return " ".join(said), outcome.data


def calls(phone, text):
    return sum(text in call for call in phone.calls())
