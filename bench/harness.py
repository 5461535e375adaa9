"""Running a program, and what that cost."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builds import ROOT, build

# Two and seven knights, as gambado and the peer both read them.
TWO = "1,2 1,2"
SEVEN = " ".join(["1,2"] * 7)

# A figure that no mean steadies is the best of so many tries, on both sides of its ratio.
TRIES = 3


@dataclass
class Usage:
    """What one process printed and cost."""

    stdout: str
    cpu: float
    wall: float
    mebibytes: float

    @property
    def summary(self) -> dict[str, Any]:
        """The summary that gambado printed with `--json`."""
        summary: dict[str, Any] = json.loads(self.stdout)
        return summary

    @property
    def nanoseconds(self) -> float:
        """CPU time for each move or cell that the summary reports."""
        return 1e9 * self.cpu / float(self.summary.get("moves") or self.summary["cells"])


def measure(command: list[str], tries: int = 1) -> Usage:
    """Runs a command, which must succeed. Of several tries, the quickest counts."""
    return min((measure_once(command) for _ in range(tries)), key=lambda usage: usage.cpu)


def measure_once(command: list[str]) -> Usage:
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


class Gambado:
    """One build of gambado."""

    def __init__(self, path: Path) -> None:
        self.path = str(path.resolve())
        self.can_prove = "--no-proof" in measure([self.path, "place", "--help"]).stdout

    def __call__(self, line: str, proof: bool = False, tries: int = 1) -> Usage:
        """Runs a command line with `--json`. Without `proof`, a placement plays every cell."""
        command, *rest = shlex.split(line)
        play_all = command == "place" and self.can_prove and not proof
        flags = ["--json", "--no-proof"] if play_all else ["--json"]
        return measure([self.path, command, *flags, *rest], tries)


class Bench:
    """What a part is given: `gambado(line)`, its rivals, and whether to use the full sizes."""

    def __init__(self, gambado: Gambado, peer: Path | None, full: bool) -> None:
        self.yardstick: Path | None = None
        self.gambado = gambado
        self.full = full
        self._peer = peer
        self._peer_rates: dict[tuple[str, str, int], float] = {}

    def peer(self, leaps: str, blocked_by: str = "", cells: int = 10**8) -> float:
        """The peer's CPU nanoseconds a cell. By default each player is blocked by the others."""
        players = range(len(leaps.split()))
        others = ",".join("".join(str(int(p != q)) for q in players) for p in players)
        key = (leaps, blocked_by or others, cells)
        if key not in self._peer_rates:
            self._peer = self._peer or build(ROOT / "bench" / "peer", "gambado-peer")
            command = [str(self._peer.resolve()), str(cells), key[1], *leaps.split()]
            usage = measure(command, 1 if blocked_by else TRIES)
            self._peer_rates[key] = 1e9 * usage.cpu / int(usage.stdout)
        return self._peer_rates[key]
