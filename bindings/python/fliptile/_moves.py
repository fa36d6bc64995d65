"""Lists of moves, which are the solutions where order matters."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._labels import Labels

Moves: TypeAlias = list[dict[str, Any]]


def with_nodes(moves: Moves | None, nodes: Labels | None) -> Moves | None:
    """Gives each move its node, if the puzzle is a networkx graph."""
    if moves is None or nodes is None:
        return moves
    return [move | {"node": nodes[move["button"] - 1]} for move in moves]


def signed(moves: Moves) -> list[int]:
    """As a puzzle file has them: each button's number from 1, negative for backward."""
    return [-move["button"] if move.get("backward") else move["button"] for move in moves]


def as_json(moves: Any, nodes: Labels | None) -> str:
    """A user's moves, for the library to judge."""
    # An array would most likely be `Result.presses`, whose counts could pass for buttons.
    if not isinstance(moves, list | tuple):
        raise TypeError(
            f"presses: order matters, so a list such as Result.moves is wanted, not {type(moves).__name__}"
        )
    if nodes is not None:
        numbers = {node: number for number, node in enumerate(nodes, 1)}
        moves = [_numbered(move, numbers) for move in moves]
    return json.dumps(moves, default=_plain)


def _numbered(move: Any, numbers: dict[Hashable, int]) -> int:
    """A node, or a dict with one."""
    node, is_backward = (
        (move.get("node"), move.get("backward")) if isinstance(move, Mapping) else (move, False)
    )
    if not isinstance(node, Hashable) or node not in numbers:
        raise ValueError(f"presses: the move {move!r} names no node of the graph")
    return -numbers[node] if is_backward else numbers[node]


def _plain(value: object) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"presses: a move is a number, a name, a pair or a dict, not {type(value).__name__}")
