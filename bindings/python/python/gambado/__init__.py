"""Chess pieces on infinite numbered boards: the trapped knight and its OEIS family.

>>> import gambado
>>> gambado.seq("A316667", terms=5).tolist()
[1, 10, 3, 6, 9]
>>> gambado.walk("knight").moves
2015
>>> gambado.place("knight", "knight", show="cells:1", terms=5).tolist()
[0, 2, 5, 9, 11]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:
    # The names are loaded when they are first used, so that the command starts without NumPy.
    def __getattr__(name: str) -> object:
        api = import_module("._api", __name__) if name == "__all__" or name[0] != "_" else None
        if api is None or not hasattr(api, name):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
