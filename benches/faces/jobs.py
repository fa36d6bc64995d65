"""The jobs of `run.py`. Each checks its reports by pressing, chasing or counting here, with no solver."""

import itertools
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grids = NDArray[np.uint8]


@dataclass
class Job:
    task: str
    side: int
    is_right: Callable[[Any], bool]
    """Takes the list of reports; or if the job is a drawing, its bytes."""
    grids: dict[str, Grids] = field(default_factory=dict)
    """Any of board, goal and presses. The first axis counts them."""
    settings: dict[str, Any] = field(default_factory=dict)
    request: dict[str, Any] = field(default_factory=dict)
    drawing: str | None = None
    """The extension of what the program draws, which no other face does."""


def pressed(presses: Any, states: int = 2) -> Grids:
    """What these presses make of a clear board. The last two axes are the grid."""
    presses = np.asarray(presses, np.uint8)
    boards: Grids = presses.copy()
    boards[..., 1:, :] += presses[..., :-1, :]
    boards[..., :-1, :] += presses[..., 1:, :]
    boards[..., 1:] += presses[..., :-1]
    boards[..., :-1] += presses[..., 1:]
    return boards % states


def scramble(side: int, count: int = 1, states: int = 2) -> tuple[Grids, Grids]:
    """Boards, and presses that clear them. But for 5, the sides below have no other solution."""
    presses = np.random.default_rng(1).integers(0, states, (count, side, side), np.uint8)
    return (states - pressed(presses, states)) % states, presses


def fewest(boards: Grids) -> list[int]:
    """Of each 5 x 5 board, by chasing every first row."""
    best = np.full(len(boards), 26)
    for first_row in itertools.product((0, 1), repeat=5):
        presses = np.zeros_like(boards)
        presses[:, 0] = first_row
        for row in range(4):
            presses[:, row + 1] = (boards ^ pressed(presses))[:, row]
        clears = (boards == pressed(presses)).all(axis=(1, 2))
        best = np.minimum(best, np.where(clears, presses.sum(axis=(1, 2), dtype=int), 26))
    return list(best)


def solve(side: int, states: int = 2, *, has_goal: bool = False) -> Job:
    board, presses = scramble(side, states=states)
    grids, settings = {"board": board}, {"states": states}
    if has_goal:
        goal = np.random.default_rng(2).integers(0, states, board.shape, np.uint8)
        grids, settings["first_state"] = {"board": (board + goal) % states + 1, "goal": goal + 1}, 1

    def is_right(reports: Any) -> bool:
        [report] = reports
        return report["status"] == "optimal" and np.array_equal(report["presses"], presses[0])

    return Job("solve", side, is_right, grids, settings)


def solve_many(count: int) -> Job:
    boards, _ = scramble(5, count)
    counts = fewest(boards)

    def is_right(reports: Any) -> bool:
        presses = np.array([report["presses"] for report in reports])
        return np.array_equal(pressed(presses), boards) and list(presses.sum(axis=(1, 2))) == counts

    return Job("solve", 5, is_right, {"board": boards})


def hint(side: int) -> Job:
    board, presses = scramble(side)

    def is_right(reports: Any) -> bool:
        [report] = reports
        found = report["hint"]["row"] - 1, report["hint"]["column"] - 1, report["count"]
        return found == (*np.argwhere(presses[0])[0], presses.sum())

    return Job("hint", side, is_right, {"board": board})


def check(side: int) -> Job:
    board, presses = scramble(side)

    def is_right(reports: Any) -> bool:
        return [(report["verdict"], report["count"]) for report in reports] == [("best", presses.sum())]

    return Job("check", side, is_right, {"board": board, "presses": presses})


def press(side: int) -> Job:
    lit, presses = scramble(side)
    board = np.random.default_rng(2).integers(0, 2, lit.shape, np.uint8)

    def is_right(reports: Any) -> bool:
        return np.array_equal([report["board"] for report in reports], board ^ lit)

    return Job("press", side, is_right, {"board": board, "presses": presses})


def explain(side: int) -> Job:
    board, presses = scramble(side)

    def is_right(reports: Any) -> bool:
        buttons = [button - 1 for step in reports[0]["steps"] for button, _ in step["presses"]]
        return np.array_equal(buttons, np.flatnonzero(presses))

    return Job("explain", side, is_right, {"board": board})


def analyze(side: int) -> Job:
    # Sutner: the nullity is the degree of the gcd of f(x) and f(x + 1), for the Fibonacci polynomial f of
    # index side + 1. The bits of an integer are the coefficients.
    before, f, before_shifted, shifted = 0, 1, 0, 1
    for _ in range(side):
        before, f = f, f << 1 ^ before
        before_shifted, shifted = shifted, shifted << 1 ^ shifted ^ before_shifted
    f, shifted = max(f, shifted), min(f, shifted)
    while shifted:
        f ^= shifted << (f.bit_length() - shifted.bit_length())
        f, shifted = max(f, shifted), min(f, shifted)
    nullity = f.bit_length() - 1
    return Job("analyze", side, lambda reports: reports[0]["nullity"] == nullity, settings={"size": side})


def histogram(columns: int) -> Job:
    """A row whose length is 2 more than a multiple of 3 has the one quiet pattern 110110...11."""
    quiet = 2 * (columns + 1) // 3
    within = [math.comb(quiet, count) // (1 + (2 * count == quiet)) for count in range(quiet // 2 + 1)]
    outside = [math.comb(columns - quiet, count) for count in range(columns - quiet + 1)]

    def is_right(reports: Any) -> bool:
        return bool(reports[0]["histogram"] == np.convolve(within, outside).tolist())

    return Job("analyze", 1, is_right, settings={"size": f"1x{columns}"}, request={"histogram": True})


def generate(count: int) -> Job:
    def is_right(reports: Any) -> bool:
        boards = np.array([level["board"] for level in reports], np.uint8)
        are_new = len(np.unique(boards, axis=0)) == count
        return are_new and fewest(boards) == [level["par"] for level in reports] == [10] * count

    request = {"presses": 10, "count": count, "seed": 1}
    return Job("generate", 5, is_right, settings={"preset": "classic"}, request=request)


def text_drawing(side: int) -> Job:
    board, presses = scramble(side)

    def is_right(text: bytes) -> bool:
        return bool(text.count(b"[#]") + text.count(b"[.]") == presses.sum())

    return Job("explain", side, is_right, {"board": board}, drawing="txt")


def png_drawing(side: int) -> Job:
    def is_right(png: bytes) -> bool:
        # Only its size is checked here, at 48 pixels a cell. The tests look at its pixels.
        return png.startswith(b"\x89PNG") and bool(min(struct.unpack(">II", png[16:24])) > 48 * side)

    return Job("solve", side, is_right, {"board": scramble(side)[0]}, drawing="png")


# A name, with what the sizes count. The second size has about ten times the cells, boards or levels.
JOBS: list[tuple[str, Callable[[int], Job], tuple[int, ...]]] = [
    ("solve one cell, for the floor", solve, (1,)),
    ("solve, side", solve, (316, 1000)),
    ("solve to a goal, from state 1, side", lambda side: solve(side, has_goal=True), (316, 1000)),
    ("solve with three states, side", lambda side: solve(side, 3), (96, 306)),
    ("solve 5 x 5, boards", solve_many, (2000, 20000)),
    ("hint, side", hint, (316, 1000)),
    ("check, side", check, (316, 1000)),
    ("press, side", press, (316, 1000)),
    ("explain, side", explain, (316, 1000)),
    ("analyze, side", analyze, (3159, 9999)),
    ("analyze with a histogram, cells", histogram, (23, 26)),
    ("generate 5 x 5 of par 10, levels", generate, (1000, 10000)),
    ("explain as text, side", text_drawing, (100, 316)),
    ("solve to a PNG drawing, side", png_drawing, (13, 40)),
]
