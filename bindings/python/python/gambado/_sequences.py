"""What can be made of any sequence: its terms one by one, a plot, programs and a submission."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from itertools import chain
from threading import Event
from typing import Literal

from . import _native
from ._command import flags, run
from ._options import Count, Path, limits, optional_text, text
from ._subjects import Subject, words


def iter_terms(
    subject: Subject,
    show: str | None = None,
    *,
    from_: Count | None = None,
    offset: Count | None = None,
    no_proof: bool = False,
    memory: Count | None = None,
    stop: Event | None = None,
) -> Iterator[int]:
    """The terms of a sequence, computed as they are asked for.

    >>> next(term for term in iter_terms("walk", "cells") if term > 10)
    11
    """
    line = shlex.join(word for word in words(subject, show, offset) if word != "--")
    stream = _native.Stream(line, optional_text(from_), not no_proof, limits(memory, stop))
    return chain.from_iterable(iter(stream.more, []))


def explain(subject: Subject, which: Count | Sequence[int], *, stop: Event | None = None) -> str:
    """Why a walk made a move, or why a cell, given by its number or as (x, y), is as it is."""
    first, *rules = words(subject)
    if not rules:
        raise ValueError(f"give the rules of {first}, which `info` has in its `command`")
    return run(*rules, f"--explain={text(which)}", stop=stop).rstrip()


def plot(
    subject: Subject,
    path: Path,
    show: str | None = None,
    *,
    terms: Count | None = None,
    all: bool = False,
    from_: Count | None = None,
    offset: Count | None = None,
    scale: Literal["auto", "linear", "log", "log-log"] | None = None,
    title: str | None = None,
    no_proof: bool = False,
    memory: Count | None = None,
    stop: Event | None = None,
) -> None:
    """Writes the PNG or SVG of `--plot`: a(n) against n, or a placement's shares by ring."""
    first, *rest = words(subject, show, offset)
    wanted = {"terms": terms, "all": all, "from_": from_, "no_proof": no_proof, "memory": memory}
    options = flags({"plot": path, "plot_scale": scale, "title": title, **wanted})
    run(*(rest or ["seq", first]), *options, stop=stop, discard=True)


def program(
    subject: Subject,
    show: str | None = None,
    *,
    language: Literal["python", "pari"] = "python",
    offset: Count | None = None,
) -> str:
    """A stand-alone program for a sequence, which calls nothing of gambado's."""
    return run("program", f"--language={language}", *words(subject, show, offset))


def describe(subject: Subject, show: str | None = None) -> str:
    """A sequence's rule in plain words, as `gambado info` gives it."""
    return run("info", *words(subject, show)).rstrip()


def submit(
    subject: Subject,
    out: Path,
    show: str | None = None,
    *,
    terms: Count | None = None,
    offset: Count | None = None,
    force: bool = False,
    stop: Event | None = None,
) -> str:
    """Writes the folder `out`, with all that a submission to the OEIS needs. Returns its draft."""
    options = flags({"out": out, "terms": terms, "force": force})
    run("submit", *options, *words(subject, show, offset), stop=stop)
    with open(os.path.join(out, "draft.txt"), encoding="utf-8") as draft:
        return draft.read()
