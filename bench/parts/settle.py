"""Proofs of settled patterns, the answers that rest on them, and the cost of looking in vain."""

from harness import Bench
from table import header, row

FAR = [
    "place knight knight --cells 1e18",
    "seq A392177 --from 1e15 --terms 1000",
    "place knight --players 4 --cells 1e18",
    "place knight --players 6 --cells 1e18",
    "settle knight knight",
    "settle knight --players 4",
    "settle knight --players 6",
]

# No proof is found within these runs. The quickest to play have the most to lose.
IN_VAIN = [
    "place knight --players 3 --cells 3e9",
    "place knight --players 3 --cells 2e10",
    "place knight zebra --cells 1e10",
    "place knight knight --cells 1e10",
]


def run(bench: Bench) -> None:
    header("with a proof", "seconds", "MiB")
    for line in FAR:
        usage = bench.gambado(line, proof=True)
        row(f"`{line}`", f"{usage.cpu:.2f}", f"{usage.mebibytes:.0f}")
    header("without one", "seconds with `--no-proof`", "cost of the search")
    for line in IN_VAIN:
        pairs = [[bench.gambado(line, proof=on).cpu for on in (False, True)] for _ in range(3)]
        plain, searching = (min(times) for times in zip(*pairs, strict=True))
        row(f"`{line}`", f"{plain:.2f}", f"{searching / plain - 1:+.1%}")
