"""Walks under rules of one's own, beside loops written in C and beside the reference engine."""

import statistics
import sys
import tempfile
from pathlib import Path

from harness import TRIES, Bench, Usage, measure
from table import header, row

BACKTRACK = "walk --when-trapped backtrack"

# Each rule by its name in the yardstick.
NINE = {
    "COMPOSITE": "--prefer 'is_composite(number)'",
    "DIVISORS": "--prefer 'divisors(number)'",
    "LABELS": "--labels prime-factors --prefer label,euclid",
    "SHUN": "--prefer 'max(neighbours, 7)'",
    "EXITS": "--prefer exits",
    "COPRIME": "--only 'gcd(number, from_number) == 1'",
    "ELLIPSE": "--prefer 'x*x + 2*y*y'",
    "RING_DIGITS": "--prefer 'ring, digit_sum(number)'",
    "LEAST_VISITED": "--visits unlimited --prefer visits",
}

OTHERS = [
    "--piece king --prefer='-divisors(number)'",
    "--piece zebra --board diamond --prefer 'omega(number)'",
    "--board hex --prefer 'neighbours, ring'",
    "--board cubic",
    "--walkers 4",
    "--piece knight/zebra",
    "--piece mao",
    "--prefer 'ring / 4, turn'",
    "--only '(number + from_number) % 7'",
    "--prefer 'ring / 4, abs(number - from_number) % 5'",
]

# The rules whose cost is compared at 10^7 and 10^9 moves.
FAR = ["EXITS", "ELLIPSE", "COMPOSITE"]

RACE = [f"{BACKTRACK} {rules} --moves 1e6" for rules in NINE.values()]


def yardstick(source: Path, name: str, moves: str, ours: Usage) -> float:
    """The C loop's nanoseconds a move. It must end on the same cell."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "loop")
        measure(["cc", "-O2", f"-DRULE={name}", str(source), "-lm", "-o", program])
        usage = measure([program, moves], TRIES)
    made, last = map(int, usage.stdout.split())
    if (made, last) != (ours.summary["moves"], ours.summary["last"]["number"]):
        sys.exit(f"{name}: the C loop is on cell {last} after {made} moves, and gambado is not")
    return 1e9 * usage.cpu / made


def beside_c(bench: Bench) -> None:
    columns = ["C, ns a move", "× C"] if bench.yardstick else []
    header(f"`{BACKTRACK} --moves 2e7`", "ns a move", "MiB", *columns)
    ratios = []
    for name, rules in NINE.items():
        usage = bench.gambado(f"{BACKTRACK} {rules} --moves 2e7", tries=TRIES)
        cells = [f"{usage.nanoseconds:.0f}", f"{usage.mebibytes:.0f}"]
        if bench.yardstick:
            theirs = yardstick(bench.yardstick, name, "2e7", usage)
            ratios.append(theirs / usage.nanoseconds)
            cells += [f"{theirs:.0f}", f"{ratios[-1]:.1f}"]
        row(f"`{rules}`", *cells)
    if ratios:
        row("geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.1f}")


def beside_reference(bench: Bench) -> None:
    header(f"`{BACKTRACK} --moves 4e6`", "ns a move", "reference", "× the reference")
    for rules in OTHERS:
        line = f"{BACKTRACK} {rules} --moves 4e6"
        usages = (bench.gambado(line + how, tries=TRIES) for how in ["", " --engine reference"])
        ours, plain = (usage.nanoseconds for usage in usages)
        row(f"`{rules}`", f"{ours:.0f}", f"{plain:.0f}", f"{plain / ours:.1f}")


def far(bench: Bench) -> None:
    header(f"`{BACKTRACK}`", "10^7 moves, ns a move", "10^9", "ratio", "MiB at 10^9")
    for rules in (NINE[name] for name in FAR):
        near, usage = (bench.gambado(f"{BACKTRACK} {rules} --moves {n}") for n in ["1e7", "1e9"])
        costs = [f"{one.nanoseconds:.0f}" for one in (near, usage)]
        ratio = usage.nanoseconds / near.nanoseconds
        row(f"`{rules}`", *costs, f"{ratio:.1f}", f"{usage.mebibytes:.0f}")


def run(bench: Bench) -> None:
    beside_c(bench)
    beside_reference(bench)
    if bench.full:
        far(bench)
