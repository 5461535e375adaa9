"""Terms from elsewhere: checking them, and finding their sequence."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from threading import Event
from typing import SupportsInt, TypeAlias

from ._command import flags, run
from ._options import Count, Path, text
from ._subjects import Subject, words

Terms: TypeAlias = Iterable[SupportsInt] | Mapping[int, int] | Path
"""Consecutive terms, terms by their index, or the name of a file."""

_DIFFERS = r" differs from .* at line \d+$"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The object that `gambado verify --json` prints. It is true if every term agrees."""

    agrees: bool
    sequence: str
    terms: int
    first: int
    last: int
    difference: dict[str, int | None] | None
    shift: dict[str, int | None] | None
    remarks: list[str]

    def __bool__(self) -> bool:
        return self.agrees


@dataclass(frozen=True, kw_only=True)
class Relative:
    """A sequence that has some terms, or begins like them, as `gambado identify --json` has it."""

    id: str
    index: int | None
    shift: int
    title: str | None
    agrees: int
    whole: bool
    differs: bool
    skipped: int
    yours_skipped: int


def verify(
    terms: Terms,
    subject: Subject | None = None,
    *,
    show: str | None = None,
    offset: Count | None = None,
    memory: Count | None = None,
    stop: Event | None = None,
) -> Verdict:
    """Checks terms against a new computation. Without a subject, a file must name its sequence.

    >>> verify({2016: 2084, 1: 1}, "A316667").agrees
    True
    >>> verify([1, 10, 4], "walk", show="cells").difference
    {'line': 3, 'index': 3, 'found': 4, 'expected': 3}
    """
    file, lines = _source(terms)
    sequence = [] if subject is None else words(subject, show, offset)
    if len(sequence) == 1:
        sequence.insert(0, "--id")
    options = flags({"json": True, "memory": memory})
    output = run("verify", file, *options, *sequence, input=lines, stop=stop, finding=_DIFFERS)
    verdict = json.loads(output)
    # Remarks are about the form of a file.
    return Verdict(**verdict | ({"remarks": []} if file == "-" else {}))


def identify(
    terms: Terms,
    *,
    oeis: Path | None = None,
    depth: Count | None = None,
    nearest: int = 5,
    stop: Event | None = None,
) -> list[Relative]:
    """The sequences that have all the terms, and then the `nearest` that begin like them.

    The first `depth` terms of each catalogued sequence are searched, and all of `oeis`, a copy of
    the OEIS's `stripped.gz`.
    """
    file, lines = _source(terms)
    options = flags({"json": True, "oeis": oeis, "terms": depth, "nearest": nearest})
    found = json.loads(run("identify", file, *options, input=lines, stop=stop))
    return [Relative(**relative) for relative in found]


def _source(terms: Terms) -> tuple[str, str]:
    """The command's argument for some terms, and its standard input."""
    if isinstance(terms, str | os.PathLike):
        return os.path.join(os.curdir, terms), ""
    if isinstance(terms, Mapping):
        return "-", "".join(f"{text(n)} {text(term)}\n" for n, term in terms.items())
    return "-", "".join(f"{text(term)}\n" for term in terms)
