"""networkx's graphs, pandas' frames and SciPy's matrices as settings. None of those is ever imported here."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_array, switch
from ._labels import name_of, positions, refuse_misread, values_of

Steps: TypeAlias = tuple[int, int, NDArray[np.int64]]
"""A sparse table: the numbers of buttons and cells, and rows of a button and a cell, from 0, and a step."""


def is_graph(value: object) -> bool:
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def is_sparse(value: object) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def graph_settings(graph: Any, settings: dict[str, Any]) -> tuple[Hashable, ...]:
    """Puts a networkx graph into the settings, and returns its nodes. A press follows an arc forward."""
    nodes = tuple(graph)
    if not nodes:
        raise ValueError("graph: it has no nodes")
    for other in ("buttons", "edges", "steps"):
        if other in settings:
            raise ValueError(f"a puzzle has graph= or {other}=, not both")
    number = {node: at for at, node in enumerate(nodes, 1)}
    for other in ("cell_names", "button_names", "preset", "size"):
        if other in settings:
            raise ValueError(f"{other}: a networkx graph's cells and buttons are its nodes")
    names = settings["cell_names"] = _names(nodes)
    if graph.is_directed():
        is_spared = switch("neighbours_only", settings.pop("neighbours_only", False))
        turned = (set(graph[node]) - {node} if is_spared else {node, *graph[node]} for node in nodes)
        settings["buttons"] = [[number[node] for node in own] for own in turned]
        settings["button_names"] = names
    else:
        settings["edges"] = [(number[one], number[other]) for one, other in graph.edges()]
    if "board" not in settings:
        settings.setdefault("lit", True)

    board = settings.get("board")
    if isinstance(board, list | tuple | np.ndarray):
        cells = np.asarray(board, object) if "state_names" in settings else as_array("board", board)
        if cells.size != len(nodes):
            raise ValueError(f"board: one state is wanted for each of the {len(nodes)} nodes")
    if "broken" in settings:
        broken = settings["broken"]
        if isinstance(broken, Mapping):
            raise TypeError("broken: nodes are wanted, not a mask")
        is_one = broken in graph or isinstance(broken, str) or not isinstance(broken, Iterable)
        settings["broken"] = []
        for node in [broken] if is_one else broken:
            if node not in graph:
                raise ValueError(f"broken: the graph has no node {node!r}")
            if isinstance(node, bool | np.bool_) and not isinstance(nodes[number[node] - 1], bool | np.bool_):
                raise TypeError("broken: nodes are wanted, not a mask")
            settings["broken"].append(names[number[node] - 1])
        if len(set(settings["broken"])) < len(settings["broken"]):
            raise ValueError("broken: a node is given twice; nodes are wanted, not a mask")
    return nodes


def _names(nodes: tuple[Hashable, ...]) -> list[str]:
    """What drawings and messages call the nodes: their labels if all of those can be names, or numbers."""
    labels = [str(node) for node in nodes]
    are_plain = all(
        label.isprintable() and label == label.strip() and label.lower() not in ("", "impossible")
        for label in labels
    )
    if are_plain and len(set(labels)) == len(labels):
        return labels
    return [str(number) for number in range(1, len(nodes) + 1)]


def adjacency_of(frame: Any, settings: dict[str, Any]) -> NDArray[Any]:
    """An adjacency frame as a matrix, with its columns in the order of its rows, which name the cells."""
    refuse_misread("graph", frame)
    rows = frame.index.tolist()
    _name("graph", "cell_names", rows, settings)
    try:
        order = positions("graph", frame.columns.tolist(), rows, "row")
    except ValueError as error:
        advice = "an adjacency frame has the same labels on both axes, and an edge list goes through networkx"
        raise ValueError(f"{error}; {advice}") from None
    return values_of("graph", frame)[:, np.argsort(order)]


def table_of(frame: Any, settings: dict[str, Any]) -> NDArray[Any]:
    """A frame of steps as a matrix. An axis 0, 1, 2 ... names nothing, since settings count from 1."""
    refuse_misread("steps", frame)
    for setting, axis in ("button_names", frame.index), ("cell_names", frame.columns):
        if (labels := axis.tolist()) != list(range(len(axis))):
            _name("steps", setting, labels, settings)
    return values_of("steps", frame)


def _name(source: str, setting: str, labels: list[Hashable], settings: dict[str, Any]) -> None:
    names = [name_of(label) for label in labels]
    if len(set(names)) < len(names):
        raise ValueError(f"{source}: the label {Counter(names).most_common(1)[0][0]!r} is given twice")
    if list(settings.setdefault(setting, names)) != names:
        raise ValueError(f"{setting}: the labels of the frame in {source}= give other names")


def _entries(name: str, matrix: Any) -> tuple[tuple[int, ...], NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The shape of a dense or sparse matrix, and the rows, columns and values of what is not 0 in it."""
    if not is_sparse(matrix):
        matrix = np.ma.filled(as_array(name, matrix), 0)
    if matrix.ndim != 2:
        raise ValueError(f"{name}: a matrix has two axes, not {matrix.ndim}")
    if not is_sparse(matrix):
        rows, columns = np.nonzero(matrix)
        return matrix.shape, rows, columns, matrix[rows, columns]
    entries = matrix.tocoo(copy=True)
    if as_array(name, entries.data).dtype.kind in "iu":
        # In a small type, the sum of repeated entries might wrap.
        entries.data = entries.data.astype(float)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    return matrix.shape, entries.row, entries.col, entries.data


def _refuse_first(name: str, is_bad: NDArray[Any], *entries: NDArray[Any]) -> None:
    if is_bad.any():
        row, column, value = (own[np.argmax(is_bad)] for own in entries)
        raise ValueError(f"{name}[{row}, {column}] cannot be {value}")


def steps_of(matrix: Any) -> Steps:
    """From a matrix with a row for each button and a column for each cell."""
    (buttons, cells), rows, columns, values = _entries("steps", matrix)
    wide = values.astype(np.longdouble)
    is_step = (abs(wide) <= np.iinfo(np.int32).max) & (wide == np.trunc(wide))
    _refuse_first("steps", ~is_step, rows, columns, values)
    return buttons, cells, np.column_stack([own.astype(np.int64) for own in (rows, columns, values)])


def matrix_market(matrix: Any) -> bytes:
    """An adjacency matrix as a file, so that the library judges it as it does those. Weights are ignored."""
    (height, width), rows, columns, weights = _entries("graph", matrix)
    if height != width:
        raise ValueError(f"graph: an adjacency matrix is square, not {height} x {width}")
    _refuse_first("graph", np.isnan(weights), rows, columns, weights)
    lines = ["%%MatrixMarket matrix coordinate pattern general", f"{height} {width} {len(rows)}"]
    lines += (f"{row + 1} {column + 1}" for row, column in zip(rows.tolist(), columns.tolist(), strict=True))
    return "\n".join(lines).encode()
