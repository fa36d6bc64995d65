"""Puts the settings that hold a value for each cell in the order of the cells."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._arrays import FILES, as_array
from ._labels import (
    Labels,
    cell_labels,
    in_order,
    is_frame,
    is_labelled,
    name_of,
    refuse_misread,
    refuse_two_orders,
    values_of,
)

Read: TypeAlias = Callable[[dict[str, Any]], list[_native.Puzzle]]

_BY_CELL = ("board", "goal", "states")


def put_in_order(settings: dict[str, Any], nodes: Labels | None, is_wired: bool, read: Read) -> None:
    """`is_wired` if the buttons are listed, and not a stencil's. `read` makes puzzles of other settings."""
    given = {name: settings[name] for name in _BY_CELL if name in settings}
    for name, value in given.items():
        if nodes is not None and isinstance(value, list | tuple | np.ndarray):
            refuse_two_orders(name, value, nodes)
    labelled = {name: value for name, value in given.items() if is_labelled(value)}
    if not labelled:
        return
    board: Any = given.get("board")
    names = None if nodes is not None else _cell_names(settings, is_wired, read)
    for name, value in labelled.items():
        settings[name] = in_order(name, value, nodes, names, "cell", board)
    # With no wiring, a frame of one row or one column stays the grid that it is.
    if is_frame(board) and not is_wired:
        settings["board"] = np.reshape(settings["board"], board.shape)


def _cell_names(settings: dict[str, Any], is_wired: bool, read: Read) -> list[str] | None:
    """The names that the settings or their files give the cells. Failing those, the board's labels do."""
    if "cell_names" in settings:
        return list(settings["cell_names"])
    board: Any = settings.get("board")
    has_files = any(isinstance(settings.get(name), FILES) for name in ("board", "graph", "steps", "turns"))
    if (has_files or (is_wired and board is None)) and (names := _names_as_read(settings, read)):
        return names
    if not is_labelled(board) or not is_wired:
        return None
    if is_frame(board):
        refuse_misread("board", board)
    labels = list(board) if isinstance(board, Mapping) else cell_labels(board)
    # Numbers as names would change what `broken` means.
    if not all(isinstance(label, str) and not label.strip().isdigit() for label in labels):
        return None
    names = settings["cell_names"] = [name_of(label) for label in labels]
    return names


def _names_as_read(settings: dict[str, Any], read: Read) -> list[str] | None:
    """Reads the puzzle without the values whose order depends on its names."""
    bare = {name: value for name, value in settings.items() if name != "goal" and not is_labelled(value)}
    if is_labelled(states := settings.get("states")):
        each = list(states.values()) if isinstance(states, Mapping) else values_of("states", states)
        bare["states"] = as_array("states", each).max(initial=2)
    first, *others = read(bare)
    if any(other.cell_names != first.cell_names for other in others):
        raise ValueError("board: the puzzles name their cells differently, so no labels can match them all")
    return first.cell_names
