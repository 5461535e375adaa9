"""The catalogue of OEIS sequences."""

from __future__ import annotations

import json
import warnings
from dataclasses import dataclass
from threading import Event
from typing import Any, Literal

from numpy.typing import NDArray

from . import _native
from ._options import Columns, Count, a_number, choice, limits
from ._tables import table


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A catalogued sequence. `offset` is the index of its first term."""

    id: str
    title: str
    description: str
    author: str
    erratum: str | None
    offset: int
    length: Literal["finite", "infinite", "unknown"]
    command: str


def seq(
    id: str | int,
    terms: Count | None = None,
    *,
    all: bool = False,
    from_: Count | None = None,
    columns: Columns | None = None,
    engine: str = "auto",
    no_proof: bool = False,
    memory: Count | None = None,
    stop: Event | None = None,
) -> NDArray[Any]:
    """The terms of a catalogued sequence, computed afresh.

    There are 100 unless `terms` or `all` says otherwise, and fewer if the sequence is costly or
    ends. `from_` is the index n of the first. A term that rests on a cap comes with a warning.
    With `columns`, the result is a structured array with a row for each cell.

    >>> seq("A316667", from_=2015).tolist()
    [2467, 2084]
    """
    wanted = choice(terms, all, from_, columns)
    values, remarks = _native.seq(
        a_number(id), wanted, (engine, not no_proof), limits(memory, stop)
    )
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return values if columns is None else table(values, columns)


def info(id: str | int) -> Entry:
    """What the catalogue says of a sequence.

    >>> info("A316667").offset
    1
    """
    return Entry(**json.loads(_native.info(a_number(id))))


def search(words: str = "") -> list[Entry]:
    """The catalogued sequences that mention each of some words.

    >>> "A316667" in [entry.id for entry in search("trapped knight")]
    True
    """
    return [info(id) for id in _native.search(words)]
