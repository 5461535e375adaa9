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

Columns: TypeAlias = str | Sequence[str]
"""Expressions, such as ``"move,number,x,y"`` or ``["move", "number"]``."""


class PictureOptions(TypedDict, total=False):
    """What a picture takes."""

    size: int | None
    region: str | Sequence[int] | None
    colors: str | Sequence[str] | None
    background: str | None
    legend: bool
    annotate: str | None
    frames: int | None
    title: str | None


class Options(PictureOptions, total=False):
    """What every process takes."""

    board: str | None
    first: int | None
    engine: str | None
    no_proof: bool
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
    labels: Path | Sequence[int] | None
    visits: Count | None
    when_trapped: str | None
    walkers: int | None
    range: Count | None
    ride_to: str | None
    moves: Count | None
    islands: bool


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


class MergeOptions(TypedDict, total=False):
    """What the results of a sweep take."""

    columns: Columns | None
    records: str | None
    keep_capped: bool
    terms: Count | None
    all: bool
    from_: Count | None
    offset: Count | None
    plot: Path | None
    plot_scale: str | None
    output: Path | None
    size: int | None
    colors: str | Sequence[str] | None
    title: str | None
    partial: bool
    jobs: int | None
    memory: Count | None
    stop: Event | None


class SweepOptions(MergeOptions, total=False):
    """What a sweep takes."""

    out: Path | None
    shard: str | None
    engine: str | None
    no_proof: bool
    double_check: bool


class SettleOptions(TypedDict, total=False):
    """What `settle` takes."""

    board: str | None
    first: int | None
    players: int | None
    blocked_by: str | Sequence[str] | Sequence[Sequence[int]] | None
    turn_order: str | Sequence[int] | None
    only: str | None
    rings: Count | None
    certificate: Path | None
    check: Path | None
    memory: Count | None
    stop: Event | None


def text(value: object, joints: Sequence[str] = (",", "")) -> str:
    """A value as it is typed on the command line. `joints` part the items of nested lists."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    scalar = isinstance(value, str) or getattr(value, "ndim", 1) == 0
    if isinstance(value, Iterable) and not scalar:
        return joints[0].join(text(item, [*joints[1:], ""]) for item in value)
    return str(value)


def flag_text(name: str, value: object) -> str:
    """The value of a keyword as it is typed. Labels may be a path, or the labels themselves."""
    if name == "labels" and not isinstance(value, str):
        return ("@" if isinstance(value, os.PathLike) else "terms:") + text(value)
    return text(value)


def a_number(id: str | int) -> str:
    """An integer as an A-number. Text stays as it is."""
    return id if isinstance(id, str) else f"A{id:06}"


def optional_text(value: object) -> str | None:
    """As `text`, but None stays None."""
    return None if value is None else text(value)


def choice(terms: object, all: bool, from_: object, columns: object = None) -> dict[str, object]:
    """Which terms or rows are wanted, for the native module."""
    texts = {"terms": terms, "from": from_, "columns": columns}
    return {"all": bool(all), **{name: optional_text(value) for name, value in texts.items()}}


def view(name: str | None, offset: object, wanted: dict[str, object]) -> dict[str, object]:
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
