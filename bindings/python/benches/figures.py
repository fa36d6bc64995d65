"""Measures the figures of docs/python.md, and checks each answer by pressing it.

It needs a release build of the package, as `pip install .` makes, and `pip install galois`.
"""

import functools
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import galois
import numpy as np
from numpy.typing import NDArray

import fliptile

T = TypeVar("T")
Grids = NDArray[np.uint8]

RUNS = 5
RANDOM = np.random.default_rng(1)


def pressed(presses: Grids) -> Grids:
    """The boards that these presses light, and so also clear. The last two axes are the grid."""
    boards = presses.copy()
    boards[..., 1:, :] ^= presses[..., :-1, :]
    boards[..., :-1, :] ^= presses[..., 1:, :]
    boards[..., 1:] ^= presses[..., :-1]
    boards[..., :-1] ^= presses[..., 1:]
    return boards


def solvable(*shape: int) -> Grids:
    return pressed(RANDOM.integers(0, 2, shape, np.uint8))


def timed(call: Callable[[], T]) -> tuple[float, T]:
    """The median of the seconds that it takes after a first call, and what it returns."""
    answer, seconds = call(), []
    for _ in range(RUNS):
        start = time.perf_counter()
        answer = call()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), answer


def verify(boards: Grids, presses: Any, status: Any = "optimal") -> None:
    if not np.array_equal(pressed(np.asarray(presses)), boards) or np.any(np.asarray(status) != "optimal"):
        sys.exit("an answer is wrong, or not proved")


def single_calls() -> None:
    boards, solver = solvable(10_000, 5, 5), fliptile.Solver((5, 5))

    def each(solve: Callable[[Any], fliptile.Result], given: list[Any]) -> list[fliptile.Result]:
        return [solve(board) for board in given]

    jobs: list[tuple[str, Callable[[Any], fliptile.Result], list[Any]]] = [
        ("`Solver.solve`, a 5 x 5 array of uint8", solver.solve, list(boards)),
        ("the same, of int64", solver.solve, list(boards.astype(np.int64))),
        ("the same, as lists", solver.solve, boards.tolist()),
        ("`fliptile.solve`, a 5 x 5 array of uint8", fliptile.solve, list(boards)),
    ]
    for job, solve, given in jobs:
        seconds, results = timed(functools.partial(each, solve, given))
        verify(boards, [result.presses for result in results], [result.status for result in results])
        print(f"| {job} | {1e6 * seconds / len(boards):.1f} µs |")


def a_million() -> None:
    boards = solvable(1_000_000, 15, 15)
    for job, threads in ("`solve_many`, a million 15 x 15 boards", None), ("the same, on one thread", 1):
        seconds, many = timed(
            functools.partial(fliptile.Solver((15, 15), threads=threads).solve_many, boards)
        )
        verify(boards, many.presses, many.status)
        print(f"| {job} | {seconds:.2f} s |")


def against_galois() -> None:
    """The matrix is singular, so galois reduces the augmented one. It is built beforehand."""
    side, board = 30, solvable(30, 30)
    cells = side * side
    matrix = pressed(np.eye(cells, dtype=np.uint8).reshape(cells, side, side)).reshape(cells, cells)
    augmented = galois.GF2(np.column_stack([matrix, board.ravel()]))

    def by_galois() -> Grids:
        reduced = np.asarray(augmented.row_reduce(ncols=cells))
        pivot_rows = reduced[reduced[:, :cells].any(axis=1)]
        presses = np.zeros(cells, np.uint8)
        presses[pivot_rows.argmax(axis=1)] = pivot_rows[:, cells]
        return presses.reshape(side, side)

    (theirs, any_presses), (ours, result) = timed(by_galois), timed(lambda: fliptile.solve(board))
    verify(board, any_presses)
    verify(board, result.presses, result.status)
    if result.count != result.presses.sum() or result.count > any_presses.sum():
        sys.exit("the count is not the fewest")
    print(f"| galois {galois.__version__}, any solution of a 30 x 30 board | {1e3 * theirs:.0f} ms |")
    ratio = f"{theirs / ours:,.0f} times faster"
    print(f"| `fliptile.solve`, the proved best of its 2^20 solutions | {1e3 * ours:.2f} ms, {ratio} |")


if __name__ == "__main__":
    print("| job | time |\n|---|--:|")
    single_calls()
    a_million()
    against_galois()
