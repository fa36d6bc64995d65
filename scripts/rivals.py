#!/usr/bin/env python3
"""Compares fliptile with CP-SAT, toulbar2, HiGHS, Tesseract and Simon Tatham's Flip on the same puzzles.

Needs `cargo build --release` and `pip install ortools pytoulbar2 highspy tesseract-decoder`; and for the
dense boards, `sgt-flip` (Debian's sgt-puzzles). Prints a Markdown table. Every solution is checked, and every
bound must agree with every solution.
"""

import argparse
import itertools
import json
import multiprocessing
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rival_puzzles import Puzzle, flip_games, from_json, light_boards, other_rules
from rival_solvers import RIVALS, Result, Rival, duration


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
        return "no solution"
    return duration(time.perf_counter() - start)


def apart(solver: Rival, puzzle: Puzzle, cap: float) -> Result | None:
    """Runs a solver in a fresh process, since toulbar2 keeps global state, and some overrun their limit."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(solver, (puzzle, cap)).get(2 * cap + 5)
        except multiprocessing.TimeoutError:
            return Result(cap, None, 0)


def verify(puzzle: Puzzle, results: list[Result]) -> None:
    for presses in (result.presses for result in results if result.presses is not None):
        ends = (state + sum(presses[button] for button in buttons) for state, buttons in puzzle.equations())
        if any(end % puzzle.states for end in ends) or sum(presses) < max(
            result.bound or 0 for result in results
        ):
            sys.exit(f"{puzzle.name}: a solution or a bound is wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="JSON puzzle files, instead of the dense boards")
    parser.add_argument("--light", action="store_true", help="lightly scrambled boards and trees, instead")
    parser.add_argument("--rivals", nargs="+", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--cap", type=float, default=10, help="seconds for each solver on each puzzle")
    parser.add_argument(
        "--fliptile", type=Path, default=Path(__file__).parent.parent / "target/release/fliptile"
    )
    arguments = parser.parse_args()
    flip = shutil.which("sgt-flip") or shutil.which("sgt-flip", path="/usr/games") or ""
    is_dense = not (arguments.files or arguments.light)
    if (is_dense and not flip) or not arguments.fliptile.exists():
        sys.exit(__doc__)

    puzzles = itertools.chain(
        (from_json(path.stem, path.read_text()) for path in arguments.files),
        light_boards() if arguments.light else [],
        itertools.chain(flip_games(flip), other_rules()) if is_dense else [],
    )
    heading = ["puzzle", "fliptile", *arguments.rivals, *(["Flip"] if is_dense else [])]
    print(f"| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for puzzle in puzzles:
        results: list[Result | None] = [by_fliptile(puzzle, arguments.fliptile, arguments.cap)]
        with tempfile.TemporaryDirectory() as folder:
            puzzle.model = f"{folder}/model.lp"
            if "HiGHS" in arguments.rivals:
                export = [arguments.fliptile, "export", "--output", puzzle.model]
                subprocess.run(export, input=puzzle.text, text=True, check=True)
            results += [apart(RIVALS[name], puzzle, arguments.cap) for name in arguments.rivals]
        verify(puzzle, [result for result in results if result])
        row = [puzzle.name, *(result.describe() if result else "" for result in results)]
        row += [by_flip(puzzle, flip, arguments.cap)] if is_dense else []
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
