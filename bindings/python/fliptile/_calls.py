"""The questions about one puzzle."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_array, choice, exactly, switch, whole
from ._moves import as_json
from ._puzzle import Puzzle, keyed, one_puzzle, subject, unkeyed, warn, wrap
from ._results import Analysis, Explanation, Hint, Pressed, Result, Verdict, result
from ._search import TIME_LIMIT, Options, Path
from ._solver import prepare, solved


def solve(
    puzzle: Any = None,
    /,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    tie_break: bool = True,
    checkpoint: Path | None = None,
    client: Any = None,
    **settings: Any,
) -> Result:
    """The fewest presses that reach the goal, and of those the smallest in reading order; or why none do.

    With ``costs=``, the cheapest presses. With ``only=`` or ``stops=True``, the shortest list of moves.

    Args:
        puzzle: An array, nested lists, a pandas object, typed text, bytes, a path, a networkx graph or a
            `Puzzle`. It may be left out if the settings give the board, as ``lit=(5, 5)`` does.
        time_limit: Seconds after which the search returns the best that it has, or None.
        threads: The most threads to use, instead of one for each core.
        tie_break: If False, the search ends once the count is proved, with any solution that has it.
            The result is then `proved`, though its status may be "feasible".
        checkpoint: A file in which a long search is saved as it goes, and from which it is taken up again,
            by this package or by the program.
        client: A `dask.distributed.Client`, whose workers then do the jobs of a long search. The time limit
            still holds.
        **settings: The rules and the goal, such as ``states=3`` and ``goal="on"``. Unlike NumPy's
            indices, they count rows, columns, cells and buttons from 1.

    Raises:
        ValueError, TypeError: The input is at fault. The message names the keyword.
        OSError: A file cannot be read, or the checkpoint cannot be written.
        SearchStopped: Order matters, and the search ended before it had any list of moves.
    """
    search, own = Options(time_limit, threads, tie_break, checkpoint), one_puzzle(puzzle, settings)
    return result(solved(prepare(own, threads), None, search, client), own._nodes)


def solutions(
    puzzle: Any = None,
    /,
    *,
    best: bool = False,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> Iterator[Result]:
    """Every solution in reading order, made one at a time; none for an impossible board.

    With `best`, only those with the fewest presses. If that search ends without a proof, they are the best
    that were found, and a warning says so. The other arguments are those of `solve`.
    """
    search, own = Options(time_limit, threads), one_puzzle(puzzle, settings)
    solver = prepare(own, threads)
    if not switch("best", best):
        return (result(fields, own._nodes) for fields in iter(solver.all_solutions().take, None))
    found, is_complete = solver.best_solutions(search)
    if not is_complete:
        warn(["the search ended without a proof, so these are only the best solutions that were found"])
    return (result(fields, own._nodes) for fields in found)


def check(
    puzzle: Any = None,
    presses: Any = None,
    /,
    *,
    require: Literal["fewest", "best"] | None = None,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> Verdict:
    """Whether the presses reach the goal, and whether they are the best that do.

    Args:
        puzzle: As for `solve`.
        presses: Laid out as `Result.presses`; a dict or a Series by node or name may leave out those that are
            not pressed. Where order matters, a list of moves: each is as in `Result.moves`, or a button's
            name, its row and column from 1, or its number from 1, negative for backward; of a networkx
            graph, a node. With none, the level is checked: that it can be solved, its par and its solution.
        require: What presses must be to pass, beyond valid.
        time_limit, threads, **settings: As for `solve`.
    """
    search, own = Options(time_limit, threads), one_puzzle(puzzle, settings)
    request = json.dumps({"require": choice("require", require, ("fewest", "best"))})
    times = _times(own, presses, settings.get("board", puzzle))
    text, best, left = prepare(own, threads).check(times, request, search)
    report = json.loads(text)
    return Verdict._of(
        report,
        status="fewest" if report["verdict"] in ("best", "not_smallest") else report["verdict"],
        best=None if best is None else result(best, own._nodes),
        board=None if left is None else wrap(left, own._nodes).board,
    )


def press(puzzle: Any = None, presses: Any = None, /, **settings: Any) -> Pressed:
    """The board that the presses leave. The arguments are those of `check`, and nothing is solved."""
    own = one_puzzle(puzzle, settings)
    times = _times(own, presses, settings.get("board", puzzle))
    after, count, is_solved, cost, only = own._native.press(times)
    return Pressed(wrap(after, own._nodes).board, count, is_solved, cost, only)


def explain(
    puzzle: Any = None,
    presses: Any = None,
    /,
    *,
    from_: Literal["top", "bottom", "left", "right"] | None = None,
    boards: bool = False,
    first_rows: bool = False,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> Explanation:
    """The best solution step by step, with the lesson of its chase; or in words why there is none.

    Args:
        puzzle: As for `solve`.
        presses: A solution to explain instead of the best, as `check` takes one.
        from_: The edge at which the chase starts, instead of the first from which the board can be chased.
        boards: Give each step the board that it leaves.
        first_rows: Add the contest method as a table. The rules must allow a chase.
        time_limit, threads, **settings: As for `solve`.
    """
    search, own = Options(time_limit, threads), one_puzzle(puzzle, settings)
    edge = choice("from_", from_, ("top", "bottom", "left", "right"))
    times = _times(own, presses, settings.get("board", puzzle))
    switches = {"boards": switch("boards", boards), "first_rows": switch("first_rows", first_rows)}
    request = json.dumps({"explain": {"from": edge, **switches}})
    report = json.loads(
        prepare(own, threads).report(request, times, None if times is None else "presses", search)
    )
    for grid in report.keys() & {"obstruction", "presses"}:
        report[grid] = keyed(exactly(grid, as_array(grid, report[grid]), np.int32), own._nodes)
    return Explanation._of(report, from_=report.get("from"))


def _times(puzzle: Puzzle, presses: Any, board: Any) -> NDArray[np.int32] | str | None:
    """A user's presses in the shape of the buttons, or moves as JSON. `board` is as for `unkeyed`."""
    if presses is None:
        return None
    if puzzle._native.is_ordered:
        return as_json(presses, puzzle._nodes)
    times = as_array("presses", unkeyed("presses", presses, puzzle, of_buttons=True, board=board, default=0))
    if times.shape != (shape := tuple(puzzle._native.button_shape)):
        raise ValueError(f"presses: the shape must be {shape}, not {times.shape}")
    return exactly("presses", times, np.int32)


def hint(
    puzzle: Any = None,
    /,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> Hint | None:
    """The first press of the best solution, or None if the board is at its goal. It takes what `solve` takes.

    Raises:
        ValueError: The board is impossible.
    """
    search, own = Options(time_limit, threads), one_puzzle(puzzle, settings)
    report = json.loads(prepare(own, threads).report('{"hint": {}}', None, None, search))
    if report["status"] == "impossible":
        raise ValueError("board: no presses reach the goal")
    if (move := report["hint"]) is None:
        return None
    button, (_, *columns) = move["button"] - 1, own._native.button_shape
    place = divmod(button, columns[0]) if columns else button
    index = place if own._nodes is None else own._nodes[button]
    return Hint._of(report, index=index, backward=move.get("backward", False), is_fewest=report["proved"])


def analyze(
    puzzle: Any = None,
    /,
    *,
    histogram: bool = False,
    quiet_patterns: bool = False,
    chase_table: bool = False,
    worst_case: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    **settings: Any,
) -> Analysis:
    """What is true of every board under some rules.

    Args:
        puzzle: A size such as ``(5, 5)``, or anything that `solve` takes.
        histogram: Also count the boards that need each number of presses, or each cost, which gives the
            worst case. Only small puzzles allow it, and those with no quiet pattern.
        quiet_patterns: Also give presses that change nothing.
        chase_table: Also give the top row to press for each bottom row that a chase leaves.
        worst_case: Also bound the worst case, and search for the hardest board.
        seed: Steers that search.
        time_limit: Seconds for which it goes on, unless the bounds meet. With None it does a fixed amount of
            work, and ends at the same board everywhere.
        threads, **settings: As for `solve`.
    """
    switches = {"histogram": histogram, "chase_table": chase_table, "worst_case": worst_case}
    kinds = {name: True for name, value in switches.items() if switch(name, value)}
    request = kinds | {"seed": whole("seed", seed, 0), "persist": time_limit is not None}
    search = Options(TIME_LIMIT if time_limit is None else time_limit, threads)
    has_patterns, own = switch("quiet_patterns", quiet_patterns), subject(puzzle, settings)
    solver = prepare(own, threads)
    report = json.loads(
        solver.report(json.dumps({"analyze": request}), None, ", ".join(kinds) or None, search)
    )
    # `int` itself refuses a text of more than 4,300 digits.
    counts = {key: int(Decimal(report[key])) for key in ("solutions", "solvable_one_in")}
    if histogram:
        report["histogram"] = [int(Decimal(count)) for count in report["histogram"]]
    if "hardest" in report:
        report["hardest"] = keyed(as_array("hardest", report["hardest"]).astype(np.uint8), own._nodes)
    patterns = [keyed(pattern, own._nodes) for pattern in solver.quiet_patterns()] if has_patterns else None
    return Analysis._of(report, **counts, quiet_patterns=patterns)


def export(puzzle: Any = None, /, **settings: Any) -> str:
    """An integer program in CPLEX's LP format, whose minimum is the fewest presses or the least cost.

    The arguments are those of `solve`. It is infeasible if the puzzle is impossible.

    Raises:
        ValueError: Order matters.
    """
    return one_puzzle(puzzle, settings)._native.model()


def generate(
    puzzle: Any = None,
    /,
    *,
    presses: int | tuple[int, int] | None = None,
    count: int = 1,
    seed: int | None = None,
    impossible: bool = False,
    distinct: bool = False,
    unique: bool = False,
    symmetric: bool = False,
    solve: bool = False,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> list[Puzzle]:
    """Random levels, all different, and solvable unless told otherwise.

    Args:
        puzzle: A size such as ``(5, 5)``, or anything that `solve` takes.
        presses: The proved par of each level; or the first and the last of pars that rise evenly. With
            costs, a par is a cost. One with too few boards passes its shortfall on, with a warning.
        count: How many levels.
        seed: A number that gives the same levels everywhere, in the program too.
        impossible: Make levels that cannot be solved.
        distinct: No level is a rotation or a reflection of another.
        unique: Each level has a single solution with the fewest presses.
        symmetric: Each level looks the same after some rotation or reflection.
        solve: Give each level its par and its best solution, if those are proved. With `presses` alone it has
            its par, and some solution that is as short.
        time_limit: Seconds for each proof of a par, or None.
        threads, **settings: As for `solve`.

    Raises:
        ValueError: There are too few such levels, or they were not found in time.
    """
    search, own, pars = Options(time_limit, threads, switch("solve", solve)), subject(puzzle, settings), None
    if presses is not None:
        ends = presses if isinstance(presses, tuple | list) else (presses, presses)
        pars = [whole("presses", end, 0) for end in ends]
        if len(pars) != 2 or pars[0] > pars[1]:
            raise ValueError(f"presses: {presses} is neither a par nor a pair of them, the lower first")
    switches = {"impossible": impossible, "distinct": distinct, "unique": unique, "symmetric": symmetric}
    kinds = {name: True for name, value in switches.items() if switch(name, value)}
    seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0)
    request = {"count": whole("count", count, 1), "seed": seed, "presses": pars, "solve": bool(solve or pars)}
    solver = prepare(own, threads)
    try:
        levels, remarks = solver.generate(json.dumps(request | kinds), search)
    except ValueError as error:
        # No one keyword is at fault, but all of them together.
        asked = [f"count={count}", *([f"presses={presses}"] if pars else []), *(f"{k}=True" for k in kinds)]
        raise ValueError(f"{', '.join(asked)}: {error}") from None
    warn(remarks)
    return [wrap(level, own._nodes) for level in levels]
