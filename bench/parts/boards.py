"""Two knights on the other boards, beside the reference engine."""

from harness import Bench
from table import header, row

# Each board with its count of cells. Those with short or no straight runs get fewer.
BOARDS = {
    "hex": "1e9",
    "diamond": "1e9",
    "antidiagonal": "1e9",
    "antidiagonal-zigzag": "1e9",
    "corner": "1e9",
    "corner-zigzag": "1e9",
    "double": "1e8",
    "quadruple": "1e8",
    "hilbert": "3e7",
    "cubic": "3e7",
}

RACE = [f"place knight knight --board {board} --cells {cells}" for board, cells in BOARDS.items()]


def run(bench: Bench) -> None:
    header("two knights on", "reference at 3e7, ns a cell", "cells", "tuned", "x the reference")
    for board, cells in BOARDS.items():
        line = f"place knight knight --board {board}"
        plain = bench.gambado(f"{line} --cells 3e7 --engine reference").nanoseconds
        ours = bench.gambado(f"{line} --cells {cells}").nanoseconds
        row(f"`{board}`", f"{plain:.1f}", cells, f"{ours:.3f}", f"{plain / ours:.1f}")
