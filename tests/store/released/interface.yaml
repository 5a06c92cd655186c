# What the manual of the last release shows.
names:
  cryptobench: [--version]
  cryptobench run: [--config, --device, --only, --quick, --as-published, --budget, --resume, --check, --adb-server,
    --shard, --allow-charger-commands, --results, --seed, --allowance, --reconnect, --quiet]
  cryptobench plan: [--config, --only, --quick, --as-published, --results, --json]
  cryptobench devices: [--adb-server, --json]
  cryptobench runs: [--results, --json]
  cryptobench report: [--results, --all-figures, --config, --style]
  cryptobench export: [--format, --results]
  cryptobench compare: [--base-device, --new-device, --threshold, --results, --json]
  cryptobench versus: [--config, --device, --adb-server, --only, --budget, --threshold, --results, --seed, --allowance,
    --reconnect, --quiet, --json]
  cryptobench recommend: [--all-devices, --purpose, --by, --size, --level, --results, --json]
  cryptobench payload: []
  cryptobench payload build: [--library, --abi]
  cryptobench payload clean: [--days, --dry-run]
  cryptobench doctor: [--device, --adb-server, --full, --only, --save]
  cryptobench restore: [--device, --adb-server]
  cryptobench merge: [--results]
  cryptobench bundle: [--output, --author, --results]
  cryptobench prune: [--keep, --yes, --results]
  cryptobench tune: [--time, --algorithm, --library, --memory, --device, --adb-server, --results, --allowance, --reconnect,
    --quiet, --json]
  cryptobench list: [--json]
  cryptobench meter: [--device, --column, --results]
  config: [name, citation, include, devices, names, adb_servers, libraries, power, controls, method, as_published,
    benchmarks, tables, claims]
  config.libraries: [base, source, cflags, maven, jar, provider]
  config.power: [battery_cells, charger_off, charger_on, recharge_at, recharge_to]
  config.controls: [airplane_mode, screen, stay_awake, fixed_performance, perf_counters]
  config.method: [until, precision, max_time, repeats, pause, windows, window, rest, energy, energy_sources, energy_window,
    energy_repeats, cool_to, cool_timeout, min_battery_level, max_battery]
  config.as_published: [until, precision, max_time, repeats, pause, windows, window, rest, energy, energy_sources,
    energy_window, energy_repeats, cool_to, cool_timeout, min_battery_level, max_battery]
  config.benchmarks: [library, algorithm, mode, padding, key_bits, iterations, memory, lanes, aad_bytes, size, chunk,
    operation, accel, core, curve, name, input, exclude, method, as_published]
  config.tables: [where, exclude, energy_source, name, caption, rows, columns, split_by, metric, unit, size_unit,
    labels, workload]
  config.claims: [where, exclude, energy_source, text, note, metric, abi, needs, for_each, most, effect_of, best,
    worst, places, order, ratio, at_least, at_most, unit, unaffected_by_heat, unaffected_by_time_of_day, unjudged]
  api: [load_alerts, load_devices, load_dumps, load_energy, load_history, load_libraries, load_processes, load_readings,
    load_results, load_runs, load_samples, load_times_of_day, load_trends, load_windows]
  exit codes: [0, 1, 2, 3, 4, 5, 130]
columns:
  csv: [run, device, device_id, model, study, benchmark, library, provider, algorithm, mode, padding, key_bits,
    iterations, aad_bytes, size_bytes, operation, accel, core, status, reason, flags, processes, ns_per_op, ns_per_op_low,
    ns_per_op_high, cpu_ns_per_op, first_op_ns, bytes_per_s, cpu_percent, peak_rss_bytes, cpu_start_c, cpu_end_c,
    charge_mah, energy_ops, energy_j_per_op, energy_source, device_name, kind, input, path, reference, allocated_bytes_per_op,
    temperature_source, result_id, cycles_per_op, instructions_per_op, skin_start_c, counters_reason, jit_thresholds,
    rank, ratio_to_best, ratio_to_best_low, ratio_to_best_high, memory_bytes, lanes, chunk_bytes, library_version,
    runtime, android_release]
  samples: [run, device, device_id, model, study, benchmark, library, provider, algorithm, mode, padding, key_bits,
    iterations, aad_bytes, size_bytes, operation, accel, core, result_id, process_id, purpose, state, position,
    phase, start_ns, ops, wall_ns, cpu_ns, allocated_bytes, outlier, ran_on, cycles, instructions, memory_bytes,
    lanes, chunk_bytes, ns_per_op]
