"""Placements with changing pieces, turn orders and barred cells, beside the reference engine."""

import sys

from harness import Bench
from table import header, row

RULES = [
    "knight/zebra knight",
    "king knight camel --blocked-by 011,100,100 --turn-order 1,2,3,2,3",
    "wazir/ferz wazir/ferz/knight wazir/ferz/knight/camel/zebra",
    "knight knight --only 'x*y % 3 != 1'",
    "knight knight --only 'is_prime(number)'",
]


def run(bench: Bench) -> None:
    header("`place`, 3 x 10^7 cells", "reference, ns a cell", "tuned", "x the reference")
    for rules in RULES:
        plain = bench.gambado(f"place {rules} --cells 3e7 --engine reference")
        ours = bench.gambado(f"place {rules} --cells 3e7")
        if plain.summary["pieces"] != ours.summary["pieces"]:
            sys.exit(f"the engines disagree on {rules}")
        times = [f"{usage.nanoseconds:.2f}" for usage in (plain, ours)]
        row(f"`{rules}`", *times, f"{plain.cpu / ours.cpu:.1f}")
