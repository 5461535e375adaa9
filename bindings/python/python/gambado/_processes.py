"""Starting runs, and opening saved ones."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from threading import Event
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from ._command import flags, run
from ._native import Call
from ._options import (
    Columns,
    Count,
    Options,
    Path,
    PictureOptions,
    Piece,
    choice,
    flag_text,
    limits,
    optional_text,
    picture_options,
    text,
    view,
)
from ._runs import Colouring, Placement, Walk
from ._tables import table

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import MexOptions, PlaceOptions, SettleOptions, WalkOptions

_CLASSES: dict[str, type[Walk | Placement | Colouring]] = {
    "walk": Walk,
    "place": Placement,
    "mex": Colouring,
}

# The keywords that are not rules or a count.
_OWN = ("show", "columns", "islands", *Options.__annotations__)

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
@overload
def walk(
    piece: Piece = ..., *, columns: Columns, show: str | None = None, **options: Unpack[WalkOptions]
) -> NDArray[np.void]: ...
def walk(piece: Piece = "knight", **options: Any) -> Walk | NDArray[Any]:
    """Moves a piece again and again to the best cell that it has not visited.

    The keywords are the options of `gambado walk`, such as `start`, `prefer`, `only`,
    `when_trapped`, `board` and `moves`. With `show`, the result is the terms of that view.

    >>> walk((1, 3)).trapped
    True
    >>> walk(prefer="taxicab", show="x", moves=3).tolist()
    [0, 2, 1, -1]
    """
    result: Walk | NDArray[Any] = _start("walk", {"piece": piece, **options})
    return result


@overload
def place(*pieces: Piece, show: None = None, **options: Unpack[PlaceOptions]) -> Placement: ...
@overload
def place(*pieces: Piece, show: str, **options: Unpack[PlaceOptions]) -> NDArray[np.int64]: ...
@overload
def place(
    *pieces: Piece, columns: Columns, show: str | None = None, **options: Unpack[PlaceOptions]
) -> NDArray[np.void]: ...
def place(*pieces: Piece, **options: Any) -> Placement | NDArray[Any]:
    """Lets players take turns putting a piece on the lowest cell that no enemy attacks.

    Each argument is one player's piece. The keywords are the options of `gambado place`, such as
    `players`, `blocked_by`, `turn_order`, `only`, `board`, `cells` and `turns`.
    With `show`, the result is the terms of that view.

    >>> place("knight", players=2, cells=10).owners.tolist()
    [1, 2, 1, 2, 2, 1, 2, 0, 0, 1]
    """
    result: Placement | NDArray[Any] = _start("place", {"pieces": _players(pieces), **options})
    return result


@overload
def mex(piece: Piece, *, show: None = None, **options: Unpack[MexOptions]) -> Colouring: ...
@overload
def mex(piece: Piece, *, show: str, **options: Unpack[MexOptions]) -> NDArray[np.int64]: ...
@overload
def mex(
    piece: Piece, *, columns: Columns, show: str | None = None, **options: Unpack[MexOptions]
) -> NDArray[np.void]: ...
def mex(piece: Piece, **options: Any) -> Colouring | NDArray[Any]:
    """Gives each cell the least value that is not on an earlier cell that the piece attacks.

    The keywords are the options of `gambado mex`, such as `least`, `board` and `cells`. With
    `show`, the result is the terms of that view.

    >>> mex("queen", least=1, cells=8).values.tolist()
    [1, 2, 3, 4, 2, 3, 4, 5]
    """
    result: Colouring | NDArray[Any] = _start("mex", {"piece": piece, **options})
    return result


def open(
    path: Path, *, memory: Count | None = None, stop: Event | None = None
) -> Walk | Placement | Colouring:
    """A saved run, as far as it has come. Its summary and its board are read from the file."""
    call, report = Call.open(path, limits(memory, stop))
    return _CLASSES[call.process](call, *report)


def resume(
    path: Path,
    *,
    moves: Count | None = None,
    cells: Count | None = None,
    turns: Count | None = None,
    engine: str | None = None,
    double_check: bool = False,
    islands: bool = False,
    checkpoint_every: float | None = None,
    memory: Count | None = None,
    stop: Event | None = None,
) -> Walk | Placement | Colouring:
    """Takes a saved run on to its count, or to a new one, and opens it."""
    how = {"engine": engine, "double_check": double_check, "islands": islands, "memory": memory}
    count = {"moves": moves, "cells": cells, "turns": turns, "checkpoint_every": checkpoint_every}
    file = os.path.join(os.curdir, path)
    summary = run("resume", file, "--json", *flags(how), *flags(count), stop=stop)
    resumed = open(path, memory=memory, stop=stop)
    resumed.summary = json.loads(summary)
    return resumed


def settle(*pieces: Piece, **options: Unpack[SettleOptions]) -> dict[str, Any]:
    """Tries to prove that a placement's pattern goes on for ever, as `gambado settle` does.

    The result is its `--json` object. With `check` and no pieces, it verifies a certificate.
    """
    stop = options.pop("stop", None)
    players = [f" {_players(pieces)}"] if pieces else []
    result: dict[str, Any] = json.loads(
        run("settle", *players, "--json", *flags(options), stop=stop)
    )
    return result


def _players(pieces: tuple[Piece, ...]) -> str:
    # A list of names, given as one argument, is the players too.
    players = [p for piece in pieces for p in (piece if _is_list_of_pieces(piece) else [piece])]
    return text(players, (" ", ","))


def _is_list_of_pieces(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(v, str | list | tuple) for v in value)


def _start(process: str, keywords: Mapping[str, Any]) -> Any:
    given = {name: v for name, v in keywords.items() if v is not None and v is not False}
    own = {name: given.pop(name) for name in _OWN if name in given}
    if "columns" in own:
        own.setdefault("show", None)
    for needed, names in _NEEDS.items():
        for name in own.keys() & names if needed not in own else ():
            raise ValueError(f"`{name}` needs `{needed}`; give that too")
    if "show" in own and "islands" in own:
        raise ValueError("terms have no summary, so leave out `islands`")
    given |= {name: own[name] for name in ("board", "first") if name in own}
    rules = {name.replace("_", "-"): flag_text(name, value) for name, value in given.items()}
    style = {name: own[name] for name in _NEEDS["output"] if name in own}
    picture = picture_options(own["output"], style) if "output" in own else None
    engine = (own.get("engine", "auto"), "no_proof" not in own)
    call = Call(process, rules, engine, limits(own.get("memory"), own.get("stop")), picture)
    outputs = (_saving(own) if "save" in own else None, picture, "double_check" in own)
    if "show" not in own:
        return _CLASSES[process](call, *call.run(*outputs, "islands" in own))
    wanted = choice(own.get("terms"), own.get("all", False), own.get("from_"), own.get("columns"))
    terms = call.run_for_terms(view(own["show"], own.get("offset"), wanted), *outputs)
    return table(terms, own["columns"]) if "columns" in own else terms


def _saving(own: Mapping[str, Any]) -> dict[str, object]:
    return {
        "save": own["save"],
        "force": "force" in own,
        "checkpoint_only": "checkpoint_only" in own,
        "checkpoint_every": optional_text(own.get("checkpoint_every")),
    }
