"""Puzzles, and the one way from users' objects to them."""

from __future__ import annotations

import difflib
import json
import os
import sys
import warnings
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import FILES, as_array, exactly, has_texts
from ._cell_order import put_in_order
from ._labels import in_order, is_frame, is_labelled, labels_of, refuse_two_orders
from ._moves import signed, with_nodes
from ._pickles import opened, stamped
from ._wiring import (
    Steps,
    adjacency_of,
    graph_settings,
    is_graph,
    is_sparse,
    matrix_market,
    steps_of,
    table_of,
)

Nodes = tuple[Hashable, ...] | None

# With the other keys of a level's file, so that a level is its own keywords.
_SETTINGS = frozenset([*_native.setting_names(), "name", "par", "solution", "version"])
_WIRINGS = ("buttons", "edges", "graph", "steps", "turns")


class Puzzle:
    """A board with its rules and its goal, as `read` and `generate` give it. Every call takes one.

    `numpy.asarray` gives its board, with 0 in a hole. In Jupyter it draws itself.
    """

    __slots__ = ("_native", "_nodes")

    _native: _native.Puzzle
    _nodes: Nodes

    def __init__(self) -> None:
        raise TypeError("a Puzzle comes from fliptile.read or fliptile.generate")

    @property
    def board(self) -> Any:
        """Where it starts: an array, masked if there are holes; for a networkx graph, a dict by node."""
        return keyed(self._cells(), self._nodes)

    @property
    def name(self) -> str | None:
        """The name that a level's file or `generate` gives it."""
        return self._native.name

    @property
    def par(self) -> int | None:
        """The fewest presses, or the least cost: as a file states it, unchecked, or as `generate` proved."""
        return self._native.par

    @property
    def solution(self) -> Any:
        """The presses that come with that par, as `Result.presses`; if order matters, as `Result.moves`."""
        if self._native.is_ordered:
            return with_nodes(self._native.moves, self._nodes)
        return keyed(self._native.solution, self._nodes)

    @property
    def cell_names(self) -> list[str] | None:
        """The name of each cell in reading order, if they have names."""
        return self._native.cell_names

    @property
    def button_names(self) -> list[str] | None:
        """The name of each button in reading order, if they have names."""
        return self._native.button_names

    @property
    def state_names(self) -> list[str] | None:
        """The name of each state from the first, if they have names. `board` holds their numbers."""
        return self._native.state_names

    def _cells(self) -> NDArray[Any]:
        cells = self._native.states + np.uint8(self._native.first_state)
        if not (holes := self._native.holes):
            return cells
        mask = np.zeros(cells.shape, bool)
        mask.flat[holes] = True
        return np.ma.MaskedArray(np.where(mask, 0, cells), mask)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Puzzle holds no array, so its board is always a copy")
        return np.asarray(self._cells(), dtype)

    def __repr__(self) -> str:
        known = {"name": self.name, "par": self.par, "shape": tuple(self._native.shape)}
        return f"<Puzzle {' '.join(f'{key}={value!r}' for key, value in known.items() if value is not None)}>"

    def _repr_svg_(self) -> str | None:
        parts = (self.name, None if self.par is None else f"par {self.par}")
        return self._native.svg(", ".join(filter(None, parts)) or "Puzzle")

    def __getstate__(self) -> dict[str, Any]:
        # Keywords keep their meaning in every release.
        keys, steps = self._native.settings()
        board: Any = self._cells()
        if (names := self.state_names) is not None:
            # A number might be the name of another state.
            named = np.array(names, object)[self._native.states]
            board = np.ma.MaskedArray(named, np.ma.getmaskarray(board)).tolist()
        settings = json.loads(keys) | {"board": board}
        solution = self._native.solution if (moves := self._native.moves) is None else signed(moves)
        level = {"name": self.name, "par": self.par, "solution": solution}
        return stamped(settings=settings, steps=steps, nodes=self._nodes, **level)

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = opened(state)
        level = {key: state.get(key) for key in ("name", "par", "solution")}
        [self._native] = _read(state["settings"] | level, state["steps"])
        self._nodes = state["nodes"]


def wrap(native: _native.Puzzle, nodes: Nodes) -> Puzzle:
    puzzle = object.__new__(Puzzle)
    puzzle._native, puzzle._nodes = native, nodes
    return puzzle


def keyed(values: NDArray[Any] | None, nodes: Nodes) -> Any:
    """The values by node, if they are a networkx graph's."""
    if values is None or nodes is None:
        return values
    return dict(zip(nodes, values.ravel().tolist(), strict=True))


def unkeyed(
    name: str,
    value: Any,
    puzzle: Puzzle,
    *,
    of_buttons: bool = False,
    board: Any = None,
    default: int | None = None,
) -> Any:
    """A value for each of a puzzle's cells or buttons, laid out as those are. The inverse of `keyed`.

    `board` is what the user gave for the puzzle, whose labels count if it has no others. Only with a
    `default` may labels be left out.
    """
    native, nodes = puzzle._native, puzzle._nodes
    if not is_labelled(value):
        if nodes is not None:
            refuse_two_orders(name, as_array(name, numbered(puzzle, name, value)), nodes)
        return value
    shape, noun = (native.button_shape, "button") if of_buttons else (native.shape, "cell")
    names = puzzle.button_names if of_buttons else puzzle.cell_names
    if (cells := puzzle.cell_names) is not None and not (is_frame(board) and min(board.shape) > 1):
        # The board's labels were matched with the cells' names, so their order says nothing.
        board = None
        if names is None and shape == native.shape and not set(cells).isdisjoint(labels_of(value, cells)):
            # Buttons with no names go by those of their cells.
            names = cells
    ordered = in_order(name, value, nodes, names, noun, board, default)
    if not isinstance(ordered, list):
        return ordered
    array = as_array(name, ordered if of_buttons else numbered(puzzle, name, ordered))
    if array.ndim != 1:
        raise TypeError(f"{name}: one number is wanted for each {noun}")
    return array.reshape(shape)


def warn(remarks: Iterable[str]) -> None:
    """Gives each as a warning about the line that called this package."""
    for remark in remarks:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(remark, stacklevel=level)


def read(source: Any = None, /, **settings: Any) -> list[Puzzle]:
    """Every puzzle in a source, under the settings.

    Args:
        source: Anything that `solve` takes. A text, the bytes of a file and a `pathlib.Path` may hold many
            puzzles, in any format that the program reads. A `str` is always the text itself. With no
            source, ``graph=`` gives a puzzle for each graph in its text or file.
        **settings: The rules and the goal, as for `solve`.

    Warns:
        UserWarning: For whatever is skipped or assumed, such as a title.
    """
    for name in settings.keys() - _SETTINGS:
        alike = difflib.get_close_matches(name, _SETTINGS, 1)
        raise TypeError(f"unexpected keyword {name!r}" + "".join(f"; did you mean {own!r}?" for own in alike))
    settings = _given(settings)
    if isinstance(source, Puzzle):
        for name in settings:
            raise TypeError(f"{name}: a Puzzle has its settings already; give it to fliptile.read instead")
        return [source]
    if is_sparse(source):
        raise TypeError("board: a sparse matrix is wiring; give it as graph= or steps=")
    if source is not None:
        name = "graph" if is_graph(source) else "board"
        if name in settings:
            raise TypeError(f"{name}: it is given twice")
        settings[name] = source
    for name in ("board", "costs", "graph", "steps"):
        refuse_file_name(name, settings.get(name))
    _settle_lit(settings)

    nodes, steps, graph = None, None, settings.get("graph")
    if is_graph(graph):
        nodes = graph_settings(settings.pop("graph"), settings)
    elif _is_matrix(graph):
        settings["graph"] = matrix_market(adjacency_of(graph, settings) if is_frame(graph) else graph)
    if _is_matrix(table := settings.get("steps")):
        del settings["steps"]
        steps = steps_of(table_of(table, settings) if is_frame(table) else table)

    board = settings.get("board")
    is_wired = steps is not None or not settings.keys().isdisjoint(_WIRINGS)
    put_in_order(settings, nodes, is_wired, lambda bare: _read(bare, steps, is_quiet=True))
    if "costs" in settings:
        settings["costs"] = _costs(settings, steps, nodes, board)
    puzzles = [wrap(puzzle, nodes) for puzzle in _read(settings, steps)]
    # Only a text of several lines can have a heading, which names its cells.
    if nodes is not None and isinstance(board, str) and "\n" not in board.strip():
        refuse_two_orders("board", puzzles[0]._cells(), nodes)
    return puzzles


def _costs(settings: dict[str, Any], steps: Steps | None, nodes: Nodes, board: Any) -> Any:
    """The costs in the order of the buttons, whose names are known only once the rest is read."""
    bare = dict(settings)
    costs = bare.pop("costs")
    if not is_labelled(costs):
        if nodes is not None and isinstance(costs, FILES):
            raise TypeError("costs: for a networkx graph, give a dict by node")
        if nodes is not None:
            refuse_two_orders("costs", costs, nodes)
        return costs
    first, *others = _read(bare, steps, is_quiet=True)
    if any(other.button_names != first.button_names for other in others):
        raise ValueError("costs: the puzzles name their buttons differently, so no labels can match them all")
    return unkeyed("costs", costs, wrap(first, nodes), of_buttons=True, board=board)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _is_matrix(value: object) -> bool:
    """Lists are left to the library: for a graph, two edges would look like a 2 x 2 matrix."""
    return is_sparse(value) or hasattr(value, "__array__")


def refuse_file_name(name: str, value: object) -> None:
    """Read as a text, the name of a file might pass for a small board, or a graph of one vertex."""
    if isinstance(value, str) and ("." in value or os.path.isabs(value)) and "\n" not in value:
        is_one_vertex = name == "graph" and len(value.split()) == 1
        if is_one_vertex or os.path.isfile(value):
            raise ValueError(f"{name}: a str is the text itself; for a file, give pathlib.Path({value!r})")


def _settle_lit(settings: dict[str, Any]) -> None:
    """`lit` is yes, no or a size. To the library 1 is yes, but Python has True for that."""
    lit = settings.get("lit", False)
    if isinstance(lit, bool | np.bool_):
        return
    if "size" in settings:
        raise TypeError("lit: beside size=, it is True or False")
    if isinstance(lit, int | np.integer):
        settings["lit"] = (lit, lit)


def _read(settings: dict[str, Any], steps: Steps | None, *, is_quiet: bool = False) -> list[_native.Puzzle]:
    source, board, graph = None, settings.get("board"), settings.get("graph")
    has_graphs = board is None and isinstance(graph, FILES)
    if has_graphs:
        source = settings.pop("graph")
    elif isinstance(board, FILES):
        source = settings.pop("board")
    elif "state_names" in settings and has_texts(board):
        settings["board"] = np.ma.MaskedArray(board).tolist()
    elif board is not None and not isinstance(board, list | tuple):
        board = settings["board"] = as_array("board", board)
        if board.ndim == 0:
            raise TypeError("board: one number is no board; a size is a pair, as in lit=(5, 5)")
        if board.ndim > 2:
            raise ValueError(f"board: it has {board.ndim} axes; for many boards, use Solver.solve_many")
    # Bytes are the quick way in. Any other board or goal goes as lists.
    for name in "board", "goal":
        grid = settings.get(name)
        if isinstance(grid, np.ndarray) and grid.ndim == 2 and grid.dtype.kind in "biuf":
            settings[name] = exactly(name, as_array(name, grid), np.uint8)
            if np.ma.is_masked(grid):
                settings[name] = np.ma.MaskedArray(settings[name], np.ma.getmaskarray(grid))

    puzzles, remarks = _native.read(source, settings, steps, has_graphs)
    if not is_quiet:
        warn(remarks)
    return puzzles


def one_puzzle(source: Any, settings: dict[str, Any]) -> Puzzle:
    puzzles = read(source, **settings)
    if len(puzzles) != 1:
        raise ValueError(f"board: the input holds {len(puzzles)} puzzles, not one; fliptile.read gives each")
    return puzzles[0]


def subject(source: Any, settings: dict[str, Any]) -> Puzzle:
    """As `one_puzzle`, where only the rules and the goal matter, so that a pair of numbers is a size."""
    if isinstance(source, tuple) and len(source) == 2 and all(np.isscalar(side) for side in source):
        if settings.get("size") is not None:
            raise TypeError("size: it is given twice")
        return one_puzzle(None, {**settings, "size": source})
    return one_puzzle(source, settings)


def numbered(puzzle: Puzzle, name: str, cells: Any) -> Any:
    """Cells with each name of a state put as its number."""
    if (names := puzzle._native.state_names) is None:
        return cells
    numbers = {state.lower(): number for number, state in enumerate(names, puzzle._native.first_state)}

    def number(cell: Any) -> Any:
        if isinstance(cell, list | tuple) or has_texts(cell):
            return [number(item) for item in (cell.tolist() if isinstance(cell, np.ndarray) else cell)]
        if isinstance(cell, int) and numbers.get(str(cell), cell) != cell:
            raise ValueError(f"{name}: {cell} may be a state's name or its number; put names in quotes")
        if isinstance(cell, str) and cell.lower() not in numbers:
            raise ValueError(f"{name}: there is no state {cell!r} among {', '.join(names)}")
        return numbers[cell.lower()] if isinstance(cell, str) else cell

    return number(cells)


def cells_under(puzzle: Puzzle, name: str, boards: Any, axes: int = 0) -> NDArray[np.uint8]:
    """Boards of this puzzle's shape, after so many more axes, with 0 in the holes."""
    array, shape = as_array(name, numbered(puzzle, name, boards)), tuple(puzzle._native.shape)
    if axes and array.shape == (0,):
        array = array.reshape(0, *shape)
    if array.shape[axes:] != shape:
        wanted = " x ".join(map(str, ["n"] * axes + list(shape)))
        raise ValueError(f"{name}: the shape must be {wanted}, not {array.shape}")
    if isinstance(array, np.ma.MaskedArray) and np.any(array.mask & ~np.ma.getmaskarray(puzzle._cells())):
        raise ValueError(f"{name}: there is a hole where the solver's puzzle has a cell")
    return exactly(name, array, np.uint8)
