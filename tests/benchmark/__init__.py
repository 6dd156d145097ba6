"""Speed and memory: `python -m tests.benchmark [NAME...]`. See docs/benchmarks.md."""
