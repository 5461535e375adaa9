"""Chess pieces on infinite numbered boards: the trapped knight and its OEIS family.

>>> import gambado
>>> gambado.seq("A316667", terms=5).tolist()
[1, 10, 3, 6, 9]
>>> gambado.walk("knight").moves
2015
>>> gambado.place("knight", "knight", show="cells:1", terms=5).tolist()
[0, 2, 5, 9, 11]
"""

from ._boards import coordinates, numbers
from ._catalogue import Entry, info, search, seq
from ._native import VERSION, Stopped
from ._processes import mex, open, place, walk
from ._runs import Colouring, Placement, Run, Spot, Walk

__version__ = VERSION

__all__ = [
    "Colouring",
    "Entry",
    "Placement",
    "Run",
    "Spot",
    "Stopped",
    "Walk",
    "coordinates",
    "info",
    "mex",
    "numbers",
    "open",
    "place",
    "search",
    "seq",
    "walk",
]
