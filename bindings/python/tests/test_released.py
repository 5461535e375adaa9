"""Every name and signature of a release is still there.

To describe a new release, run this file with that release installed, and keep what it prints in
`released/`.
"""

import inspect
import json
import pathlib

import gambado
import pytest
from gambado import _options


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in parameters
    ]


def public_api():
    """Each public name, with its parameters if it is a function."""
    api = {"__version__": None}
    for name in gambado.__all__:
        item = getattr(gambado, name)
        api[name] = signature(item) if inspect.isfunction(item) else None
        for base in item.__mro__ if inspect.isclass(item) else ():
            own = {**getattr(base, "__annotations__", {}), **vars(base)}
            for key, member in own.items() if base.__module__.startswith("gambado") else ():
                if not key.startswith("_") or key == "_repr_png_":
                    api[f"{name}.{key}"] = signature(member) if inspect.isfunction(member) else None
    for typed in ("WalkOptions", "PlaceOptions", "MexOptions", "PictureOptions"):
        api |= {f"{typed}[{key}]": None for key in getattr(_options, typed).__annotations__}
    return api


@pytest.mark.parametrize("release", sorted(pathlib.Path(__file__).parent.glob("released/*.json")))
def test_nothing_of_a_release_is_gone(release):
    current = public_api()
    for name, old in json.loads(release.read_text("utf-8")).items():
        assert name in current
        old, new = old or [], current[name] or []
        by_place = [parameter for parameter in old if "POSITIONAL" in parameter[1]]
        assert new[: len(by_place)] == by_place, name
        assert all(parameter in new for parameter in old), name
        added = [parameter for parameter in new if parameter not in old]
        assert all(default is not None or "VAR" in kind for _, kind, default in added), name


if __name__ == "__main__":
    lines = (f"  {json.dumps(name)}: {json.dumps(v)}" for name, v in sorted(public_api().items()))
    print("{\n" + ",\n".join(lines) + "\n}")
