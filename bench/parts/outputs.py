"""Saving and drawing a placement, beside the same run with only its summary."""

import shlex
import tempfile
from pathlib import Path

from harness import SEVEN, TWO, Bench
from table import header, row


def run(bench: Bench) -> None:
    times = "wall s", "alone", "x alone"
    header("`place`", *times, "CPU ns a cell", "x the peer", "MiB", "bits a cell")
    for name, leaps, cells, flags, file in [
        ("seven knights", SEVEN, "1e10", "--save", "run.gambado"),
        ("two knights", TWO, "1e10", "--save", "run.gambado"),
        ("seven knights", SEVEN, "1e10", "--size 4096 -o", "board.png"),
        ("two knights", TWO, "1e11", "--size 4096 -o", "board.png"),
        ("seven knights", SEVEN, "1e9", "--size 32768 -o", "board.png"),
        ("seven knights", SEVEN, "1e9", "--plot", "shares.png"),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            path, line = Path(folder) / file, f"place {leaps} --cells {cells}"
            alone = bench.gambado(line)
            usage = bench.gambado(f"{line} {flags} {shlex.quote(str(path))}")
            row(
                f"{name}, `--cells {cells} {flags} {file}`",
                f"{usage.wall:.2f}",
                f"{alone.wall:.2f}",
                f"{usage.wall / alone.wall:.1f}",
                f"{usage.nanoseconds:.3f}",
                f"{bench.peer(leaps) / usage.nanoseconds:.0f}",
                f"{usage.mebibytes:.0f} ({alone.mebibytes:.0f} alone)",
                f"{8 * path.stat().st_size / float(cells):.4f}",
            )
