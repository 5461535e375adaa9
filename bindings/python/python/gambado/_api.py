"""The package's public names."""

from ._boards import coordinates, numbers
from ._catalogue import Entry, info, search, seq
from ._checking import Relative, Verdict, identify, verify
from ._native import Stopped
from ._processes import mex, open, place, resume, settle, walk
from ._runs import Colouring, Placement, Run, Spot, Walk
from ._sequences import describe, explain, iter_terms, plot, program, submit
from ._sweeps import merge, sweep

__all__ = [
    "Colouring",
    "Entry",
    "Placement",
    "Relative",
    "Run",
    "Spot",
    "Stopped",
    "Verdict",
    "Walk",
    "coordinates",
    "describe",
    "explain",
    "identify",
    "info",
    "iter_terms",
    "merge",
    "mex",
    "numbers",
    "open",
    "place",
    "plot",
    "program",
    "resume",
    "search",
    "seq",
    "settle",
    "submit",
    "sweep",
    "verify",
    "walk",
]
