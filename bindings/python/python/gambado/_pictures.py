"""The options and the files of pictures."""

from __future__ import annotations

import os
import pathlib
import uuid
from collections.abc import Mapping

from . import _native
from ._options import Path, PictureOptions, optional_text


def look(name: Path, options: Mapping[str, object]) -> dict[str, object]:
    """The picture for a file called `name`, for the native module."""
    known = PictureOptions.__annotations__
    for option in options.keys() - known:
        raise ValueError(f"unknown option `{option}`; choose from {', '.join(known)}")
    texts = {option: optional_text(options.get(option)) for option in known}
    return {**texts, "name": name, "legend": bool(options.get("legend"))}


def check_destination(path: Path) -> None:
    """Refuses, before any work is done, a file that cannot be written or must not be."""
    target = pathlib.Path(path)
    if target.is_dir():
        cause = "it is a folder; name a file"
    elif not target.parent.is_dir():
        cause = "its folder does not exist; make that first"
    elif _native.holds_run(target):
        cause = "it holds a saved run; choose another name"
    else:
        return
    raise ValueError(f"cannot write `{target}`: {cause}")


def replace(path: Path, contents: bytes) -> None:
    """Replaces a file whole, or not at all."""
    draft = pathlib.Path(path).with_name(f".gambado-{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
