"""Tables as structured arrays."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import Columns, text


def table(terms: NDArray[np.int64], columns: Columns) -> NDArray[np.void]:
    """Terms that come row by row, with a field for each column."""
    return terms.view([(name, np.int64) for name in _native.split_columns(text(columns))])
