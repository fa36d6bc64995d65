"""What the calls return."""

from __future__ import annotations

import dataclasses
import functools
import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ._pickles import opened, stamped
from ._puzzle import Nodes, keyed

if TYPE_CHECKING:
    from . import _native


def _shown(value: object) -> str:
    """Large things in short. Python refuses to print an integer of thousands of digits."""
    most_items, most_bits = 100, 200
    if isinstance(value, int) and value.bit_length() > most_bits:
        return f"<{'' if value.bit_count() == 1 else 'over '}2**{value.bit_length() - 1}>"
    if isinstance(value, np.ndarray):
        return repr(value.tolist()) if 0 < value.size <= most_items else f"<array of shape {value.shape}>"
    if isinstance(value, dict | list) and len(value) > most_items:
        return f"<{type(value).__name__} of {len(value)}>"
    return f"[{', '.join(map(_shown, value))}]" if isinstance(value, list) else repr(value)


class _Record:
    """A dataclass that shows what it has, and pickles its fields under a version."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def __repr__(self) -> str:
        values = {own.name: getattr(self, own.name) for own in dataclasses.fields(self) if own.repr}
        shown = (f"{name}={_shown(value)}" for name, value in values.items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __getstate__(self) -> dict[str, Any]:
        return stamped(**{own.name: getattr(self, own.name) for own in dataclasses.fields(self)})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(opened(state))


@dataclass(frozen=True, eq=False, repr=False)
class Result(_Record):
    """A solution, or the proof that there is none. Both have been checked.

    It is true if there is a solution. In Jupyter it draws itself.

    Attributes:
        status: "optimal" if both the count and the tie-break are proved, else "feasible"; or "impossible".
        count: The number of presses, or None if the board is impossible.
        lower_bound: No solution has fewer presses. Where it equals `count`, that is proved the fewest.
        solutions: How many solutions there are that press no button all the way round.
        presses: How often to press each button, negative if backward: a dict by networkx node, or else an
            array, with 0 where there is no button. Its type is uint8, or int32 where that might not do.
        obstruction: Of an impossible board: weights on the cells. No press changes the weighted sum of the
            states, and the goal's sum is not the board's.
        stopped: Why a solution is not proved optimal: "time_limit", "memory", "cluster" if a Dask cluster
            failed, or "skipped" if no proof was asked for.
    """

    status: Literal["optimal", "feasible", "impossible"]
    count: int | None
    lower_bound: int | None
    solutions: int
    presses: Any
    obstruction: Any
    stopped: Literal["time_limit", "memory", "cluster", "skipped"] | None
    # After pickling it is the compressed SVG, since only a solver can make what the library draws.
    _drawing: _native.Drawing | bytes | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.status != "impossible"

    def _repr_svg_(self) -> str | None:
        if isinstance(self._drawing, bytes):
            return zlib.decompress(self._drawing).decode()
        return None if self._drawing is None else self._drawing.svg()

    def __getstate__(self) -> dict[str, Any]:
        svg = self._repr_svg_()
        return {**super().__getstate__(), "_drawing": svg and zlib.compress(svg.encode(), zlib.Z_BEST_SPEED)}


def result(fields: _native._Fields, nodes: Nodes) -> Result:
    own = Result(*fields)
    if nodes is None:
        return own
    return dataclasses.replace(
        own, presses=keyed(own.presses, nodes), obstruction=keyed(own.obstruction, nodes)
    )


@dataclass(frozen=True, eq=False, repr=False)
class BatchResult(_Record):
    """The answers to many boards, as arrays whose first axis is the board.

    Attributes:
        count: The number of presses. It is masked for an impossible board, so `mean` and `max` skip those,
            and `tolist` gives None. Under the mask is -1.
        lower_bound: No solution has fewer presses. It is masked as `count` is.
        presses: How often to press each button. All are 0 for an impossible board.
    """

    count: np.ma.MaskedArray[Any, np.dtype[np.int64]]
    lower_bound: np.ma.MaskedArray[Any, np.dtype[np.int64]]
    presses: NDArray[np.integer[Any]]
    _is_optimal: NDArray[np.bool_] = field(repr=False)

    @functools.cached_property
    def status(self) -> NDArray[np.str_]:
        """As `Result.status`, for each board."""
        solved = np.where(self._is_optimal, "optimal", "feasible")
        return np.where(np.ma.getmaskarray(self.count), "impossible", solved)


def batch_result(figures: NDArray[np.int64], presses: NDArray[np.integer[Any]]) -> BatchResult:
    count, lower_bound, is_optimal = figures.T
    masked = (np.ma.MaskedArray(own.copy(), own < 0, fill_value=-1) for own in (count, lower_bound))
    return BatchResult(next(masked), next(masked), presses, is_optimal == 1)


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(_Record):
    """What `check` makes of some presses. It is true if they reach the goal.

    Attributes:
        status: "fewest", "not_fewest" or "not_solved"; or "unproved" if they reach the goal, but the search
            ended before it knew whether fewer do.
        count: The number of presses that were given.
        best: The solver's own answer, if the presses reach the goal.
        board: What the presses leave, if they do not; laid out as `Puzzle.board`.
    """

    status: Literal["fewest", "not_fewest", "unproved", "not_solved"]
    count: int
    best: Result | None
    board: Any

    def __bool__(self) -> bool:
        return self.status != "not_solved"


@dataclass(frozen=True, repr=False)
class Hint(_Record):
    """A button to press once.

    Attributes:
        index: The button, as an index into `Result.presses`: a row and a column from 0, one number from 0,
            or a networkx node.
        backward: Whether to press it backward, which only two-way buttons are.
        remaining: How many presses remain after this one.
        is_fewest: Whether it is proved that no solution is shorter than the one that this press lies on.
    """

    index: Any
    backward: bool
    remaining: int
    is_fewest: bool


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(_Record):
    """What is true of all the boards under some rules.

    Attributes:
        cells: How many cells there are.
        buttons: How many buttons can be pressed.
        nullity: The fewest quiet patterns that generate them all.
        solutions: How many solutions each solvable board has.
        solvable_one_in: One board in so many can be solved.
        histogram: If asked for: at each index, how many boards need just that many presses.
        quiet_patterns: If asked for: presses that change nothing, and generate all such; each laid out as
            `Result.presses`.
    """

    cells: int
    buttons: int
    nullity: int
    solutions: int
    solvable_one_in: int
    histogram: list[int] | None
    quiet_patterns: list[Any] | None
