"""A sweep of many short walks, beside one long walk."""

import json

from harness import Bench
from table import header, row

RACE = [
    f"sweep --for n={starts} --jobs 1 --tally moves -- walk --start {{n}}"
    for starts in ["1..40000", "600000..630000"]
]


def run(bench: Bench) -> None:
    header("1,200,000 starts", "wall s", "CPU ns a move", "x a long walk's")
    long = bench.gambado("walk --when-trapped backtrack --moves 1e8").nanoseconds
    for jobs in (1, 2):
        usage = bench.gambado(
            f"sweep --for n=1..1200000 --jobs {jobs} --tally moves -- walk --start {{n}}"
        )
        tallies = map(json.loads, usage.stdout.splitlines())
        moves = sum(tally["value"] * tally["count"] for tally in tallies)
        ours = 1e9 * usage.cpu / moves
        row(f"`--jobs {jobs}`", f"{usage.wall:.1f}", f"{ours:.2f}", f"{ours / long:.2f}")
