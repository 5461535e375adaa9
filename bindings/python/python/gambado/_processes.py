"""Starting runs, and opening saved ones."""

from __future__ import annotations

from collections.abc import Mapping
from threading import Event
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from ._native import Call
from ._options import (
    Count,
    Options,
    Path,
    PictureOptions,
    Piece,
    choice,
    limits,
    optional_text,
    picture_options,
    text,
    view,
)
from ._runs import Colouring, Placement, Walk

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import MexOptions, PlaceOptions, WalkOptions

_CLASSES: dict[str, type[Walk | Placement | Colouring]] = {
    "walk": Walk,
    "place": Placement,
    "mex": Colouring,
}

# Options that mean nothing without another.
_NEEDS = {
    "show": ("terms", "all", "from_", "offset"),
    "save": ("force", "checkpoint_only", "checkpoint_every"),
    "output": tuple(PictureOptions.__annotations__),
}


@overload
def walk(piece: Piece = ..., *, show: None = None, **options: Unpack[WalkOptions]) -> Walk: ...
@overload
def walk(piece: Piece = ..., *, show: str, **options: Unpack[WalkOptions]) -> NDArray[np.int64]: ...
def walk(piece: Piece = "knight", **options: Any) -> Walk | NDArray[np.int64]:
    """Moves a piece again and again to the best cell that it has not visited.

    The keywords are the options of `gambado walk`, such as `start`, `prefer`, `only`,
    `when_trapped`, `board` and `moves`. With `show`, the result is the terms of that view.

    >>> walk((1, 3)).trapped
    True
    >>> walk(prefer="taxicab", show="x", moves=3).tolist()
    [0, 2, 1, -1]
    """
    result: Walk | NDArray[np.int64] = _start("walk", {"piece": piece, **options})
    return result


@overload
def place(*pieces: Piece, show: None = None, **options: Unpack[PlaceOptions]) -> Placement: ...
@overload
def place(*pieces: Piece, show: str, **options: Unpack[PlaceOptions]) -> NDArray[np.int64]: ...
def place(*pieces: Piece, **options: Any) -> Placement | NDArray[np.int64]:
    """Lets players take turns putting a piece on the lowest cell that no enemy attacks.

    Each argument is one player's piece. The keywords are the options of `gambado place`, such as
    `players`, `blocked_by`, `turn_order`, `only`, `board`, `cells` and `turns`.
    With `show`, the result is the terms of
    that view.

    >>> place("knight", players=2, cells=10).owners.tolist()
    [1, 2, 1, 2, 2, 1, 2, 0, 0, 1]
    """
    # A list of names, given as one argument, is the players too.
    players = [p for piece in pieces for p in (piece if _is_list_of_pieces(piece) else [piece])]
    flags = {"pieces": text(players, (" ", ",")), **options}
    result: Placement | NDArray[np.int64] = _start("place", flags)
    return result


@overload
def mex(piece: Piece, *, show: None = None, **options: Unpack[MexOptions]) -> Colouring: ...
@overload
def mex(piece: Piece, *, show: str, **options: Unpack[MexOptions]) -> NDArray[np.int64]: ...
def mex(piece: Piece, **options: Any) -> Colouring | NDArray[np.int64]:
    """Gives each cell the least value that is not on an earlier cell that the piece attacks.

    The keywords are the options of `gambado mex`, such as `least`, `board` and `cells`. With
    `show`, the result is the terms of that view.

    >>> mex("queen", least=1, cells=8).values.tolist()
    [1, 2, 3, 4, 2, 3, 4, 5]
    """
    result: Colouring | NDArray[np.int64] = _start("mex", {"piece": piece, **options})
    return result


def open(
    path: Path, *, memory: Count | None = None, stop: Event | None = None
) -> Walk | Placement | Colouring:
    """A saved run, as far as it has come. Its summary and its board are read from the file."""
    call, report = Call.open(path, limits(memory, stop))
    return _CLASSES[call.process](call, *report)


def _is_list_of_pieces(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(v, str | list | tuple) for v in value)


def _start(process: str, keywords: Mapping[str, Any]) -> Any:
    given = {name: v for name, v in keywords.items() if v is not None and v is not False}
    own = {name: given.pop(name) for name in ["show", *Options.__annotations__] if name in given}
    for needed, names in _NEEDS.items():
        for name in own.keys() & names if needed not in own else ():
            raise ValueError(f"`{name}` needs `{needed}`; give that too")
    given |= {name: own[name] for name in ("board", "first") if name in own}
    flags = {name.replace("_", "-"): text(value) for name, value in given.items()}
    style = {name: own[name] for name in _NEEDS["output"] if name in own}
    picture = picture_options(own["output"], style) if "output" in own else None
    engine = own.get("engine", "auto")
    call = Call(process, flags, engine, limits(own.get("memory"), own.get("stop")), picture)
    outputs = (_saving(own) if "save" in own else None, picture, "double_check" in own)
    if "show" not in own:
        return _CLASSES[process](call, *call.run(*outputs))
    wanted = choice(own.get("terms"), own.get("all", False), own.get("from_"))
    return call.run_for_terms(view(own["show"], own.get("offset"), wanted), *outputs)


def _saving(own: Mapping[str, Any]) -> dict[str, object]:
    return {
        "save": own["save"],
        "force": "force" in own,
        "checkpoint_only": "checkpoint_only" in own,
        "checkpoint_every": optional_text(own.get("checkpoint_every")),
    }
