"""What a run has come to.

A run keeps only its summary, so it may be far larger than memory. An array or a picture is computed
when it is asked for.
"""

from __future__ import annotations

import copyreg
import json
import operator
import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._boards import coordinates
from ._native import Call
from ._options import Columns, Count, Path, PictureOptions, choice, picture_options
from ._options import view as view_options
from ._tables import table

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Entry = TypeVar("_Entry", bound=np.generic)

# The longer side of the picture that a notebook shows, in pixels.
_NOTEBOOK_SIZE = 640


def _restore(state: str) -> Call:
    return Call.restore(state)


copyreg.pickle(Call, lambda call: (_restore, (call.state(),)))


class Spot(NamedTuple):
    """A cell's number and coordinates. `z` is None on a plane board."""

    number: int
    x: int
    y: int
    z: int | None = None


class Run(Generic[_Entry]):
    """What `walk`, `place`, `mex` and `open` return. It prints as its summary."""

    summary: dict[str, Any]
    """The object that the command line prints with `--json`."""

    def __init__(self, call: Call, summary: str, sentences: str) -> None:
        self._call = call
        self._sentences = sentences
        self.summary = json.loads(summary)

    def __str__(self) -> str:
        return self._sentences

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.command}>"

    @property
    def command(self) -> str:
        """The command line that makes the same run."""
        return self._call.command

    @cached_property
    def bounds(self) -> tuple[int, ...]:
        """The region around the run: (x0, y0, x1, y1), or with z0 and z1 on the cubic board."""
        low, high = self._call.bounds(self.summary.get("cells", 0))
        return (*low[: self._axes], *high[: self._axes])

    @cached_property
    def board(self) -> NDArray[_Entry]:
        """The `region` within `bounds`."""
        return self.region(*self.bounds)

    def region(self, *corners: int) -> NDArray[_Entry]:
        """The cells from (x0, y0) to (x1, y1), edges included, as an array ``[y - y0, x - x0]``.

        An entry is the cell's owner, its mex value, or the move on which a walk first came there.
        It is -1 where the run has not been. On the cubic board, z is the first axis.
        """
        axes = self._axes
        if len(corners) != 2 * axes or any(abs(operator.index(c)) > 10**18 for c in corners):
            raise ValueError(f"{corners} is not a region; give {2 * axes} coordinates up to 10^18")
        low, high = [*corners[:axes], 0][:3], [*corners[axes:], 0][:3]
        shape = [abs(high[axis] - low[axis]) + 1 for axis in reversed(range(axes))]
        return self._call.grid((low, high)).reshape(shape)

    def show(
        self,
        view: str,
        terms: Count | None = None,
        *,
        from_: Count | None = None,
        offset: Count | None = None,
    ) -> NDArray[np.int64]:
        """The terms of a view, such as ``"empty | differences"``, that the run has settled."""
        wanted = choice(terms, terms is None, from_)
        return self._call.show(view_options(view, offset, wanted))

    def table(
        self,
        columns: Columns,
        view: str | None = None,
        terms: Count | None = None,
        *,
        from_: Count | None = None,
    ) -> NDArray[np.void]:
        """A structured array with a row for each cell of a view, and a field for each column."""
        wanted = choice(terms, terms is None, from_, columns)
        return table(self._call.show(view_options(view, None, wanted)), columns)

    def picture(self, format: str = "png", **options: Unpack[PictureOptions]) -> bytes:
        """A picture's file: "png", "svg", "gif", "apng" or "txt"."""
        return self._call.picture(picture_options(f"picture.{format}", options))

    def draw(self, path: Path, **options: Unpack[PictureOptions]) -> None:
        """Writes a picture, in the format that the end of its name gives."""
        self._call.draw(picture_options(path, options))

    def _repr_png_(self) -> bytes:
        # The user did not choose this size, so notes on it would only puzzle.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return self.picture(size=_NOTEBOOK_SIZE)

    @property
    def _axes(self) -> int:
        board, first = self._call.numbering
        return len(coordinates(first, board, first))


class Walk(Run[np.int64]):
    """A walk."""

    @property
    def moves(self) -> int:
        """The count of moves, which is one less than that of the cells stood on."""
        return int(self.summary["moves"])

    @property
    def trapped(self) -> bool:
        """Whether no move is left."""
        return bool(self.summary["trapped"])

    @property
    def last(self) -> Spot:
        """The cell that the last move went to."""
        return Spot(**self.summary["last"])

    @property
    def numbers(self) -> NDArray[np.int64]:
        """The number of each cell stood on, from the start."""
        return self._steps[0]

    @property
    def walkers(self) -> NDArray[np.int8]:
        """Which walker, from 1, stood on each of them."""
        return self._steps[1]

    @cached_property
    def path(self) -> NDArray[np.int64]:
        """Their coordinates, one row a cell."""
        return coordinates(self.numbers, *self._call.numbering)

    @cached_property
    def _steps(self) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
        return self._call.steps()


class Placement(Run[np.int8]):
    """A placement."""

    @property
    def cells(self) -> int:
        """The count of cells covered. After a count of turns, they run to the farthest piece."""
        return int(self.summary["cells"])

    @property
    def pieces(self) -> Sequence[int]:
        """The count of each player's pieces on them."""
        return list(self.summary["pieces"])

    @property
    def empty(self) -> int:
        """The count of them that are empty."""
        return int(self.summary["empty"])

    @cached_property
    def owners(self) -> NDArray[np.int8]:
        """The owner of each, in order: a player from 1, or 0 for an empty cell."""
        return self._call.cells(self.cells)


class Colouring(Run[np.int32]):
    """A mex colouring."""

    @property
    def cells(self) -> int:
        """The count of cells covered."""
        return int(self.summary["cells"])

    @cached_property
    def values(self) -> NDArray[np.int32]:
        """The value of each, in order."""
        return self._call.cells(self.cells)
