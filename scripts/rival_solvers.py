"""Other solvers, each given the best model that is known for it."""

import itertools
import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass

from rival_puzzles import Puzzle

# toulbar2 takes a cell's equation as one table up to this size, and else as a chain of partial sums.
LARGEST_TABLE = 4096
ELIMINATED_DEGREE = 12
ROUNDING = 1e-6


@dataclass
class Result:
    seconds: float
    presses: list[int] | None
    bound: int | None
    """None from a solver that never proves one."""

    def describe(self) -> str:
        if self.presses is None:
            return "no solution"
        count = sum(self.presses)
        if self.bound is None:
            return f"{duration(self.seconds)}: {count}, unproved"
        return (
            f"{duration(self.seconds)}: {count}"
            if count == self.bound
            else f"unproved: {self.bound} to {count}"
        )


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.1f} s"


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


def by_highs(puzzle: Puzzle, cap: float) -> Result:
    """It reads the exported model, which has the parity polytope's facets where there are two states."""
    import highspy

    solver, count = highspy.Highs(), len(puzzle.buttons)
    for option, value in {"output_flag": False, "time_limit": cap, "mip_rel_gap": 0.0}.items():
        solver.setOptionValue(option, value)
    # The objective names the buttons in their order, which makes them the first columns.
    solver.readModel(puzzle.model)
    start = time.perf_counter()
    solver.run()
    seconds, found = time.perf_counter() - start, solver.getSolution()
    presses = [round(value) for value in found.col_value[:count]] if found.value_valid else None
    return Result(seconds, presses, math.ceil(max(0, solver.getInfo().mip_dual_bound) - ROUNDING))


def by_tesseract(puzzle: Puzzle, _cap: float) -> Result | None:
    """At its defaults, which prove nothing. It takes only two states, and its time includes setting up."""
    import numpy
    import stim
    from tesseract_decoder import tesseract

    if puzzle.states != 2:
        return None
    # Equal probabilities make the likeliest error the lightest.
    useful = [button for button, cells in enumerate(puzzle.buttons) if cells]
    errors = (" ".join(["error(0.05)", *(f"D{cell}" for cell in puzzle.buttons[at])]) for at in useful)
    model = stim.DetectorErrorModel("\n".join([*errors, f"detector D{len(puzzle.board) - 1}"]))
    syndrome, start = numpy.array(puzzle.board, dtype=bool), time.perf_counter()
    decoder = tesseract.TesseractConfig(dem=model).compile_decoder()
    pressed = {useful[error] for error in decoder.decode_to_errors(syndrome)}
    seconds, presses = (
        time.perf_counter() - start,
        [int(button in pressed) for button in range(len(puzzle.buttons))],
    )
    return Result(seconds, None if decoder.low_confidence_flag else presses, None)


Rival = Callable[[Puzzle, float], Result | None]
RIVALS: dict[str, Rival] = {
    "CP-SAT": by_cp_sat,
    "toulbar2": by_toulbar2,
    "HiGHS": by_highs,
    "Tesseract": by_tesseract,
}
