"""antsim beside Mesa and hand-written Python. Run `python -m benchmarks.compare --help`."""
