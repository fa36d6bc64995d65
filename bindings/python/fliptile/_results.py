"""What the calls return."""

from __future__ import annotations

import dataclasses
import functools
import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._moves import Moves, with_nodes
from ._pickles import opened, stamped
from ._puzzle import Nodes, Puzzle, keyed

if TYPE_CHECKING:
    from . import _native

Record = TypeVar("Record", bound="_Record")
Status = Literal["optimal", "feasible", "impossible"]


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

    @classmethod
    def _of(cls: type[Record], report: dict[str, Any], **more: Any) -> Record:
        """Of the library's report, which leaves out what is None, and of fields in Python's own forms."""
        return cls(**{own.name: report.get(own.name) for own in dataclasses.fields(cls)} | more)

    def _to_show(self) -> dict[str, Any]:
        return {own.name: getattr(self, own.name) for own in dataclasses.fields(self) if own.repr}

    def __repr__(self) -> str:
        shown = (f"{name}={_shown(value)}" for name, value in self._to_show().items() if value is not None)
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
            For the count alone, ask `proved`.
        count: The number of presses, or None if the board is impossible.
        lower_bound: No solution has fewer presses.
        solutions: How many solutions there are that press no button all the way round.
        presses: How often to press each button, negative if backward: a dict by networkx node, or else an
            array, with 0 where there is no button. Its type is uint8, or int32 where that might not do.
        obstruction: Of an impossible board: weights on the cells. No press changes the weighted sum of the
            states, and the goal's sum is not the board's. It is None if only the order is to blame.
        stopped: Why a solution is not proved optimal: "time_limit", "memory", "cluster" if a Dask cluster
            failed, or "skipped" if no proof was asked for.
        cost: What the presses cost, if the buttons have costs. The bound and the proof are then of this.
        moves: Where order matters, the presses one by one, as in the program's JSON: dicts with the "button"
            from 1, and where they apply its "row" and "column" from 1, its "name", its networkx "node", and
            whether it turns "backward". `presses` is then forward less backward.
        reason: Where order matters, why the board is impossible, in words.
    """

    status: Status
    count: int | None
    lower_bound: int | None
    solutions: int
    presses: Any
    obstruction: Any
    stopped: Literal["time_limit", "memory", "cluster", "skipped"] | None
    # After pickling it is the compressed SVG, since only a solver can make what the library draws.
    _drawing: _native.Drawing | bytes | None = field(default=None, repr=False)
    cost: int | None = None
    moves: Moves | None = field(default=None, repr=False)
    reason: str | None = None

    @property
    def proved(self) -> bool:
        """Whether `count`, or `cost` if there is one, is proved the least. The tie-break may not be."""
        return self.count is not None and (self.count if self.cost is None else self.cost) == self.lower_bound

    def __bool__(self) -> bool:
        return self.status != "impossible"

    def _to_show(self) -> dict[str, Any]:
        # The other statuses say it themselves.
        proved = self.proved if self.status == "feasible" else None
        return {
            "status": self.status,
            "proved": proved,
            "count": self.count,
            "cost": self.cost,
        } | super()._to_show()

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
        own,
        presses=keyed(own.presses, nodes),
        obstruction=keyed(own.obstruction, nodes),
        moves=with_nodes(own.moves, nodes),
    )


@dataclass(frozen=True, eq=False, repr=False)
class BatchResult(_Record):
    """The answers to many boards, as arrays whose first axis is the board.

    Attributes:
        count: The number of presses. It is masked for a board with no solution, so `mean` and `max` skip
            those, and `tolist` gives None. Under the mask is -1.
        lower_bound: No solution has fewer presses. It is masked for an impossible board.
        presses: How often to press each button. All are masked where `count` is, with 0 under the mask.
        cost: What the presses cost, if the buttons have costs. It is masked as `count` is, and
            `lower_bound` is then of this.
        moves: Where order matters, a list with `Result.moves` for each board.
    """

    count: np.ma.MaskedArray[Any, np.dtype[np.int64]]
    lower_bound: np.ma.MaskedArray[Any, np.dtype[np.int64]]
    presses: np.ma.MaskedArray[Any, np.dtype[np.integer[Any]]]
    _is_optimal: NDArray[np.bool_] = field(repr=False)
    cost: np.ma.MaskedArray[Any, np.dtype[np.int64]] | None = None
    moves: list[Moves | None] | None = field(default=None, repr=False)

    @functools.cached_property
    def status(self) -> NDArray[np.str_]:
        """As `Result.status`, for each board; or "unknown" where `solve` would raise `SearchStopped`."""
        solved = np.where(self._is_optimal, "optimal", "feasible")
        unsolved = np.where(np.ma.getmaskarray(self.lower_bound), "impossible", "unknown")
        return np.where(np.ma.getmaskarray(self.count), unsolved, solved)

    @property
    def proved(self) -> NDArray[np.bool_]:
        """As `Result.proved`, for each board."""
        return np.asarray(
            ((self.count if self.cost is None else self.cost) == self.lower_bound).filled(False)
        )


def batch_result(
    figures: NDArray[np.int64],
    presses: NDArray[np.integer[Any]],
    moves: list[Moves | None] | None,
    puzzle: Puzzle,
) -> BatchResult:
    def masked(own: NDArray[np.int64]) -> np.ma.MaskedArray[Any, np.dtype[np.int64]]:
        return np.ma.MaskedArray(own.copy(), own < 0, fill_value=-1)

    count, cost, lower_bound, is_optimal = figures.T
    # A mask takes as much memory as the presses, so there is none unless it is needed.
    mask = np.repeat(count < 0, presses[0].size) if np.any(count < 0) else np.ma.nomask
    return BatchResult(
        masked(count),
        masked(lower_bound),
        np.ma.MaskedArray(presses, mask),
        is_optimal == 1,
        masked(cost) if puzzle._native.has_costs else None,
        moves and [with_nodes(own, puzzle._nodes) for own in moves],
    )


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(_Record):
    """What `check` makes of some presses, or of a level. It is true if they pass.

    Attributes:
        status: As `verdict`, but of the count alone: "best" and "not_smallest" are both "fewest".
        count: The number of presses that were given.
        best: The solver's own answer, if it looked for one.
        board: What the presses leave, if they do not reach the goal; laid out as `Puzzle.board`.
        verdict: Of presses: "best", "not_smallest" (the fewest, but not the first in reading order),
            "not_fewest", "not_solved" or, of moves, "not_allowed"; or, if the search ended too soon, "fewest"
            or "unproved". Of a level: one of those, or "solvable", "impossible" or "wrong_par".
        passed: Whether the presses reach the goal and are as required, or the level is as it states.
        message: The verdict in words.
        fewest: The fewest presses, if that is proved.
        lower_bound: No solution has fewer presses.
        wrong_cells: How many cells the presses leave wrong.
        name: The level's name.
        par: The par that it states.
        cost: What the presses cost, if the buttons have costs. `fewest` and the bound are then costs.
        refused_move: The number, from 1, of the first move that is not allowed.
    """

    status: str
    count: int | None
    best: Result | None
    board: Any
    verdict: str | None = None
    passed: bool | None = field(default=None, repr=False)
    message: str | None = field(default=None, repr=False)
    fewest: int | None = field(default=None, repr=False)
    lower_bound: int | None = field(default=None, repr=False)
    wrong_cells: int | None = field(default=None, repr=False)
    name: str | None = None
    par: int | None = None
    cost: int | None = None
    refused_move: int | None = None

    def __bool__(self) -> bool:
        # A stored verdict may have only its status.
        return self.status != "not_solved" if self.passed is None else self.passed


@dataclass(frozen=True, eq=False, repr=False)
class Pressed(_Record):
    """What `press` leaves.

    Attributes:
        board: The board after the presses, laid out as `Puzzle.board`.
        count: The number of presses.
        solved: Whether that board is at the goal.
        cost: What the presses cost, if the buttons have costs.
        only: Where lit and unlit cells take turns, the `only=` with which to go on from that board.
    """

    board: Any
    count: int
    solved: bool
    cost: int | None = None
    only: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(_Record):
    """A solution step by step, or why there is none. It is true if there is a solution.

    `lesson`, `steps` and `first_rows` are as in the JSON of ``fliptile explain``, so their buttons and lines
    count from 1.

    Attributes:
        status: As `Result.status`.
        count: The number of presses.
        lower_bound: No solution has fewer presses.
        proved: Whether the count is proved the fewest.
        summary: The same in words.
        presses: The whole solution, laid out as `Result.presses`.
        from_: The edge at which the chase starts, if the steps are a chase.
        method: The rule of that chase, in words.
        lesson: How its first line is found, if the board is small and that line is not empty.
        steps: A dict for each line of the chase, or else for each button or move: its "line", its "presses"
            as pairs of a button and a number, its "text", and if asked the "board" after it.
        obstruction: As `Result.obstruction`.
        reason: Why the board is impossible, in words.
        cost: As `Result.cost`.
        first_rows: If asked, the "rows" of the contest method: each "first" line, what it "leaves" in the
            last, its "count", and whether it "works" and "wins".
    """

    status: Status
    count: int | None
    lower_bound: int | None
    proved: bool | None
    summary: str | None = field(repr=False)
    presses: Any
    from_: str | None
    method: str | None = field(repr=False)
    lesson: dict[str, Any] | None = field(repr=False)
    steps: list[dict[str, Any]] | None = field(repr=False)
    obstruction: Any
    reason: str | None
    cost: int | None = None
    first_rows: dict[str, Any] | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.status != "impossible"


@dataclass(frozen=True, repr=False)
class Hint(_Record):
    """A button to press once.

    Attributes:
        index: The button, as an index into `Result.presses`: a row and a column from 0, one number from 0,
            or a networkx node.
        backward: Whether to press it backward, which only two-way buttons are.
        remaining: How many presses remain after this one.
        is_fewest: Whether it is proved that no solution is shorter than the one that this press lies on.
        status: As `Result.status`, of that solution.
        count: Its number of presses.
        lower_bound: No solution has fewer.
        cost: As `Result.cost`, of that solution.
    """

    index: Any
    backward: bool
    remaining: int
    is_fewest: bool
    status: Status | None = field(default=None, repr=False, compare=False)
    count: int | None = field(default=None, repr=False, compare=False)
    lower_bound: int | None = field(default=None, repr=False, compare=False)
    cost: int | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(_Record):
    """What is true of all the boards under some rules.

    Attributes:
        cells: How many cells there are.
        buttons: How many buttons can be pressed.
        nullity: The fewest quiet patterns that generate them all.
        solutions: How many solutions each solvable board has.
        solvable_one_in: One board in so many can be solved.
        histogram: If asked for: at each index, how many boards need just that many presses, or that cost.
        quiet_patterns: If asked for: presses that change nothing, and generate all such; each laid out as
            `Result.presses`.
        worst_case: The most presses that a solvable board needs, or the greatest cost, if that is proved.
        worst_case_bounds: If asked for: the least and the most that it can be. The most may be None where
            order matters.
        hardest: With those: a board that needs the least, as `Puzzle.board`.
        stopped: Why the search for it ended early, if it did.
        chase_table: If asked for: a dict whose "entries" each have the "top" row to press for a "bottom"
            row that a chase leaves. Unless it is "complete", they are a basis, to be added up.
        states: The most states that a cell has.
        modulus: The least common multiple of the cells' numbers of states, if those differ.
        name: The level's name.
        ordered: True where order matters. Only the histogram and the worst case follow it; the rest holds if
            every press is allowed.
    """

    cells: int
    buttons: int
    nullity: int
    solutions: int
    solvable_one_in: int
    histogram: list[int] | None
    quiet_patterns: list[Any] | None
    worst_case: int | None = None
    chase_table: dict[str, Any] | None = None
    states: int | None = field(default=None, repr=False)
    modulus: int | None = None
    name: str | None = None
    ordered: bool | None = None
    worst_case_bounds: list[int | None] | None = None
    hardest: Any = None
    stopped: Literal["time_limit", "memory"] | None = None
