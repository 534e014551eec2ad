"""Waypost's benchmarks. scripts/bench runs them."""
