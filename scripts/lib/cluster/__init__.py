"""A fleet on loopback. scripts/cluster runs it, and the benchmarks borrow its back ends."""
