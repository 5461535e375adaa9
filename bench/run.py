#!/usr/bin/env python3
"""Races gambado against `ulam-leapers` and against its own reference engines.

Every figure is CPU time (user + system, all threads) of a whole process, and every ratio is
taken within this one run. Run it with nothing else busy.
"""

import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEER = ROOT / "bench" / "peer"
GAMBADO = ROOT / "target" / "release" / "gambado"

TWO = "1,2 1,2"
SEVEN = " ".join(["1,2"] * 7)
LEAPERS = "wazir ferz dabbaba knight alfil dromedary camel zebra giraffe stag antelope eland"


@dataclass
class Usage:
    """What one process printed and cost."""

    stdout: str
    cpu: float
    wall: float
    mebibytes: float


def measure(command: list[str]) -> Usage:
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        stdout = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    per_mebibyte = 2**20 if sys.platform == "darwin" else 2**10
    cpu = usage.ru_utime + usage.ru_stime
    return Usage(stdout, cpu, time.monotonic() - began, usage.ru_maxrss / per_mebibyte)


def gambado(line: str) -> Usage:
    return measure([str(GAMBADO), *shlex.split(line), "--json"])


def nanoseconds(usage: Usage) -> float:
    """CPU time for each move or cell that the summary reports."""
    summary = json.loads(usage.stdout)
    return 1e9 * usage.cpu / float(summary.get("moves") or summary["cells"])


@cache
def peer(leaps: str) -> float:
    """The peer's nanoseconds a cell, at 10^8 cells."""
    build(PEER)
    program = PEER / "target" / "release" / "gambado-peer"
    usage = measure([str(program), str(10**8), *leaps.split()])
    return 1e9 * usage.cpu / int(usage.stdout)


@cache
def build(folder: Path) -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=folder, check=True)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def placements() -> None:
    header("10^10 cells", "peer, ns a cell", "reference", "tuned", "x the peer", "MiB")
    for name, leaps in [
        ("two knights", TWO),
        ("seven knights", SEVEN),
        ("knight and zebra", "1,2 2,3"),
    ]:
        theirs = peer(leaps)
        plain = nanoseconds(gambado(f"place {leaps} --cells 1e8 --engine reference"))
        usage = gambado(f"place {leaps} --cells 1e10")
        ours = nanoseconds(usage)
        ratio, memory = f"{theirs / ours:.0f}", f"{usage.mebibytes:.0f}"
        row(name, f"{theirs:.1f}", f"{plain:.1f}", f"{ours:.3f}", ratio, memory)


def walks() -> None:
    header("`walk`", "reference, ns a move", "tuned", "moves a peer cell", "MiB")
    for rules, moves in [
        ("--when-trapped backtrack", "1e8"),
        ("--when-trapped backtrack", "1e9"),
        ("--visits 6", "1e9"),
        ("--piece 1,2+0,2+2,2", "1e9"),
    ]:
        plain = nanoseconds(gambado(f"walk {rules} --moves 1e7 --engine reference"))
        usage = gambado(f"walk {rules} --moves {moves}")
        ours = nanoseconds(usage)
        ratio, memory = f"{peer(TWO) / ours:.1f}", f"{usage.mebibytes:.0f}"
        row(f"`{rules} --moves {moves}`", f"{plain:.0f}", f"{ours:.2f}", ratio, memory)


def boards() -> None:
    header("two knights, 10^9 cells", "reference, ns a cell", "tuned", "x the reference")
    for board in [
        "hex",
        "diamond",
        "antidiagonal",
        "antidiagonal-zigzag",
        "corner",
        "corner-zigzag",
    ]:
        line = f"place knight knight --board {board}"
        plain = nanoseconds(gambado(f"{line} --cells 5e7 --engine reference"))
        ours = nanoseconds(gambado(f"{line} --cells 1e9"))
        row(board, f"{plain:.1f}", f"{ours:.3f}", f"{plain / ours:.0f}")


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


def sample() -> None:
    header("`place`, 3 x 10^7 cells", "reference, ns a cell", "tuned", "x the reference")
    ratios = []
    for rules in map(random_rules, range(30)):
        plain = gambado(f"place {rules} --cells 3e7 --engine reference")
        ours = gambado(f"place {rules} --cells 3e7")
        if json.loads(plain.stdout)["pieces"] != json.loads(ours.stdout)["pieces"]:
            sys.exit(f"the engines disagree on {rules}")
        ratios.append(plain.cpu / ours.cpu)
        times = [f"{nanoseconds(usage):.2f}" for usage in (plain, ours)]
        row(f"`{rules}`", *times, f"{ratios[-1]:.1f}")
    print(f"\nMedian {statistics.median(ratios):.1f} x, worst {min(ratios):.1f} x.")


def outputs() -> None:
    header("`place`", "wall s", "alone", "CPU ns a cell", "x the peer", "MiB", "bits a cell")
    for name, leaps, cells, flags, file in [
        ("seven knights", SEVEN, "1e10", "--save", "run.gambado"),
        ("two knights", TWO, "1e10", "--save", "run.gambado"),
        ("seven knights", SEVEN, "1e10", "--size 4096 -o", "board.png"),
        ("two knights", TWO, "1e11", "--size 4096 -o", "board.png"),
        ("seven knights", SEVEN, "1e9", "--size 32768 -o", "board.png"),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / file
            alone = gambado(f"place {leaps} --cells {cells}")
            usage = gambado(f"place {leaps} --cells {cells} {flags} {shlex.quote(str(path))}")
            row(
                f"{name}, `--cells {cells} {flags} {file}`",
                f"{usage.wall:.2f}",
                f"{alone.wall:.2f}",
                f"{nanoseconds(usage):.3f}",
                f"{peer(leaps) / nanoseconds(usage):.0f}",
                f"{usage.mebibytes:.0f} ({alone.mebibytes:.0f} alone)",
                f"{8 * path.stat().st_size / float(cells):.4f}",
            )


def sweeps() -> None:
    header("1,200,000 starts", "wall s", "CPU ns a move", "x a long walk's")
    long = nanoseconds(gambado("walk --when-trapped backtrack --moves 1e8"))
    for jobs in (1, 2):
        usage = gambado(
            f"sweep --for n=1..1200000 --jobs {jobs} --tally moves -- walk --start {{n}}"
        )
        tallies = map(json.loads, usage.stdout.splitlines())
        moves = sum(tally["value"] * tally["count"] for tally in tallies)
        ours = 1e9 * usage.cpu / moves
        row(f"`--jobs {jobs}`", f"{usage.wall:.1f}", f"{ours:.2f}", f"{ours / long:.2f}")


def main() -> None:
    parts: list[Callable[[], None]] = [placements, walks, boards, sample, outputs, sweeps]
    names = [part.__name__ for part in parts]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    chosen = parser.parse_args().part or names
    if unknown := set(chosen) - set(names):
        parser.error(f"unknown part {unknown.pop()}")
    build(ROOT)
    for part in parts:
        if part.__name__ in chosen:
            part()


if __name__ == "__main__":
    main()
