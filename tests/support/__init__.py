"""Helpers for the tests, the benchmarks and the scripts. No test module imports another."""
