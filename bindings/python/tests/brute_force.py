"""Small puzzles, solved by trying every way to press. It shares nothing with the package."""

import itertools
import math

import numpy as np

PLUS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]

# Whether the sides, and the top and bottom, are joined straight or reversed.
SEAMS = {
    None: (None, None),
    "cylinder": ("straight", None),
    "moebius": ("reversed", None),
    "torus": ("straight", "straight"),
    "klein": ("reversed", "straight"),
    "projective": ("reversed", "reversed"),
}


def grid_steps(rows, columns, stencil=PLUS, wrap=None):
    """A row for each button and a column for each cell. The stencil is 3 x 3, and has no corner."""
    steps, (sides, ends) = np.zeros((rows, columns, rows, columns), int), SEAMS[wrap]
    for button in np.ndindex(rows, columns):
        for offset in np.argwhere(stencil) - 1:
            row, column = button + offset
            if not 0 <= column < columns:
                if sides is None:
                    continue
                row, column = rows - 1 - row if sides == "reversed" else row, column % columns
            if not 0 <= row < rows:
                if ends is None:
                    continue
                row, column = row % rows, columns - 1 - column if ends == "reversed" else column
            steps[button][row, column] = 1
    return steps.reshape(rows * columns, -1)


def graph_steps(graph):
    return np.array(
        [[int(cell == button or graph.has_edge(button, cell)) for cell in graph] for button in graph]
    )


def solutions(steps, board, goals=(0,), states=2, *, two_way=False, broken=(), ignored=()):
    """Every solution as a flat list, in reading order. Cells and buttons count from 0."""
    steps = np.asarray(steps)
    states = np.broadcast_to(states, steps.shape[1])
    choices = []
    for button, row in enumerate(steps):
        period = math.lcm(*(states[row % states != 0] if len(set(states)) > 1 else states))
        times = [0, *(sign * size for size in range(1, period) for sign in ((1, -1) if two_way else (1,)))]
        choices.append(times[: 1 if button in broken else period])
    presses = np.array(list(itertools.product(*choices)))
    ends = np.delete((np.ravel(board) + presses @ steps) % states, list(ignored), axis=1)
    targets = (np.delete(np.broadcast_to(np.ravel(goal), len(states)), list(ignored)) for goal in goals)
    return presses[np.any([np.all(ends == target, axis=1) for target in targets], axis=0)].tolist()


def count(presses):
    return sum(map(abs, presses))


def best(*puzzle, **rules):
    return min(solutions(*puzzle, **rules), key=count, default=None)
