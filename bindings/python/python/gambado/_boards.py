"""Cell numbers to coordinates, and back."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


def coordinates(numbers: ArrayLike, board: str = "square", first: int = 1) -> NDArray[np.int64]:
    """The coordinates of numbered cells, along a new last axis.

    >>> coordinates([1, 2084]).tolist()
    [[0, 0], [10, 23]]
    """
    array = _integers(numbers)
    parts, axes = _native.coordinates(array.ravel(), board, first)
    return parts.reshape(*array.shape, axes)


def numbers(coordinates: ArrayLike, board: str = "square", first: int = 1) -> NDArray[np.int64]:
    """The numbers of the cells whose coordinates lie along the last axis.

    >>> numbers([(0, 0), (-2, 1)], board="hex", first=0).tolist()
    [0, 13]
    """
    array = np.atleast_1d(_integers(coordinates))
    return _native.numbers(array.ravel(), array.shape[-1], board, first).reshape(array.shape[:-1])


def _integers(values: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind in "iuf" and (np.abs(array) < 2**63).all():
        integers = array.astype(np.int64)
        if (integers == array).all():
            return integers
    raise ValueError("cell numbers and coordinates must be whole numbers, up to 10^18")
