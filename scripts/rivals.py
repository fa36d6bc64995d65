#!/usr/bin/env python3
"""Compares fliptile with Simon Tatham's Flip and OR-Tools CP-SAT on the same boards.

Needs `sgt-flip` (Debian's sgt-puzzles), `pip install ortools` and `cargo build --release`.
Prints a Markdown table. Every solution is checked, and every proof must agree with the others.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model

FLIP_GAMES = ["5x5c", "9x9c", "16x16c", "19x19c", "30x30c", "39x39c", "12x12r"]


@dataclass
class Puzzle:
    name: str
    board: list[int]
    buttons: list[list[int]]
    text: str
    """What fliptile is given."""
    flip_seed: str | None = None


@dataclass
class Result:
    seconds: float
    presses: list[int] | None
    bound: int

    def describe(self) -> str:
        if self.presses is None:
            return "no solution in time"
        count = sum(self.presses)
        return f"{duration(self.seconds)}: {count}" if count == self.bound else f"unproved: {self.bound} to {count}"


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def unpack(hex_digits: str, count: int) -> list[int]:
    return [int(bit) for digit in hex_digits for bit in f"{int(digit, 16):04b}"][:count]


def puzzles(flip: str) -> Iterator[Puzzle]:
    for game in FLIP_GAMES:
        seed = f"{game}#1"
        game_id = subprocess.run([flip, "--generate", "1", seed], capture_output=True, text=True, check=True).stdout
        size, description = game_id.strip().split(":")
        width, height = map(int, size.split("x"))
        cells = width * height
        matrix, grid = description.split(",")
        wired = unpack(matrix, cells * cells)
        buttons = [[cell for cell in range(cells) if wired[button * cells + cell]] for button in range(cells)]
        name = f"{height} x {width}" + (", random shapes" if game.endswith("r") else "")
        yield Puzzle(name, unpack(grid, cells), buttons, game_id, seed)

    # Very many solutions, but every button is local. This suits a constraint solver, and not fliptile.
    chance = random.Random(1)
    board = [chance.randrange(2) for _ in range(200)]
    buttons = [list(range(first, first + length)) for length in (1, 3) for first in range(201 - length)]
    text = json.dumps({"board": board, "buttons": [[cell + 1 for cell in button] for button in buttons]})
    yield Puzzle("a row of 200, with 398 short buttons", board, buttons, text)


def by_fliptile(puzzle: Puzzle, program: Path, cap: float) -> Result:
    command = [str(program), "solve", "--format", "json", "--time-limit", str(cap)]
    start = time.perf_counter()
    output = subprocess.run(command, input=puzzle.text, capture_output=True, text=True, check=False).stdout
    seconds = time.perf_counter() - start
    answer = json.loads(output)
    presses = answer["presses"]
    return Result(seconds, sum(presses, []) if isinstance(presses[0], list) else presses, answer["lower_bound"])


def by_flip(puzzle: Puzzle, flip: str, cap: float) -> str:
    """Flip solves only a game that it has just made, and does not print its answer."""
    if puzzle.flip_seed is None:
        return "cannot take it"
    start = time.perf_counter()
    try:
        command = [flip, "--generate", "1", "--test-solve", puzzle.flip_seed]
        subprocess.run(command, capture_output=True, timeout=cap, check=True)
    except subprocess.TimeoutExpired:
        return "no solution in time"
    return duration(time.perf_counter() - start)


def by_cp_sat(puzzle: Puzzle, cap: float) -> Result:
    model = cp_model.CpModel()
    pressed = [model.new_bool_var("") for _ in puzzle.buttons]
    touching: list[list[cp_model.IntVar]] = [[] for _ in puzzle.board]
    for variable, cells in zip(pressed, puzzle.buttons):
        for cell in cells:
            touching[cell].append(variable)
    for state, variables in zip(puzzle.board, touching):
        model.add(sum(variables) == state + 2 * model.new_int_var(0, len(variables) // 2, ""))
    model.minimize(sum(pressed))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = cap
    solver.parameters.num_workers = os.cpu_count() or 1
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    presses = [solver.value(variable) for variable in pressed] if found else None
    return Result(solver.wall_time, presses, round(solver.best_objective_bound))


def verify(puzzle: Puzzle, results: list[Result]) -> None:
    for presses in (result.presses for result in results if result.presses is not None):
        board = list(puzzle.board)
        for times, cells in zip(presses, puzzle.buttons):
            for cell in cells:
                board[cell] ^= times
        if any(board) or sum(presses) < max(result.bound for result in results):
            sys.exit(f"{puzzle.name}: a solution or a bound is wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=float, default=20, help="seconds for each solver on each board")
    parser.add_argument("--fliptile", type=Path, default=Path(__file__).parent.parent / "target/release/fliptile")
    arguments = parser.parse_args()
    flip = shutil.which("sgt-flip") or shutil.which("sgt-flip", path="/usr/games")
    if flip is None or not arguments.fliptile.exists():
        sys.exit(__doc__)

    print("| board | fliptile | Flip | CP-SAT |\n|---|---|---|---|")
    for puzzle in puzzles(flip):
        ours, theirs = by_fliptile(puzzle, arguments.fliptile, arguments.cap), by_cp_sat(puzzle, arguments.cap)
        verify(puzzle, [ours, theirs])
        row = [puzzle.name, ours.describe(), by_flip(puzzle, flip, arguments.cap), theirs.describe()]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
