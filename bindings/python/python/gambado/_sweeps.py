"""One command over many cases."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._command import flags, run
from ._options import text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import MergeOptions, Path, SweepOptions

Rows: TypeAlias = list[dict[str, Any]]
Variables: TypeAlias = Mapping[str, str | Iterable[object]]

_FAILED_CASES = r"^\d+ of \d+ cases failed"


@overload
def sweep(
    command: str, variables: Variables, *, show: None = None, **options: Unpack[SweepOptions]
) -> Rows: ...
@overload
def sweep(
    command: str, variables: Variables, *, show: str, **options: Unpack[SweepOptions]
) -> NDArray[np.int64]: ...
def sweep(command: str, variables: Variables, **options: Any) -> Rows | NDArray[np.int64]:
    """Runs a command for every value of some variables, on all cores.

    A variable has a range, some values, or the text of `--for`. The keywords are the options of
    `gambado sweep`. The result is a flat dictionary for each case, as `pandas.DataFrame` takes
    them, or with `show` the terms.

    >>> [row["last.number"] for row in sweep("walk --piece 1,{n}", {"n": range(2, 5)})]
    [2084, 7081, 10847]
    """
    lists = [f"--for={name}={_list(values)}" for name, values in variables.items()]
    return _results(["sweep", *lists], ["--", *shlex.split(command)], options)


@overload
def merge(*files: Path, show: None = None, **options: Unpack[MergeOptions]) -> Rows: ...
@overload
def merge(*files: Path, show: str, **options: Unpack[MergeOptions]) -> NDArray[np.int64]: ...
def merge(*files: Path, **options: Any) -> Rows | NDArray[np.int64]:
    """The results of a sweep, from the files that `out` wrote for its shards."""
    return _results(["merge", *(os.path.join(os.curdir, file) for file in files)], [], options)


def _results(start: list[str], end: list[str], options: dict[str, Any]) -> Rows | NDArray[np.int64]:
    stop, out = options.pop("stop", None), options.get("out")
    options["json"] = options.get("show") is not None or options.get("columns") is not None
    words = [*start, *flags(options), *end]
    if options.get("show") is not None:
        return np.array(json.loads(run(*words, stop=stop)), np.int64)
    # A case that failed is a row too.
    lines = run(*words, stop=stop, finding=_FAILED_CASES)
    if out is not None and not lines:
        with open(out, encoding="utf-8") as file:
            lines = file.read()
    return [_row(json.loads(line)) for line in lines.splitlines()]


def _list(values: str | Iterable[object]) -> str:
    if isinstance(values, range) and values:
        return f"{values[0]}..{values[-1]}:{values.step}".removesuffix(":1")
    if isinstance(values, str):
        return values
    return shlex.join(text(value) for value in values)


def _row(line: dict[str, Any]) -> dict[str, Any]:
    line.pop("sweep", None)
    case = line.pop("case", {})
    variables = {f"case.{name}" if name in line else name: value for name, value in case.items()}
    return variables | dict(_flat(line))


def _flat(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
