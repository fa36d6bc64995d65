"""Users' numbers as what the compiled part takes. Nothing is wrapped or truncated."""

from __future__ import annotations

import contextlib
import numbers
import operator
import os
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Integer = TypeVar("Integer", bound=np.integer[Any])

# A text, or the bytes or the path of a file.
FILES = (str, bytes, os.PathLike)


def as_array(name: str, value: Any) -> NDArray[Any]:
    """An array of real numbers, masked where `value` is masked or None."""
    if isinstance(value, (list, tuple)) and any(isinstance(item, np.ma.MaskedArray) for item in value):
        value = [item.tolist() if isinstance(item, np.ndarray) else item for item in value]
    try:
        # Not `asanyarray`: a `numpy.matrix` would keep two axes through every later step.
        array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: the rows differ in length") from error
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind != "O":
        raise TypeError(f"{name}: numbers are wanted, not {array.dtype.type.__name__.rstrip('_')}")
    items = np.ma.MaskedArray(array).ravel().tolist()
    for item in items:
        if item is None:
            continue
        if not isinstance(item, numbers.Real | np.bool_):
            raise TypeError(f"{name}: numbers are wanted, not {type(item).__name__}")
        number: Any = item
        if not -(2**63) <= number < 2**63 or number != int(number):
            raise ValueError(f"{name}: a number is too large, or not whole")
    filled = np.array([int(item or 0) for item in items], np.int64)
    return np.ma.MaskedArray(filled, [item is None for item in items]).reshape(array.shape)


def has_texts(value: object) -> bool:
    """Whether it is an array that may hold the names of states."""
    return isinstance(value, np.ndarray) and value.dtype.kind in "OUT" and value.ndim > 0


def exactly(name: str, array: NDArray[Any], dtype: type[Integer]) -> NDArray[Integer]:
    """The same numbers as this type, in C order, with 0 for what is masked."""
    if isinstance(array, np.ma.MaskedArray):
        array = np.asarray(array.filled(0))
    # A number that does not fit comes out as another, so comparing finds it. NumPy warns only of floats.
    with np.errstate(invalid="ignore") if array.dtype.kind == "f" else contextlib.nullcontext():
        cast = array.astype(dtype, order="C", copy=not array.flags.aligned)
    if cast is not array and array.dtype.kind != "b" and np.count_nonzero(differs := cast != array):
        index, limits = np.unravel_index(np.argmax(differs), array.shape), np.iinfo(dtype)
        raise ValueError(
            f"{name}[{', '.join(map(str, index))}] is {array[index]}, "
            f"which is not a whole number from {limits.min} to {limits.max}"
        )
    return cast


def whole(name: str, value: Any, least: int) -> int:
    """One whole number, from `least` up to what 64 bits hold."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: a whole number is wanted, not {type(value).__name__}") from None
    if not least <= number < 2**64:
        raise ValueError(f"{name}: it must be from {least} to 2**64 - 1")
    return number


def switch(name: str, value: Any) -> bool:
    """True or False. A text such as "no" would otherwise count as true."""
    if isinstance(value, (int, np.integer, np.bool_)) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name}: True or False is wanted")


def choice(name: str, value: Any, words: tuple[str, ...]) -> str | None:
    """One of these words, or None."""
    if value is None or (isinstance(value, str) and value in words):
        return value
    raise ValueError(f"{name}: it is one of {', '.join(map(repr, words))}, not {value!r}")
