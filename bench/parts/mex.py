"""Mex colourings at two sizes, which shows whether a cell costs more as the board grows."""

from harness import Bench
from table import header, row

RULES = ["queen --board antidiagonal", "queen", "rook --board antidiagonal", "knight"]

RACE = [f"mex {rules} --cells 8e6" for rules in RULES]


def run(bench: Bench) -> None:
    header("`mex`", "8e6 cells, s", "3.2e7 cells, s", "ns a cell", "MiB")
    for rules in RULES:
        small, large = (bench.gambado(f"mex {rules} --cells {n}") for n in ("8e6", "3.2e7"))
        times = [f"{small.cpu:.2f}", f"{large.cpu:.2f}", f"{large.nanoseconds:.1f}"]
        row(f"`{rules}`", *times, f"{large.mebibytes:.0f}")
