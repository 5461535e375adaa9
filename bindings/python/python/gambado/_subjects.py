"""What names a sequence: an A-number, rules as they are typed, or a run."""

from __future__ import annotations

import re
import shlex
from typing import Any, TypeAlias

from ._command import flags
from ._options import Count, a_number
from ._runs import Run

Subject: TypeAlias = str | int | Run[Any]
"""``"A316667"``, ``"walk --piece camel --show cells"``, or what `walk`, `place` or `mex` gave."""


def words(subject: Subject, show: str | None = None, offset: Count | None = None) -> list[str]:
    """An A-number alone, or else `--` and then the rules with their view."""
    view = flags({"show": show, "offset": offset})
    line = subject.command if isinstance(subject, Run) else a_number(subject).strip()
    if not re.fullmatch(r"[Aa]\d+", line):
        return ["--", *shlex.split(line.removeprefix("gambado ")), *view]
    if view:
        raise ValueError(f"{line} has its own view and offset; give rules in its place")
    return [line]
