"""Walks of riders and long jumps, on the search engine and on the reference."""

from harness import Bench
from table import header, row

PRIMES = "--only 'is_prime(number)'"
SHARED_FACTOR = "--only 'moves == 0 or gcd(number, from_number) > 1'"

# The rules, the moves for the search engine, and the moves for the reference.
WALKS = [
    ("--piece rook", "1e7", "3e4"),
    ("--piece queen", "1e7", "3e4"),
    ("--piece nightrider", "1e7", "1e4"),
    (f"--piece queen {PRIMES}", "1e6", "5e3"),
    (f"--piece box:14 {PRIMES}", "1e7", "2e4"),
    (f"--piece anywhere --prefer distance {PRIMES}", "3e6", "2e4"),
    (f"--piece anywhere --prefer distance {SHARED_FACTOR}", "3e6", "1e5"),
    ("--piece anywhere --only 'is_prime(number) and gcd(dx, dy) == 1'", "1e6", "500"),
]

RACE = [f"walk {rules} --moves 3e5" for rules, _, _ in WALKS[:-1]]


def run(bench: Bench) -> None:
    header("`walk`", "moves", "ns a move", "MiB", "reference: moves", "ns a move")
    for rules, moves, fewer in WALKS:
        usage = bench.gambado(f"walk {rules} --moves {moves}")
        plain = bench.gambado(f"walk {rules} --moves {fewer} --engine reference").nanoseconds
        ours, memory = f"{usage.nanoseconds:.0f}", f"{usage.mebibytes:.0f}"
        row(f"`{rules}`", moves, ours, memory, fewer, f"{plain:.0f}")
