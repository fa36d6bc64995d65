#!/usr/bin/env python3
"""Compares fliptile with Simon Tatham's Flip, OR-Tools CP-SAT and toulbar2 on the same puzzles.

Needs `sgt-flip` (Debian's sgt-puzzles), `pip install ortools pytoulbar2` and `cargo build --release`.
Prints a Markdown table. Every solution is checked, and every bound must agree with every solution.
"""

import argparse
import itertools
import json
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

FLIP_GAMES = ["5x5c", "9x9c", "16x16c", "19x19c", "30x30c", "39x39c", "12x12r"]
# toulbar2 takes a cell's equation as one table up to this size, and else as a chain of partial sums.
LARGEST_TABLE = 4096
ELIMINATED_DEGREE = 12

Buttons = list[list[int]]


@dataclass
class Puzzle:
    name: str
    board: list[int]
    buttons: Buttons
    text: str
    """What fliptile is given."""
    states: int = 2
    flip_seed: str | None = None

    def equations(self) -> Iterator[tuple[int, list[int]]]:
        """Each cell's state, and the buttons that advance it."""
        touching: Buttons = [[] for _ in self.board]
        for button, cells in enumerate(self.buttons):
            for cell in cells:
                touching[cell].append(button)
        return zip(self.board, touching, strict=False)


@dataclass
class Result:
    seconds: float
    presses: list[int] | None
    bound: int

    def describe(self) -> str:
        if self.presses is None:
            return "no solution in time"
        count = sum(self.presses)
        return (
            f"{duration(self.seconds)}: {count}"
            if count == self.bound
            else f"unproved: {self.bound} to {count}"
        )


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def unpack(hex_digits: str, count: int) -> list[int]:
    return [int(bit) for digit in hex_digits for bit in f"{int(digit, 16):04b}"][:count]


def flip_games(flip: str) -> Iterator[Puzzle]:
    for game in FLIP_GAMES:
        seed = f"{game}#1"
        game_id = subprocess.run(
            [flip, "--generate", "1", seed], capture_output=True, text=True, check=True
        ).stdout
        size, description = game_id.strip().split(":")
        width, height = map(int, size.split("x"))
        cells = width * height
        matrix, grid = description.split(",")
        wired = unpack(matrix, cells * cells)
        buttons = [[cell for cell in range(cells) if wired[button * cells + cell]] for button in range(cells)]
        name = f"{height} x {width}" + (", random shapes" if game.endswith("r") else "")
        yield Puzzle(name, unpack(grid, cells), buttons, game_id, flip_seed=seed)


def from_json(name: str, text: str) -> Puzzle:
    stated = json.loads(text)
    buttons = [[cell - 1 for cell in cells] for cells in stated["buttons"]]
    return Puzzle(name, stated["board"], buttons, text, stated.get("states", 2))


def on_square(side: int, reaches: Callable[[int, int], bool]) -> Buttons:
    """`reaches` takes how many rows and columns a cell lies from the button."""
    places = list(itertools.product(range(side), repeat=2))
    return [
        [cell for cell, (y, x) in enumerate(places) if reaches(abs(y - row), abs(x - column))]
        for row, column in places
    ]


def other_rules() -> Iterator[Puzzle]:
    chance = random.Random(1)

    def scrambled(name: str, buttons: Buttons, states: int = 2) -> Puzzle:
        board = [0] * (1 + max(itertools.chain(*buttons)))
        for cells, times in zip(buttons, chance.choices(range(states), k=len(buttons)), strict=False):
            for cell in cells:
                board[cell] = (board[cell] + times) % states
        numbered = [[cell + 1 for cell in cells] for cells in buttons]
        return from_json(name, json.dumps({"states": states, "board": board, "buttons": numbered}))

    def strip(length: int) -> Buttons:
        ahead = [range(first // 2, min(length, first // 2 + 5)) for first in range(2 * length)]
        return [[cell for cell in cells if cell == cells[0] or chance.getrandbits(1)] for cells in ahead]

    def plus(side: int) -> Buttons:
        return on_square(side, lambda down, across: down + across <= 1)

    def rook(side: int) -> Buttons:
        return on_square(side, lambda down, across: down * across == 0)

    def ignoring(side: int, count: int) -> Buttons:
        ignored = set(chance.sample(range(side * side), count))
        numbers = dict(zip(sorted(set(range(side * side)) - ignored), itertools.count()))
        return [[numbers[cell] for cell in cells if cell in numbers] for cells in plus(side)]

    yield scrambled("strip of 200", strip(200))
    yield scrambled("strip of 1,000, shuffled", chance.sample(strip(1000), 2000))
    yield scrambled("strip of 200, 3 states", strip(200), 3)
    yield scrambled(
        "ring of 990, presses 99 wide", [[(first + at) % 990 for at in range(99)] for first in range(990)]
    )
    yield scrambled("rook, 21 x 21", rook(21))
    yield scrambled("rook, 13 x 13, 3 states", rook(13), 3)
    yield scrambled("rook, 9 x 9, 4 states", rook(9), 4)
    yield scrambled("19 x 19, 4 states", plus(19), 4)
    yield scrambled("24 x 24, 5 states", plus(24), 5)
    for side, count in (14, 60), (20, 120), (32, 300):
        yield scrambled(f"{side} x {side}, {count} cells ignored", ignoring(side, count))
    for side in 9, 14:
        crosses = on_square(side, lambda down, across: down == across <= 1)
        yield scrambled(f"{side} x {side}, a plus and an x on each cell", plus(side) + crosses)


def by_fliptile(puzzle: Puzzle, program: Path, cap: float) -> Result:
    command = [str(program), "solve", "--format", "json", "--time-limit", str(cap)]
    start = time.perf_counter()
    output = subprocess.run(command, input=puzzle.text, capture_output=True, text=True, check=False).stdout
    seconds = time.perf_counter() - start
    answer = json.loads(output)
    presses = answer["presses"]
    if isinstance(presses[0], list):
        presses = list(itertools.chain(*presses))
    return Result(seconds, presses, answer["lower_bound"])


def by_flip(puzzle: Puzzle, flip: str, cap: float) -> str:
    """Flip solves only a game that it has just made, and does not print its answer."""
    if puzzle.flip_seed is None:
        return ""
    start = time.perf_counter()
    try:
        command = [flip, "--generate", "1", "--test-solve", puzzle.flip_seed]
        subprocess.run(command, capture_output=True, timeout=cap, check=True)
    except subprocess.TimeoutExpired:
        return "no solution in time"
    return duration(time.perf_counter() - start)


def by_cp_sat(puzzle: Puzzle, cap: float) -> Result:
    from ortools.sat.python import cp_model

    model, states = cp_model.CpModel(), puzzle.states
    pressed = [model.new_int_var(0, states - 1, "") for _ in puzzle.buttons]
    for state, buttons in puzzle.equations():
        laps = model.new_int_var(0, (1 + len(buttons)) * (states - 1) // states, "")
        model.add(state + sum(pressed[button] for button in buttons) == states * laps)
    model.minimize(sum(pressed))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = cap
    solver.parameters.num_workers = os.cpu_count() or 1
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    presses = [solver.value(variable) for variable in pressed] if found else None
    return Result(solver.wall_time, presses, round(solver.best_objective_bound))


def by_toulbar2(puzzle: Puzzle, cap: float) -> Result:
    import pytoulbar2

    states = puzzle.states
    forbidden = states * len(puzzle.buttons)
    network, names = pytoulbar2.CFN(forbidden), itertools.count()
    # Eliminating variables first, in an order of least fill-in, is what lets it use a narrow structure.
    network.Option.setVarOrder("-3")
    network.Option.elimDegree_preprocessing = ELIMINATED_DEGREE

    def variable() -> int:
        return int(network.AddVariable(f"x{next(names)}", range(states)))

    def require(start: int, terms: list[tuple[int, int]]) -> None:
        """start + the sum of sign x variable is 0, modulo the states."""
        tuples = itertools.product(range(states), repeat=len(terms))
        sums = (
            start + sum(sign * value for (_, sign), value in zip(terms, values, strict=False))
            for values in tuples
        )
        network.AddFunction([own for own, _ in terms], [forbidden if total % states else 0 for total in sums])

    pressed = [variable() for _ in puzzle.buttons]
    for own in pressed:
        network.AddFunction([own], list(range(states)))
    for state, buttons in puzzle.equations():
        terms = [(pressed[button], 1) for button in buttons]
        while states ** len(terms) > LARGEST_TABLE:
            partial = variable()
            require(0, [terms.pop(), terms.pop(), (partial, -1)])
            terms.append((partial, 1))
        if terms:
            require(state, terms)
    start = time.perf_counter()
    found = network.Solve(timeLimit=round(cap))
    seconds = time.perf_counter() - start
    presses = found[0][: len(pressed)] if found else None
    return Result(seconds, presses, round(network.GetDDualBound()))


def apart(solver: Callable[[Puzzle, float], Result], puzzle: Puzzle, cap: float) -> Result:
    """Runs a solver in a fresh process, since toulbar2 keeps global state, and may overrun its limit."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(solver, (puzzle, cap)).get(2 * cap + 5)
        except multiprocessing.TimeoutError:
            return Result(cap, None, 0)


def verify(puzzle: Puzzle, results: list[Result]) -> None:
    for presses in (result.presses for result in results if result.presses is not None):
        ends = (state + sum(presses[button] for button in buttons) for state, buttons in puzzle.equations())
        if any(end % puzzle.states for end in ends) or sum(presses) < max(result.bound for result in results):
            sys.exit(f"{puzzle.name}: a solution or a bound is wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="JSON puzzle files with a flat board and buttons, instead"
    )
    parser.add_argument("--cap", type=float, default=10, help="seconds for each solver on each puzzle")
    parser.add_argument(
        "--fliptile", type=Path, default=Path(__file__).parent.parent / "target/release/fliptile"
    )
    arguments = parser.parse_args()
    flip = shutil.which("sgt-flip") or shutil.which("sgt-flip", path="/usr/games")
    if flip is None or not arguments.fliptile.exists():
        sys.exit(__doc__)

    given = [from_json(path.stem, path.read_text()) for path in arguments.files]
    print("| puzzle | fliptile | CP-SAT | toulbar2 | Flip |\n|---|---|---|---|---|")
    for puzzle in given or itertools.chain(flip_games(flip), other_rules()):
        results = [by_fliptile(puzzle, arguments.fliptile, arguments.cap)]
        results += [apart(solver, puzzle, arguments.cap) for solver in (by_cp_sat, by_toulbar2)]
        verify(puzzle, results)
        row = [puzzle.name, *(result.describe() for result in results), by_flip(puzzle, flip, arguments.cap)]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
