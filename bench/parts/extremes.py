"""Placements that batches suit least, beside the reference engine."""

import sys

from harness import Bench
from table import header, row

RULES = [
    "box:20 box:20 --cells 1e4",
    "box:49 box:49 --cells 1e4",
    "knight --players 64 --cells 1e6",
    "knight knight --board strip-7 --cells 1e7",
]

RACE = [f"place {rules}" for rules in RULES[::2]]


def run(bench: Bench) -> None:
    header("`place`", "reference, s", "MiB", "tuned, s", "MiB")
    for rules in RULES:
        both = [bench.gambado(f"place {rules} --engine {name}") for name in ("reference", "auto")]
        if both[0].summary["pieces"] != both[1].summary["pieces"]:
            sys.exit(f"the engines disagree on {rules}")
        costs = [(f"{usage.cpu:.2f}", f"{usage.mebibytes:.0f}") for usage in both]
        row(f"`{rules}`", *costs[0], *costs[1])
