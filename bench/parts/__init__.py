"""The parts of the benchmark. `run.py` finds every module here by its name.

A part has a function `run(bench: Bench) -> None` that prints a table, in about two minutes at
most unless `bench.full` is set. It may also have `RACE`, a list of command lines for `--against`.
Each of those takes a few seconds at most, and uses only flags that earlier builds have.
"""
