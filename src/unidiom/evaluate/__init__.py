"""Benchmark readers, metrics and significance."""
