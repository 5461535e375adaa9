"""76 placements that people chose for their looks, beside the peer.

The rules in `presets.jsonl` are presets of the program ThomasR/jousting-knights, with the matrices
transposed into gambado's form. The counts of pieces are those of gambado 0.1.0, which agrees with
that program on the first 90,601 cells of each.
"""

import json
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import Bench
from table import header, row


@dataclass
class Preset:
    pieces: list[str]
    blocked_by: str
    pieces_in_1e8_cells: list[int]

    @property
    def rules(self) -> str:
        return f"{' '.join(self.pieces)} --blocked-by {self.blocked_by}"


DATA = Path(__file__).resolve().parent.parent / "presets.jsonl"
PRESETS = [Preset(**json.loads(line)) for line in DATA.read_text().splitlines()]

RACE = [f"place {preset.rules} --cells 1e8" for preset in PRESETS[::6]]


def run(bench: Bench) -> None:
    # The peer takes about as long for each cell at either size, and the full one takes 7 minutes.
    power = 8 if bench.full else 7
    results = []
    for preset in PRESETS:
        usage = bench.gambado(f"place {preset.rules} --cells 1e8")
        if usage.summary["pieces"] != preset.pieces_in_1e8_cells:
            sys.exit(f"wrong counts for `place {preset.rules}`: {usage.summary['pieces']}")
        theirs = bench.peer(" ".join(preset.pieces), preset.blocked_by, 10**power)
        results.append((theirs / usage.nanoseconds, theirs, usage.nanoseconds, preset.rules))
    results.sort()

    ratios, peers, ours, _ = zip(*results, strict=True)
    means = [statistics.geometric_mean(column) for column in (ratios, peers, ours)]
    print(f"\n{len(results)} presets: mean {means[0]:.1f} x the peer, worst {ratios[0]:.1f} x.")
    header("`place`, 10^8 cells", f"peer at 10^{power}, ns a cell", "tuned", "x the peer")
    row("the geometric mean", f"{means[1]:.1f}", f"{means[2]:.2f}", f"{means[0]:.1f}")
    for ratio, theirs, tuned, rules in results:
        row(f"`{rules}`", f"{theirs:.1f}", f"{tuned:.2f}", f"{ratio:.1f}")
