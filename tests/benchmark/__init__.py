"""Speed and memory. Run `python -m tests.benchmark [NAME...]`; docs/benchmarks.md has the figures."""
