"""The command line's options as keywords, and their way back to its text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from threading import Event
from typing import TypeAlias, TypedDict

Count: TypeAlias = int | float | str
"""A whole number: ``1000000``, ``1e6`` or ``"2^20"``."""

Piece: TypeAlias = str | Sequence[int]
"""A piece as on the command line, or a leap such as ``(1, 2)``."""

Path: TypeAlias = str | os.PathLike[str]


class PictureOptions(TypedDict, total=False):
    """What a picture takes."""

    size: int | None
    region: str | Sequence[int] | None
    colors: str | Sequence[str] | None
    background: str | None
    legend: bool
    annotate: str | None
    frames: int | None


class Options(PictureOptions, total=False):
    """What every process takes."""

    board: str | None
    first: int | None
    engine: str | None
    double_check: bool
    memory: Count | None
    stop: Event | None
    save: Path | None
    force: bool
    checkpoint_only: bool
    checkpoint_every: float | None
    output: Path | None
    terms: Count | None
    all: bool
    from_: Count | None
    offset: Count | None


class WalkOptions(Options, total=False):
    """What a walk takes."""

    start: Count | Sequence[int] | None
    prefer: str | Sequence[str] | None
    only: str | None
    labels: str | None
    visits: Count | None
    when_trapped: str | None
    walkers: int | None
    range: Count | None
    ride_to: str | None
    moves: Count | None


class PlaceOptions(Options, total=False):
    """What a placement takes."""

    players: int | None
    blocked_by: str | Sequence[str] | Sequence[Sequence[int]] | None
    turn_order: str | Sequence[int] | None
    only: str | None
    cells: Count | None
    turns: Count | None


class MexOptions(Options, total=False):
    """What a colouring takes."""

    least: int | None
    cells: Count | None


def text(value: object, joints: Sequence[str] = (",", "")) -> str:
    """A value as it is typed on the command line. `joints` part the items of nested lists."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    scalar = isinstance(value, str) or getattr(value, "ndim", 1) == 0
    if isinstance(value, Iterable) and not scalar:
        return joints[0].join(text(item, [*joints[1:], ""]) for item in value)
    return str(value)


def optional_text(value: object) -> str | None:
    """As `text`, but None stays None."""
    return None if value is None else text(value)


def choice(terms: object, all: bool, from_: object) -> dict[str, object]:
    """Which terms are wanted, for the native module."""
    return {"terms": optional_text(terms), "all": bool(all), "from": optional_text(from_)}


def view(name: str, offset: object, wanted: dict[str, object]) -> dict[str, object]:
    """A view with a `choice` of its terms, for the native module."""
    return {"view": name, "offset": optional_text(offset), "choice": wanted}


def limits(memory: Count | None, stop: Event | None) -> dict[str, object]:
    """What may stop a call, for the native module."""
    return {"memory": optional_text(memory), "stop": stop}


def picture_options(name: Path, options: Mapping[str, object]) -> dict[str, object]:
    """The picture for a file called `name`, for the native module."""
    known = PictureOptions.__annotations__
    for option in options.keys() - known:
        raise ValueError(f"unknown option `{option}`; choose from {', '.join(known)}")
    texts = {option: optional_text(options.get(option)) for option in known}
    return {**texts, "name": name, "legend": bool(options.get("legend"))}
