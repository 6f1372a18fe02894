"""The CPU of every command, button, page message and job: `python -m benchmarks.walk`."""
