-- Format 3. Times of day are ISO 8601 with the workstation's UTC offset.

-- The order of the rows is the order of history.
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  started_at TEXT NOT NULL,
  finished_at TEXT,
  state TEXT NOT NULL,            -- running, complete, incomplete or interrupted
  mode TEXT NOT NULL,             -- default, quick, as-published or versus
  seed INTEGER NOT NULL,
  command TEXT NOT NULL,
  config_digest TEXT NOT NULL,    -- of the cells, their methods and the controls
  config_sources TEXT NOT NULL,   -- JSON: each file's text, by name
  presentation TEXT NOT NULL,     -- JSON: the declared tables, claims and citations
  tool_version TEXT NOT NULL,
  first_id TEXT,                  -- its id where it was measured, if a merge gave it another
  pruned_at TEXT
);

CREATE TABLE devices (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  serial TEXT NOT NULL,
  name TEXT NOT NULL,             -- what reports call it; unique within the run
  kind TEXT NOT NULL,             -- phone, workstation, emulator, tv, board or other
  model TEXT NOT NULL,
  manufacturer TEXT,
  sdk INTEGER,
  release TEXT,
  fingerprint TEXT NOT NULL,
  abi TEXT,
  cpu TEXT,
  finished_at TEXT,               -- when it had done all its work
  spent_s REAL,                   -- of the budget
  checked_cells INTEGER,          -- how many had a baseline, if --check judged the device
  art_module TEXT,                -- the versions of two modules, which Google Play updates apart from the build
  conscrypt_module TEXT,
  PRIMARY KEY (run, device_id)
);

CREATE TABLE libraries (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  library TEXT NOT NULL,
  version TEXT,
  runtime TEXT,
  build_flags TEXT NOT NULL,
  size_bytes INTEGER NOT NULL,    -- of the whole payload that holds the library
  payload_sha256 TEXT NOT NULL,
  base TEXT,                      -- of a config's own library, as are the two below
  source_sha256 TEXT,             -- of its source or its jars
  source_commit TEXT,             -- ends in -dirty if tracked files differed from it
  PRIMARY KEY (run, device_id, library)
);

CREATE TABLE cells (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,       -- JSON: the axes that apply, by name, with an input's SHA-256
  library TEXT NOT NULL,
  algorithm TEXT NOT NULL,
  mode TEXT,
  padding TEXT,
  key_bits INTEGER,
  iterations INTEGER,
  aad_bytes INTEGER,
  size_bytes INTEGER,
  operation TEXT NOT NULL,
  accel TEXT NOT NULL,
  core TEXT NOT NULL,
  input TEXT,                     -- where the user's file lay at first
  memory_bytes INTEGER,
  lanes INTEGER,
  chunk_bytes INTEGER,
  function TEXT                   -- the user's own
);

CREATE TABLE methods (
  id INTEGER PRIMARY KEY,
  settings TEXT NOT NULL UNIQUE   -- JSON
);

-- One row a device and cell, rewritten after each of its processes. Only `ok` rows hold figures.
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  study TEXT NOT NULL,
  benchmark TEXT NOT NULL,
  cell_id INTEGER NOT NULL REFERENCES cells,
  method_id INTEGER NOT NULL REFERENCES methods,
  status TEXT NOT NULL DEFAULT 'pending',
  reason TEXT,
  provider TEXT,
  path TEXT,
  reference TEXT,                 -- what the outputs were checked against
  flags TEXT,                     -- separated by spaces
  processes INTEGER,
  ns_per_op REAL,                 -- the geometric mean of the processes' values, on one scale with its rivals
  ns_per_op_low REAL,
  ns_per_op_high REAL,
  log_sd REAL,                    -- the standard deviation of their logarithms
  cpu_ns_per_op REAL,
  cpu_percent REAL,
  first_op_ns REAL,
  peak_rss_bytes INTEGER,
  allocated_bytes_per_op REAL,
  cpu_start_c REAL,
  cpu_end_c REAL,
  temperature_source TEXT,
  skin_start_c REAL,
  cycles_per_op REAL,
  instructions_per_op REAL,
  counters_reason TEXT,           -- why there are no cycles
  jit_thresholds TEXT,            -- on ART: stock, or a number of calls
  input TEXT,                     -- where the user's file lay in this run
  calls INTEGER,                  -- how many operations were timed singly
  ns_per_op_p99 REAL,             -- their 99th percentile, which is the slowest of fewer than 100
  UNIQUE (run, device_id, study, benchmark, cell_id)
);
CREATE INDEX results_by_cell ON results (device_id, cell_id);

CREATE TABLE processes (
  id INTEGER PRIMARY KEY,
  result_id INTEGER NOT NULL REFERENCES results,
  purpose TEXT NOT NULL,          -- timing, sustained, energy or recheck
  started_at TEXT NOT NULL,
  state TEXT NOT NULL,            -- running, verified, unsupported, failed, discarded or lost
  reason TEXT,
  duration_s REAL,
  provider TEXT,
  path TEXT,
  reference TEXT,                 -- what the outputs were checked against
  cpus TEXT,
  flags TEXT,
  ns_per_op REAL,
  cpu_ns_per_op REAL,
  cpu_percent REAL,
  first_op_ns REAL,
  peak_rss_bytes INTEGER,
  allocated_bytes_per_op REAL,
  cpu_start_c REAL,
  cpu_end_c REAL,
  temperature_source TEXT,
  skin_start_c REAL,
  cycles_per_op REAL,
  instructions_per_op REAL,
  counters_reason TEXT,           -- why there are no cycles
  jit_thresholds TEXT,            -- on ART: stock, or a number of calls
  set_id INTEGER,                 -- shared by processes that took turns: the id of the first of them
  paired_ns_per_op REAL,          -- its time without the drift that the whole set met
  proofs TEXT                     -- JSON
);
CREATE INDEX processes_by_result ON processes (result_id);

CREATE TABLE samples (
  process_id INTEGER NOT NULL REFERENCES processes,
  position INTEGER NOT NULL,
  phase TEXT NOT NULL,            -- first, warmup or measure
  start_ns INTEGER NOT NULL,
  ops INTEGER NOT NULL,
  wall_ns INTEGER NOT NULL,
  cpu_ns INTEGER,
  checksum INTEGER NOT NULL,
  allocated_bytes INTEGER,
  outlier INTEGER NOT NULL DEFAULT 0,
  ran_on INTEGER,                 -- the core that the thread was on as the sample ended
  cycles INTEGER,
  instructions INTEGER,
  PRIMARY KEY (process_id, position)
) WITHOUT ROWID;

-- Taken on the device, on the samples' clock.
CREATE TABLE readings (
  process_id INTEGER NOT NULL REFERENCES processes,
  at_ns INTEGER NOT NULL,
  sensor TEXT NOT NULL,           -- cpu_c, battery_c, clock_khz, max_clock_khz, power_w or rail_w NAME
  value REAL NOT NULL
);
CREATE INDEX readings_by_process ON readings (process_id);

-- One row an energy window and source. A source that gave nothing has a reason and no figure.
CREATE TABLE energy (
  process_id INTEGER NOT NULL REFERENCES processes,
  source TEXT NOT NULL,           -- batterystats, gauge, meter or rails
  ops INTEGER NOT NULL,
  window_s REAL NOT NULL,
  charge_mah REAL,
  energy_j REAL,
  reason TEXT,
  flags TEXT,
  memory_j REAL,                  -- the memory's rails; energy_j has the CPU's alone
  started_unix_s REAL,            -- these four place the window and its rest on the workstation's clock
  span_s REAL,
  rest_unix_s REAL,
  rest_s REAL,
  PRIMARY KEY (process_id, source)
);

CREATE TABLE dumps (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  name TEXT NOT NULL,
  taken_at TEXT NOT NULL,
  content BLOB NOT NULL           -- UTF-8, compressed with zlib
);
CREATE INDEX dumps_by_run ON dumps (run);

-- A change that `run --check` confirmed. The cell's baseline starts again at this run.
CREATE TABLE steps (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  ratio REAL NOT NULL,            -- of time, to the baseline
  cause TEXT,
  remark TEXT                     -- on how it was found, if that was unusual
);

-- A result that `run --check` measured again: its second value, or why that gave no verdict.
CREATE TABLE rechecks (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  ns_per_op REAL,
  no_verdict TEXT,
  ratio REAL                      -- of the night's first time, to the baseline
);

-- What `run --check` has to tell. It stands until it has been delivered.
CREATE TABLE alerts (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL REFERENCES runs,
  kind TEXT NOT NULL,             -- regression, improvement, lost, absent or unjudged
  device_id TEXT NOT NULL,
  device_name TEXT NOT NULL,
  result_id INTEGER REFERENCES results,
  text TEXT NOT NULL,
  delivered_at TEXT
);
CREATE INDEX alerts_by_result ON alerts (result_id);
CREATE INDEX alerts_by_run ON alerts (run);
