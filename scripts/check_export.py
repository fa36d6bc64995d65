#!/usr/bin/env python3
"""Has HiGHS solve what `fliptile export` writes for random puzzles, and compares with `fliptile solve`.

Needs `cargo build --release` and `pip install highspy`. The puzzles mix all the settings under which order
does not matter. It prints how often each came up, and fails at the first disagreement.
"""

import argparse
import collections
import itertools
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import highspy

STENCILS = ["plus", "x", "box", "knight", "rook", "lines", "block:2x2", "110/010/001"]
SURFACES = ["torus", "cylinder", "moebius", "klein", "projective"]
NAMES = ["End", "e1", "inf", "x_1 + 2", "Subject To", "a\\b", "3", "naïve", "<= 0", "bin"]

Puzzle = dict[str, Any]


def random_puzzle(chance: random.Random) -> Puzzle:
    """A puzzle file."""
    kind = chance.choice(["grid", "grid", "graph", "steps"])
    states = chance.choice([2, 2, 2, 3, 4, 5, 6])
    longest = 5 if states == 2 else 3
    rows, columns = chance.randint(2, longest), chance.randint(2, longest)
    cells = rows * columns if kind == "grid" else chance.randint(3, 2 * longest)
    is_mixed = chance.random() < 0.2 and cells <= 9
    each = [chance.choice([2, 3, 4]) if is_mixed else states for _ in range(cells)]
    holes = {cell for cell in range(1, cells) if kind == "grid" and chance.random() < 0.05}

    def laid_out(values: list[Any]) -> list[Any]:
        values = [None if cell in holes else value for cell, value in enumerate(values)]
        return [values[at : at + columns] for at in range(0, cells, columns)] if kind == "grid" else values

    puzzle: Puzzle = {"states": laid_out(each) if is_mixed else states}
    puzzle["board"] = laid_out([chance.randrange(own) for own in each])
    buttons = cells
    if kind == "grid":
        puzzle["stencil"] = chance.choice(STENCILS)
        buttons = rows + columns if puzzle["stencil"] == "lines" else cells
        if puzzle["stencil"] not in ("rook", "lines") and chance.random() < 0.5:
            puzzle["wrap"] = chance.choice(SURFACES)
    elif kind == "graph":
        pairs = itertools.combinations(range(1, cells + 1), 2)
        puzzle["edges"] = [[1, 2], *(pair for pair in pairs if pair != (1, 2) and chance.random() < 0.4)]
        puzzle["neighbours_only"] = chance.random() < 0.2
    else:
        buttons = chance.randint(cells - 1, cells + 2)
        puzzle["steps"] = [[chance.randint(1 - own, own - 1) for own in each] for _ in range(buttons)]
        puzzle["cell_names"] = chance.sample(NAMES, cells)

    pattern = laid_out(["?" if chance.random() < 0.3 else chance.randrange(own) for own in each])
    puzzle["goal"] = chance.choice(["off", "on", pattern, *([] if is_mixed else ["uniform"])])
    puzzle["two_way"] = chance.random() < 0.4
    is_grid_of_buttons = kind == "grid" and puzzle["stencil"] != "lines"
    # A block that meets a hole is no button, and so cannot be broken.
    if chance.random() < 0.3 and not (holes and "block" in puzzle["stencil"]):
        puzzle["broken"] = [[1, 1]] if is_grid_of_buttons else [1]
    if chance.random() < 0.3:
        costs = [chance.choice([0, 1, 2, 3, 7, 1000]) for _ in range(buttons)]
        puzzle["costs"] = laid_out(costs) if is_grid_of_buttons else costs
    return puzzle


def features(puzzle: Puzzle) -> list[str]:
    states, goal = puzzle["states"], puzzle["goal"]
    return [
        *(
            key
            for key in ("stencil", "wrap", "edges", "steps", "two_way", "broken", "costs")
            if puzzle.get(key)
        ),
        "mixed states" if isinstance(states, list) else "2 states" if states == 2 else "more states",
        f"goal {goal}" if isinstance(goal, str) else "goal with ?" if "?" in str(goal) else "goal board",
        *(["holes"] if "None" in str(puzzle["board"]) else []),
    ]


def minimum(model: Path) -> int | None:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0.0)
    if solver.readModel(str(model)) != highspy.HighsStatus.kOk:
        sys.exit(f"HiGHS does not take this model:\n{model.read_text()}")
    solver.run()
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return None
    assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(float(solver.getInfo().objective_function_value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--fliptile", type=Path, default=Path(__file__).parent.parent / "target/release/fliptile"
    )
    arguments = parser.parse_args()
    chance, seen = random.Random(arguments.seed), collections.Counter[str]()

    def run(puzzle: Puzzle, *words: str) -> str:
        done = subprocess.run(
            [arguments.fliptile, *words], input=json.dumps(puzzle), capture_output=True, text=True
        )
        if done.returncode > 1:
            sys.exit(f"{json.dumps(puzzle)}\n{done.stderr}")
        return done.stdout

    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.lp")
        for _ in range(arguments.count):
            puzzle = random_puzzle(chance)
            answer = json.loads(run(puzzle, "solve", "--format", "json"))
            run(puzzle, "export", "-o", str(model))
            ours, theirs = answer.get("cost", answer.get("count")), minimum(model)
            if ours != theirs:
                sys.exit(f"{json.dumps(puzzle)}\nfliptile has {ours}, and HiGHS {theirs}")
            seen.update([answer["status"], *features(puzzle)])
    print(f"HiGHS agrees on all {arguments.count}:", ", ".join(f"{key} {seen[key]}" for key in sorted(seen)))


if __name__ == "__main__":
    main()
