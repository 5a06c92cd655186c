"""What cells took when they were last measured on one device, for forecasts."""

from dataclasses import dataclass

from cryptobench.store.database import Database
from cryptobench.store.records import RunMode
from cryptobench.study.cell import AXES, Cell

_LATEST_RUNS = 20


@dataclass(frozen=True, kw_only=True)
class PastTiming:
    cell: Cell
    op_s: float
    process_s: float
    processes: int
    run_mode: RunMode
    method: str
    """Its settings, as JSON."""


@dataclass(frozen=True, kw_only=True)
class Past:
    device_name: str = ""
    on_workstation: bool = False
    timings: tuple[PastTiming, ...] = ()
    """The newest for each cell. One of a quick run counts only for want of another."""
    overhead: float = 1.0
    """A run's whole time over that of its processes: the proofs, the sensors and the waits to cool."""


def past_of(database: Database, device_id: str | None = None) -> Past:
    """By default of the device that ran last."""
    runs = database.rows(
        """SELECT run, device_id, devices.name, kind, spent_s FROM devices JOIN runs ON runs.id = run
        WHERE device_id = coalesce(?, (SELECT device_id FROM devices ORDER BY rowid DESC LIMIT 1))
        ORDER BY mode = 'quick', runs.rowid DESC LIMIT ?""",
        [device_id, _LATEST_RUNS],
    )
    timings: dict[str, PastTiming] = {}
    spent_s = busy_s = 0.0
    for run in runs:
        rows = database.rows(
            f"""SELECT key, {", ".join(f"cells.{axis}" for axis in AXES)}, results.ns_per_op,
                runs.mode AS run_mode, settings, count(*) AS processes, sum(duration_s) AS duration_s
            FROM results JOIN cells ON cells.id = cell_id JOIN runs ON runs.id = run
                JOIN methods ON methods.id = method_id JOIN processes ON result_id = results.id
            WHERE run = ? AND device_id = ? AND status = 'ok' AND processes.state = 'verified'
                AND purpose IN ('timing', 'sustained') AND duration_s > 0
            GROUP BY results.id""",
            [run["run"], run["device_id"]],
        )
        if rows and run["spent_s"] and rows[0]["run_mode"] == "default":
            spent_s, busy_s = spent_s + run["spent_s"], busy_s + sum(row["duration_s"] for row in rows)
        for row in rows:
            timing = PastTiming(
                cell=Cell(**{axis: row[axis] for axis in AXES}),
                op_s=row["ns_per_op"] / 1e9,
                process_s=row["duration_s"] / row["processes"],
                processes=row["processes"],
                run_mode=row["run_mode"],
                method=row["settings"],
            )
            timings.setdefault(row["key"], timing)
    if not timings:
        return Past()
    return Past(
        device_name=runs[0]["name"],
        on_workstation=runs[0]["kind"] == "workstation",
        timings=tuple(timings.values()),
        overhead=max(1.0, spent_s / busy_s) if busy_s else 1.0,
    )
