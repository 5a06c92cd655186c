"""What the benchmarks of the native payload share."""
