"""The questions about one puzzle."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._arrays import as_array, exactly, switch, whole
from ._puzzle import Puzzle, keyed, one_puzzle, subject, unkeyed, warn, wrap
from ._results import Analysis, Hint, Result, Verdict, result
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

    Args:
        puzzle: An array, nested lists, a pandas object, typed text, bytes, a path, a networkx graph or a
            `Puzzle`. It may be left out if the settings give the board, as ``lit=(5, 5)`` does.
        time_limit: Seconds after which the search returns the best that it has, or None.
        threads: The most threads to use, instead of one for each core.
        tie_break: If False, the search ends once the count is proved, with any solution that has it.
        checkpoint: A file in which a long search is saved as it goes, and from which it is taken up again,
            by this package or by the program.
        client: A `dask.distributed.Client`, whose workers then do the jobs of a long search. The time limit
            still holds.
        **settings: The rules and the goal, such as ``states=3`` and ``goal="on"``. Unlike NumPy's
            indices, they count rows, columns, cells and buttons from 1.

    Raises:
        ValueError, TypeError: The input is at fault. The message names the keyword.
        OSError: A file cannot be read, or the checkpoint cannot be written.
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
    puzzle: Any,
    presses: Any,
    /,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> Verdict:
    """Whether the presses reach the goal, and whether they are the fewest that do.

    They are laid out as `Result.presses`; a dict or a Series by node or name may leave out those that are not
    pressed. The other arguments are those of `solve`.
    """
    search, own = Options(time_limit, threads), one_puzzle(puzzle, settings)
    shape, board = own._native.button_shape, settings.get("board", puzzle)
    times = as_array("presses", unkeyed("presses", presses, own, of_buttons=True, board=board))
    if list(times.shape) != shape:
        raise ValueError(f"presses: the shape must be {tuple(shape)}, not {times.shape}")
    status, count, best, left = prepare(own, threads).check(exactly("presses", times, np.int32), search)
    return Verdict(
        status,
        count,
        None if best is None else result(best, own._nodes),
        None if left is None else wrap(left, own._nodes).board,
    )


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
    press, is_solvable = prepare(own, threads).hint(search)
    if not is_solvable:
        raise ValueError("board: no presses reach the goal")
    if press is None:
        return None
    (button, backward, remaining, is_fewest), (_, *columns) = press, own._native.button_shape
    place = divmod(button, columns[0]) if columns else button
    return Hint(place if own._nodes is None else own._nodes[button], backward, remaining, is_fewest)


def analyze(
    puzzle: Any = None,
    /,
    *,
    histogram: bool = False,
    quiet_patterns: bool = False,
    threads: int | None = None,
    **settings: Any,
) -> Analysis:
    """What is true of every board under some rules.

    Args:
        puzzle: A size such as ``(5, 5)``, or anything that `solve` takes.
        histogram: Also count the boards that need each number of presses. Only small puzzles allow it.
        quiet_patterns: Also give presses that change nothing.
        threads, **settings: As for `solve`.
    """
    histogram, quiet_patterns = switch("histogram", histogram), switch("quiet_patterns", quiet_patterns)
    own = subject(puzzle, settings)
    solver = prepare(own, threads)
    patterns = [keyed(pattern, own._nodes) for pattern in solver.quiet_patterns()] if quiet_patterns else None
    return Analysis(*solver.summary(), solver.histogram() if histogram else None, patterns)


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
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    **settings: Any,
) -> list[Puzzle]:
    """Random levels, all different, and solvable unless told otherwise.

    Args:
        puzzle: A size such as ``(5, 5)``, or anything that `solve` takes.
        presses: The proved par of each level; or the first and the last of pars that rise evenly.
        count: How many levels.
        seed: A number that gives the same levels everywhere, in the program too.
        impossible: Make levels that cannot be solved.
        distinct: No level is a rotation or a reflection of another.
        unique: Each level has a single solution with the fewest presses.
        symmetric: Each level looks the same after some rotation or reflection.
        time_limit: Seconds for each proof of a par, or None.
        threads, **settings: As for `solve`.

    Raises:
        ValueError: There are too few such levels, or they were not found in time.
    """
    search, own, pars = Options(time_limit, threads), subject(puzzle, settings), None
    if presses is not None:
        ends = presses if isinstance(presses, tuple | list) else (presses, presses)
        pars = tuple(whole("presses", end, 0) for end in ends)
        if len(pars) != 2 or pars[0] > pars[1]:
            raise ValueError(f"presses: {presses} is neither a par nor a pair of them, the lower first")
    switches = {"impossible": impossible, "distinct": distinct, "unique": unique, "symmetric": symmetric}
    kinds = [name for name, value in switches.items() if switch(name, value)]
    if impossible and (unique or pars):
        raise ValueError("impossible=True contradicts presses= and unique=")
    request = whole("count", count, 1), secrets.randbits(64) if seed is None else whole("seed", seed, 0), pars
    solver = prepare(own, threads)
    try:
        levels = solver.generate(request, kinds, search)
    except ValueError as error:
        # No one keyword is at fault, but all of them together.
        asked = [f"count={count}", *([f"presses={presses}"] if pars else []), *(f"{k}=True" for k in kinds)]
        raise ValueError(f"{', '.join(asked)}: {error}") from None
    return [wrap(level, own._nodes, par) for level, par in levels]
