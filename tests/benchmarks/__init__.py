"""Benchmarks of cryptobench itself. docs/performance.md has their method and figures."""
