"""The puzzles on which `rivals.py` compares solvers."""

import itertools
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass

FLIP_GAMES = ["5x5c", "9x9c", "16x16c", "19x19c", "30x30c", "39x39c", "12x12r"]
PLUS = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)]
CROSS = [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)]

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
    model: str | None = None
    """The path of what `fliptile export` wrote for it."""

    def equations(self) -> Iterator[tuple[int, list[int]]]:
        """Each cell's state, and the buttons that advance it."""
        touching: Buttons = [[] for _ in self.board]
        for button, cells in enumerate(self.buttons):
            for cell in cells:
                touching[cell].append(button)
        return zip(self.board, touching, strict=False)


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
    """A flat board with its buttons; or a square under the plus, which may wrap, and have `?` in its goal."""
    stated = json.loads(text)
    board, states = stated["board"], stated.get("states", 2)
    if "buttons" in stated:
        return Puzzle(
            name, board, [[cell - 1 for cell in cells] for cells in stated["buttons"]], text, states
        )
    goal = itertools.chain(*stated["goal"]) if "goal" in stated else itertools.repeat(0)
    kept = {
        cell: state
        for cell, (state, end) in enumerate(zip(itertools.chain(*board), goal, strict=False))
        if end != "?"
    }
    numbers = dict(zip(kept, itertools.count()))
    wiring = stencil(len(board), PLUS, wraps=stated.get("wrap", False))
    buttons = [[numbers[cell] for cell in cells if cell in kept] for cells in wiring]
    return Puzzle(name, list(kept.values()), buttons, text, states)


def stencil(side: int, offsets: list[tuple[int, int]], *, wraps: bool = False) -> Buttons:
    buttons = []
    for row, column in itertools.product(range(side), repeat=2):
        reached = [(row + down, column + across) for down, across in offsets]
        inside = [(y, x) for y, x in reached if wraps or (0 <= y < side and 0 <= x < side)]
        buttons.append([y % side * side + x % side for y, x in inside])
    return buttons


def scramble(buttons: Buttons, presses: list[int], states: int) -> list[int]:
    """The board that these presses make of a blank one."""
    board = [0] * (1 + max(itertools.chain(*buttons)))
    for cells, times in zip(buttons, presses, strict=True):
        for cell in cells:
            board[cell] = (board[cell] + times) % states
    return board


def listed(name: str, buttons: Buttons, presses: list[int], states: int = 2) -> Puzzle:
    numbered = [[cell + 1 for cell in cells] for cells in buttons]
    return from_json(
        name, json.dumps({"states": states, "board": scramble(buttons, presses, states), "buttons": numbered})
    )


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
        return listed(name, buttons, chance.choices(range(states), k=len(buttons)), states)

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


def colour_code(distance: int) -> Buttons:
    """The triangular code on the honeycomb. Of a triangular lattice, a third are faces, the rest qubits."""
    side = 3 * (distance - 1) // 2
    lattice = [(row, column) for row in range(side + 1) for column in range(row + 1)]
    faces = dict(zip((point for point in lattice if sum(point) % 3 == 2), itertools.count()))
    around = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)]
    near = (
        [(row + down, column + across) for down, across in around]
        for row, column in lattice
        if (row, column) not in faces
    )
    return [[faces[point] for point in points if point in faces] for points in near]


def light_boards() -> Iterator[Puzzle]:
    """Scrambled with few presses, as games and noisy channels make them; and two trees."""
    chance = random.Random(1)

    def few(count: int, percent: int, states: int = 2) -> list[int]:
        return [chance.randrange(1, states) if chance.randrange(100) < percent else 0 for _ in range(count)]

    def square(
        name: str, side: int, percent: int, states: int = 2, ignored: int = 0, *, wraps: bool = False
    ) -> Puzzle:
        def rows(cells: list[int] | list[int | str]) -> list[list[int | str]]:
            return [list(cells[start : start + side]) for start in range(0, len(cells), side)]

        board = scramble(stencil(side, PLUS, wraps=wraps), few(side * side, percent, states), states)
        stated: dict[str, object] = {"states": states, "board": rows(board), "wrap": wraps}
        if ignored:
            stated["goal"] = rows(["?" if is_ignored else 0 for is_ignored in few(side * side, ignored)])
        return from_json(f"{side} x {side}{name}, {percent}% pressed", json.dumps(stated))

    yield square("", 159, 5)
    yield square("", 319, 5)
    yield square(" torus", 126, 5, wraps=True)
    yield square(", 30% ignored", 40, 10, ignored=30)
    yield square(", 30% ignored", 100, 5, ignored=30)
    yield square(", 30% ignored, 3 states", 60, 4, 3, ignored=30)
    yield listed("20 x 20, a plus and an x, 3% pressed", stencil(20, PLUS) + stencil(20, CROSS), few(800, 3))
    for distance in 35, 61:
        qubits = colour_code(distance)
        yield listed(f"colour code of distance {distance}, 5% pressed", qubits, few(len(qubits), 5))
    for vertices, states in (200_000, 2), (20_000, 3):
        tree = [[vertex] for vertex in range(vertices)]
        for child in range(1, vertices):
            tree[child].append(chance.randrange(child))
            tree[tree[child][1]].append(child)
        presses = chance.choices(range(states), k=vertices)
        yield listed(f"tree of {vertices:,}, {states} states", tree, presses, states)
