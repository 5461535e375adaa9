"""Runs the package's own `gambado` command, so that its jobs are written only once."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping
from threading import Event

from . import _native
from ._options import flag_text

# How often the `stop` event is looked at, in seconds.
_PATIENCE = 0.05

# This is `python -m gambado`, but for this very package, whatever the current folder holds.
_START = """
import sys
sys.path.insert(0, sys.argv.pop(1))
from gambado.__main__ import main
sys.exit(main())
"""


def flags(options: Mapping[str, object]) -> list[str]:
    """Keywords as options. One that is None or False is left out, and one that is True is bare."""
    return [
        f"--{name.rstrip('_').replace('_', '-')}"
        + ("" if value is True else f"={flag_text(name, value)}")
        for name, value in options.items()
        if value is not None and value is not False
    ]


def run(
    *words: str,
    input: str = "",
    stop: Event | None = None,
    discard: bool = False,
    finding: str | None = None,
) -> str:
    """The output of a command. Its notes become warnings, and its error an exception.

    An error that matches the pattern `finding` is about an output that is still an answer.
    """
    status, output, said = _communicate(words, input, stop, discard)
    notes, _, error = f"\n{said}".partition("\nerror: ")
    for note in re.findall("^note: (.*)", notes, re.MULTILINE):
        warnings.warn(note, stacklevel=3)
    if status == 0 or (status == 1 and finding and re.search(finding, error)):
        return output
    # What follows an empty line is advice on the command line.
    message = error.split("\n\n")[0].strip() or f"gambado {words[0]} ended with status {status}"
    raise (MemoryError if _native.SHORTAGE in message else ValueError)(message)


def _communicate(
    words: tuple[str, ...], input: str, stop: Event | None, discard: bool
) -> tuple[int, str, str]:
    home = os.path.dirname(os.path.dirname(__file__))
    pipe = subprocess.PIPE
    stdout = subprocess.DEVNULL if discard else pipe
    with tempfile.TemporaryFile() as stdin:
        stdin.write(input.encode())
        stdin.seek(0)
        arguments = [sys.executable, "-I", "-c", _START, home, *words]
        with subprocess.Popen(
            arguments, stdin=stdin, stdout=stdout, stderr=pipe, encoding="utf-8", errors="replace"
        ) as child:
            try:
                while stop is None or not stop.is_set():
                    try:
                        output, said = child.communicate(timeout=_PATIENCE)
                        return child.returncode, output or "", said
                    except subprocess.TimeoutExpired:
                        continue
                raise _native.Stopped("the work was stopped")
            except BaseException:
                # The command then writes its last checkpoint.
                child.terminate()
                child.communicate()
                raise
