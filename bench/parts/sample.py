"""A fixed sample of random placements, beside the reference engine."""

import random
import statistics
import sys

from harness import Bench
from table import header, row

LEAPERS = "wazir ferz dabbaba knight alfil dromedary camel zebra giraffe stag antelope eland"


def random_rules(seed: int) -> str:
    """2 to 8 leapers and an enemy matrix; with every third seed, some block themselves."""
    # Of Python's generator, only random() is promised to give the same numbers in every version.
    draw = random.Random(seed).random
    names = LEAPERS.split()
    players = range(2 + int(7 * draw()))
    pieces = " ".join(names[int(len(names) * draw())] for _ in players)
    own = 0.5 if seed % 3 == 0 else 0.0
    rows = ["".join(str(int(draw() < (own if p == q else 0.7))) for q in players) for p in players]
    return f"{pieces} --blocked-by {','.join(rows)}"


RACE = [f"place {random_rules(seed)} --cells 3e7" for seed in range(6)]


def run(bench: Bench) -> None:
    header("`place`, 3 x 10^7 cells", "reference, ns a cell", "tuned", "x the reference")
    ratios = []
    for rules in map(random_rules, range(30)):
        plain = bench.gambado(f"place {rules} --cells 3e7 --engine reference")
        ours = bench.gambado(f"place {rules} --cells 3e7")
        if plain.summary["pieces"] != ours.summary["pieces"]:
            sys.exit(f"the engines disagree on {rules}")
        ratios.append(plain.cpu / ours.cpu)
        times = [f"{usage.nanoseconds:.2f}" for usage in (plain, ours)]
        row(f"`{rules}`", *times, f"{ratios[-1]:.1f}")
    print(f"\nMedian {statistics.median(ratios):.1f} x, worst {min(ratios):.1f} x.")
