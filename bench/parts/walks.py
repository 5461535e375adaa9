"""Long walks of a leaper that prefers the lowest number."""

from harness import TRIES, TWO, Bench
from table import header, row

RACE = [
    "walk --when-trapped backtrack --moves 1e8",
    "walk --visits 6 --moves 1e8",
    "walk --piece 1,2+0,2+2,2 --moves 1e8",
]


def run(bench: Bench) -> None:
    header("`walk`", "reference, ns a move", "tuned", "moves in the peer's time a cell", "MiB")
    for rules, moves in [
        ("--when-trapped backtrack", "1e8"),
        ("--when-trapped backtrack", "1e9"),
        ("--visits 6", "1e9"),
        ("--piece 1,2+0,2+2,2", "1e9"),
    ]:
        plain = bench.gambado(f"walk {rules} --moves 1e7 --engine reference").nanoseconds
        usage = bench.gambado(f"walk {rules} --moves {moves}", tries=TRIES)
        ours = usage.nanoseconds
        ratio, memory = f"{bench.peer(TWO) / ours:.1f}", f"{usage.mebibytes:.0f}"
        row(f"`{rules} --moves {moves}`", f"{plain:.0f}", f"{ours:.2f}", ratio, memory)
