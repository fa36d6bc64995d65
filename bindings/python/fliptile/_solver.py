"""The prepared solver."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _native
from ._arrays import FILES
from ._labels import by_position, is_frame, positions, values_of
from ._pickles import opened, stamped
from ._puzzle import Puzzle, cells_under, refuse_file_name, subject, unkeyed, warn, wrap
from ._results import BatchResult, Result, batch_result, result
from ._search import TIME_LIMIT, Options, Path

# These settings are no part of a puzzle. They say how a text or a picture is read, each time that one is.
_READING = ("on", "size_line", "crop", "blank", "header")


def prepare(puzzle: Puzzle, threads: int | None) -> _native.Solver:
    return _native.Solver(puzzle._native, Options(None, threads))


def solved(solver: _native.Solver, board: Any, search: Options, client: Any) -> _native._Fields:
    if client is None:
        return solver.solve(board, search)
    fields, failure = search.on_cluster(client, lambda: solver.solve(board, search))
    if failure is None or fields[0] != "feasible":
        return fields
    warn([f"client: the search ended without a proof, since {failure}"])
    return (*fields[:6], "cluster", *fields[7:])


class Solver:
    """Solves boards under one set of rules and one goal. It is prepared once, and threads may share it.

    Args:
        puzzle: A size such as ``(19, 19)``, or anything that `solve` takes, whose holes every board then has.
        threads: The most threads that a call uses, instead of one for each core.
        **settings: The rules and the goal, as for `solve`.
    """

    def __init__(self, puzzle: Any = None, /, *, threads: int | None = None, **settings: Any) -> None:
        reading = {name: settings[name] for name in _READING if name in settings}
        self._prepare(subject(puzzle, settings), threads, reading)

    def _prepare(self, puzzle: Puzzle, threads: int | None, reading: dict[str, Any]) -> None:
        self._puzzle, self._threads, self._reading = puzzle, threads, reading
        self._shape = tuple(puzzle._native.shape)
        self._native = prepare(puzzle, threads)

    def solve(
        self,
        board: Any,
        /,
        *,
        time_limit: float | None = TIME_LIMIT,
        tie_break: bool = True,
        checkpoint: Path | None = None,
        client: Any = None,
    ) -> Result:
        """As `fliptile.solve`, under this solver's rules.

        The board is an array, nested lists, a dict or a pandas object by node or name, a text, the bytes or
        the path of a file, or a `Puzzle` with the same rules and goal. A hole may be masked, None or 0.
        """
        search = Options(time_limit, self._threads, tie_break, checkpoint)
        cells = cells_under(self._puzzle, "board", self._numbers("board", board))
        return result(solved(self._native, cells, search, client), self._puzzle._nodes)

    def solve_many(
        self, boards: Any, /, *, time_limit: float | None = TIME_LIMIT, tie_break: bool = True
    ) -> BatchResult:
        """Solves an array whose first axis is the board, or a list of boards, on all the threads.

        The time limit is for each board. A graph's cells and buttons are in the order of its nodes. A
        DataFrame has a row for each board, and its columns are matched with the cells by name.
        """
        search = Options(time_limit, self._threads, tie_break)
        if isinstance(boards, list | tuple):
            boards = [self._numbers(f"boards[{at}]", board) for at, board in enumerate(boards)]
        elif is_frame(boards):
            boards = self._rows(boards)
        cells = cells_under(self._puzzle, "boards", boards, 1)
        return batch_result(*self._native.solve_many(cells, search), self._puzzle)

    def _numbers(self, name: str, board: Any) -> Any:
        own = self._puzzle
        if isinstance(board, (np.ndarray, list)) and own._nodes is None:
            return board
        if isinstance(board, Puzzle):
            if not own._native.plays_like(board._native):
                raise ValueError(f"{name}: this Puzzle has other rules or another goal; give only its .board")
            theirs, ours = board.cell_names, own.cell_names
            if theirs and ours and theirs != ours:
                raise ValueError(f"{name}: this Puzzle names its cells otherwise; give only its .board")
            return board._cells()
        if isinstance(board, FILES):
            refuse_file_name(name, board)
            typed, remarks = own._native.read_board(name, board, self._reading)
            warn(remarks)
            board = wrap(typed, None)._cells()
        return unkeyed(name, board, own)

    def _rows(self, frame: Any) -> Any:
        """A frame with a row for each board, and a column for each cell."""
        labels = self._puzzle._nodes or self._puzzle.cell_names
        if labels is None:
            return by_position("boards", frame.reset_index(drop=True))
        order = positions("boards", frame.columns.tolist(), labels, "cell")
        return values_of("boards", frame)[:, np.argsort(order)].reshape(-1, *self._shape)

    def __repr__(self) -> str:
        return f"<Solver shape={self._shape}>"

    def __getstate__(self) -> dict[str, Any]:
        return stamped(puzzle=self._puzzle, threads=self._threads, reading=self._reading)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._prepare(**opened(state))
