"""Values that carry labels, put in the order of a puzzle's own. pandas is never imported here.

Where both sides have labels, position means nothing. Where only one has, position counts, unless its labels
are numbers that suggest another order.
"""

from __future__ import annotations

import itertools
import numbers
import re
import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Labels: TypeAlias = Sequence[Hashable]


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def is_pandas(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, (pandas.Series, pandas.DataFrame))


def is_labelled(value: object) -> bool:
    return isinstance(value, Mapping) or is_pandas(value)


def name_of(label: Hashable) -> str:
    """A label as a file would spell it."""
    return str(label).strip()


def positions(name: str, given: Labels, wanted: Labels, noun: str, *, all_of: bool = True) -> list[int]:
    """Where each label stands among those wanted. CSV turns 1 into "1", so equal spellings match too."""
    exact = {label: at for at, label in enumerate(wanted)}
    spelled = {} if all(label in exact for label in given) else {name_of(own): exact[own] for own in exact}
    if len(spelled) < len(wanted):
        spelled = {}
    found: dict[int, None] = {}
    for label in given:
        at = exact[label] if label in exact else spelled.get(name_of(label))
        if at is None:
            some = ", ".join(map(repr, wanted[:3])) + (", ..." if len(wanted) > 3 else "")
            raise ValueError(f"{name}: there is no {noun} {label!r} among {some}")
        if at in found:
            raise ValueError(f"{name}: the {noun} {label!r} is given twice")
        found[at] = None
    if all_of and len(found) < len(wanted):
        missing = next(label for at, label in enumerate(wanted) if at not in found)
        raise ValueError(f"{name}: nothing is given for the {noun} {missing!r}")
    return list(found)


def values_of(name: str, table: Any) -> NDArray[Any]:
    """Those of a Series or a DataFrame, in which none may be missing."""
    missing = np.argwhere(table.isna().to_numpy())
    if len(missing):
        place = ", ".join(repr(axis.tolist()[at]) for axis, at in zip(table.axes, missing[0], strict=True))
        raise ValueError(f"{name}: the value at {place} is missing")
    return np.asarray(table)


def refuse_misread(name: str, frame: Any) -> None:
    """Finds the marks that `read_csv` leaves when it takes a row for the heading, or row labels for data."""
    columns = {label for label in frame.columns if isinstance(label, str)}
    if "Unnamed: 0" in columns:
        raise ValueError(f"{name}: the column 'Unnamed: 0' holds row labels; read the file with index_col=0")
    repeats = (re.fullmatch(r"(-?\d+(?:\.0)?)\.[1-9]\d*", label) for label in columns)
    if any(repeat and repeat[1] in columns for repeat in repeats):
        raise ValueError(f"{name}: the heading is a row of numbers; read the file with header=None")


def in_order(
    name: str,
    value: Any,
    nodes: Labels | None,
    names: Labels | None,
    noun: str,
    board: Any,
    default: int | None = None,
) -> Any:
    """A labelled value as a list, if there are nodes or names to match it with."""
    if nodes is not None:
        return _by_label(name, value, nodes, "node", default)
    # The axes of a grid label its rows and columns, and no cell.
    if names is not None and not (is_frame(value) and min(value.shape) > 1):
        return _by_label(name, value, names, noun, default)
    return by_position(name, value, board) if is_pandas(value) else value


def _by_label(name: str, value: Any, wanted: Labels, noun: str, default: int | None) -> list[Any]:
    """A labelled value as a list in the wanted order. Only with a default may it lack some labels."""
    if isinstance(value, Mapping):
        labels, items = list(value), list(value.values())
    else:
        labels, items = cell_labels(value, wanted), values_of(name, value).ravel().tolist()
    ordered = [default] * len(wanted)
    for at, item in zip(positions(name, labels, wanted, noun, all_of=default is None), items, strict=True):
        ordered[at] = item
    return ordered


def labels_of(value: Any, wanted: Labels) -> list[str]:
    """Those of a dict or a pandas object, as a file would spell them."""
    return [name_of(label) for label in (value if isinstance(value, Mapping) else cell_labels(value, wanted))]


def cell_labels(table: Any, wanted: Labels = ()) -> list[Hashable]:
    """The label of each value. A frame of one row or one column is a list; in any other, labels are pairs."""
    axes = [axis.tolist() for axis in table.axes]
    if len(axes) == 1:
        return list(axes[0])
    rows, columns = axes
    readings: list[list[Hashable]] = [
        own for own, other in ((columns, rows), (rows, columns)) if len(other) == 1
    ]
    readings.append(list(itertools.product(rows, columns)))
    known = set(map(name_of, wanted))
    return next((own for own in readings if known.issuperset(map(name_of, own))), readings[0])


def by_position(name: str, table: Any, board: Any = None) -> NDArray[Any]:
    """A Series or a DataFrame for cells that have no names. If the board is one too, its labels count."""
    if is_frame(table):
        refuse_misread(name, table)
    values = values_of(name, table)
    if is_pandas(board) and board.ndim != table.ndim:
        wanted = cell_labels(board, cell_labels(table))
        return np.array(_by_label(name, table, wanted, "board label", None), object).reshape(board.shape)
    if is_pandas(board) and board is not table:
        for axis, (own, theirs) in enumerate(zip(table.axes, board.axes, strict=True)):
            if not own.equals(theirs):
                order = positions(name, own.tolist(), theirs.tolist(), "board label")
                values = values.take(np.argsort(order), axis)
    elif any(_sorting(axis.tolist()) for axis in table.axes):
        raise ValueError(
            f"{name}: its labels are numbers out of order, and the cells have no names to match them; "
            "sort them, or give its .to_numpy() to go by position"
        )
    return values


def refuse_two_orders(name: str, values: Any, nodes: Labels) -> None:
    """Refuses plain values for a graph whose nodes are numbers, or pairs of them, that give another order."""
    values = np.asarray(values, object)
    if values.size != len(nodes):
        return
    advice = "give a dict by node"
    is_table = values.ndim == 2 and min(values.shape) > 1
    if is_table and all(isinstance(node, tuple) and len(node) == 2 for node in nodes):
        sides = tuple(len(set(side)) for side in zip(*nodes, strict=True))
        if sides != values.shape:
            raise ValueError(f"{name}: its shape is {values.shape}, but the nodes span {sides}; {advice}")
    order, flat = _sorting(nodes), values.ravel()
    if order and not np.array_equal(flat[order], flat):
        raise ValueError(f"{name}: it may follow the graph's order of nodes or their sorted order; {advice}")


def _sorting(labels: Labels) -> list[int] | None:
    """The permutation that sorts them, if they are numbers, or tuples of numbers, and out of order."""
    keys = [label if isinstance(label, tuple) else (label,) for label in labels]
    if not all(isinstance(part, (int, numbers.Real)) for key in keys for part in key):
        return None
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return None if order == list(range(len(keys))) else order
