"""`merge` and `prune` at 100 and at 1,000 nights of INVENTED figures."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cryptobench.store import merging, pruning
from cryptobench.store.store import Store
from tests.benchmarks.large_lab import invent
from tests.benchmarks.table import report

MOST_RATIO = 15
_INVENT_THE_REST = """
    WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 2)
    INSERT INTO processes (result_id, purpose, started_at, state)
    SELECT id, 'timing', run, 'verified' FROM results CROSS JOIN counter;
    WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 4)
    INSERT INTO samples (process_id, position, phase, start_ns, ops, wall_ns, checksum)
    SELECT id, n, 'measure', n * 20000000, 977, 20000000, 0 FROM processes CROSS JOIN counter;
    WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 19)
    INSERT INTO dumps SELECT run, device_id, n, run, randomblob(2000) FROM devices CROSS JOIN counter;
    INSERT INTO alerts (run, kind, device_id, device_name, text, delivered_at)
    SELECT run, 'unjudged', device_id, name, 'NO VERDICT', run FROM devices;"""


def cpu_s(work: Callable[[], object]) -> float:
    """CPU time, which a busy machine changes least."""
    started_s = time.process_time()
    work()
    return time.process_time() - started_s


def prune(folder: Path) -> None:
    with Store.open(folder) as store:
        pruning.prune(store, pruning.older_runs(store.runs(), 1))


def costs(nights: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        bench, lab = Path(folder, "bench"), Path(folder, "lab")
        invent(bench, phones=2, nights=nights, cells=10, script=_INVENT_THE_REST)
        tries = []
        for _ in range(3):
            tries.append(
                {
                    "merge": cpu_s(lambda: merging.merge([bench], lab)),
                    "merge with nothing new": cpu_s(lambda: merging.merge([bench], lab)),
                    "prune": cpu_s(lambda: prune(lab)),
                }
            )
            shutil.rmtree(lab)
    return {name: min(it[name] for it in tries) for name in tries[0]}


def main() -> None:
    few, many = costs(100), costs(1000)
    for name in few:
        ratio = many[name] / few[name]
        figure = f"{few[name]:.2f} s and {many[name]:.2f} s: {ratio:.1f} times"
        report(f"{name}, at 100 and 1,000 nights", figure, f"{MOST_RATIO} times", ratio <= MOST_RATIO)


if __name__ == "__main__":
    main()
