"""The three best-known placements, far out, beside the peer."""

from harness import SEVEN, TRIES, TWO, Bench
from table import header, row

RACE = [
    "place knight knight --cells 1e10",
    "place knight --players 7 --cells 1e9",
    "place knight zebra --cells 1e9",
    "place queen --turns 1e5",
]


def run(bench: Bench) -> None:
    header("10^10 cells", "peer, ns a cell", "reference", "tuned", "x the peer", "MiB")
    for name, leaps in [
        ("two knights", TWO),
        ("seven knights", SEVEN),
        ("knight and zebra", "1,2 2,3"),
    ]:
        theirs = bench.peer(leaps)
        plain = bench.gambado(f"place {leaps} --cells 1e8 --engine reference").nanoseconds
        usage = bench.gambado(f"place {leaps} --cells 1e10", tries=TRIES)
        ours = usage.nanoseconds
        ratio, memory = f"{theirs / ours:.0f}", f"{usage.mebibytes:.0f}"
        row(name, f"{theirs:.1f}", f"{plain:.1f}", f"{ours:.3f}", ratio, memory)
