"""Each call and each setting, against the brute force."""

import collections
import itertools

import numpy as np
import pytest

import brute_force
import fliptile
from brute_force import grid_steps

LOPSIDED = [[0, 1, 0], [0, 1, 1], [0, 0, 0]]
PATTERN = [[1, 0, 1], [0, 0, 1]]
DIALS = [[1, -1, 0], [0, 2, 1], [1, 0, -1]]
LINES = [*np.repeat(np.eye(2, dtype=int), 3, axis=1), *np.tile(np.eye(3, dtype=int), 2)]
BLOCKS = [[1, 1, 0, 1, 1, 0], [0, 1, 1, 0, 1, 1], *[[0] * 6] * 4]
PLAIN = grid_steps(2, 3)

# The board's shape, the keywords, and the same rules as the brute force takes them.
CASES = [
    ((1, 1), {}, grid_steps(1, 1), {}),
    ((2, 3), {}, PLAIN, {}),
    ((3, 4), {}, grid_steps(3, 4), {}),
    ((3, 3), {"wrap": True}, grid_steps(3, 3, wrap="torus"), {}),
    *(((3, 4), {"wrap": wrap}, grid_steps(3, 4, wrap=wrap), {}) for wrap in brute_force.SEAMS),
    ((3, 3), {"stencil": np.array(LOPSIDED, bool)}, grid_steps(3, 3, LOPSIDED), {}),
    ((3, 3), {"stencil": "010/011/000"}, grid_steps(3, 3, LOPSIDED), {}),
    ((2, 3), {"stencil": "lines"}, LINES, {}),
    ((2, 3), {"stencil": "block:2x2"}, BLOCKS, {"broken": [2, 3, 4, 5]}),
    ((3, 3), {"neighbours_only": True}, grid_steps(3, 3) - np.eye(9, dtype=int), {}),
    ((2, 3), {"broken": (1, 2)}, PLAIN, {"broken": [1]}),
    ((2, 3), {"broken": {(1, 2), (2, 3)}}, PLAIN, {"broken": [1, 5]}),
    ((2, 3), {"broken": np.array([[2, 1]])}, PLAIN, {"broken": [3]}),
    ((2, 3), {"goal": "on"}, PLAIN, {"goals": [1]}),
    ((2, 3), {"goal": np.array(PATTERN)}, PLAIN, {"goals": [PATTERN]}),
    ((2, 3), {"goal": "1?1/00?"}, PLAIN, {"goals": [PATTERN], "ignored": [1, 5]}),
    ((2, 3), {"goal": [[1, "?", 1], [0, 0, 1]]}, PLAIN, {"goals": [PATTERN], "ignored": [1]}),
    ((2, 3), {"states": 3, "goal": "uniform"}, PLAIN, {"states": 3, "goals": [0, 1, 2]}),
    ((2, 3), {"states": 4, "goal": 2}, PLAIN, {"states": 4, "goals": [2]}),
    ((2, 3), {"states": 4, "first_state": 1, "goal": 3}, PLAIN, {"states": 4, "goals": [2]}),
    ((2, 3), {"states": 4, "two_way": True}, PLAIN, {"states": 4, "two_way": True}),
    ((3,), {"steps": DIALS, "states": [3, 4, 5]}, DIALS, {"states": [3, 4, 5]}),
    ((3,), {"steps": DIALS, "states": 5, "two_way": True}, DIALS, {"states": 5, "two_way": True}),
    ((2,), {"steps": [[1, 1]], "states": [19, 23]}, [[1, 1]], {"states": [19, 23]}),
    ((3,), {"buttons": [[1, 2], [2, 3], [1, 3]]}, [[1, 1, 0], [0, 1, 1], [1, 0, 1]], {}),
    ((3,), {"edges": [(1, 2), (2, 3)]}, grid_steps(1, 3), {}),
]


def boards(shape, steps, rules):
    """Random boards, and as many that presses make of the goal."""
    random, steps = np.random.default_rng(1), np.asarray(steps)
    states = np.broadcast_to(rules.get("states", 2), steps.shape[1])
    for _ in range(4):
        presses = random.integers(0, 500, len(steps))
        presses[rules.get("broken", [])] = 0
        yield ((np.ravel(rules.get("goals", [0])[0]) - presses @ steps) % states).reshape(shape)
        yield random.integers(0, states).reshape(shape)


def flat(presses):
    return None if presses is None else presses.ravel().tolist()


@pytest.mark.parametrize(
    ("shape", "settings", "steps", "rules"), CASES, ids=[str(case[:2]) for case in CASES]
)
def test_every_call_agrees_with_the_brute_force(shape, settings, steps, rules):
    given = list(boards(shape, steps, rules))
    written = np.array(given) + settings.get("first_state", 0)
    solver = fliptile.Solver(written[0], **settings)
    many = solver.solve_many(written)
    for at, (board, own) in enumerate(zip(given, written, strict=True)):
        every = brute_force.solutions(steps, board, **rules)
        best = min(every, key=brute_force.count, default=None)
        fewest = None if best is None else brute_force.count(best)
        status = "impossible" if best is None else "optimal"
        for result in fliptile.solve(own, **settings), solver.solve(own.tolist()):
            assert (result.status, result.count, result.lower_bound) == (status, fewest, fewest)
            assert (flat(result.presses), result.solutions, result.stopped) == (best, len(every), None)
        assert (many.status[at], many.count.tolist()[at], many.lower_bound.tolist()[at]) == (
            status,
            fewest,
            fewest,
        )
        assert flat(many.presses[at]) == (best or [None] * len(steps))
        assert fliptile.solve(own, tie_break=False, **settings).count == fewest

        assert [flat(one.presses) for one in fliptile.solutions(own, **settings)] == every
        ties = [presses for presses in every if brute_force.count(presses) == fewest]
        assert [flat(one.presses) for one in fliptile.solutions(own, best=True, **settings)] == ties
        for presses in every:
            verdict = fliptile.check(own, np.reshape(presses, result.presses.shape), **settings)
            assert verdict and verdict.status == ("fewest" if presses in ties else "not_fewest")
            assert (verdict.count, verdict.best.count) == (brute_force.count(presses), fewest)
        if fewest:
            hint, first = fliptile.hint(own, **settings), np.flatnonzero(best)[0]
            assert np.arange(len(best)).reshape(result.presses.shape)[hint.index] == first
            assert (hint.backward, hint.remaining, hint.is_fewest) == (best[first] < 0, fewest - 1, True)


def test_a_hole_has_no_cell_and_no_button():
    kept = [0, 2, 3, 4, 5]
    best = brute_force.best(PLAIN[np.ix_(kept, kept)], [1, 1, 1, 0, 1])
    masked = np.ma.masked_equal([[1, 9, 1], [1, 0, 1]], 9)
    solver = fliptile.Solver("0_0/000")
    for board in "1_1/101", masked, masked.tolist(), list(masked):
        for result in fliptile.solve(board), solver.solve(board):
            assert flat(result.presses) == [best[0], 0, *best[1:]]
    assert solver.solve_many([masked, masked.filled(0)]).count.tolist() == [sum(best)] * 2
    assert fliptile.read("1_1/101")[0].board.tolist() == masked.tolist()


@pytest.mark.parametrize("states", [2, 3])
def test_an_obstruction_proves_a_board_impossible(states):
    board = np.zeros((5, 5), int)
    board[0, 1] = 1
    result = fliptile.solve(board, states=states)
    weights = result.obstruction.ravel()
    assert not np.any(grid_steps(5, 5) @ weights % states) and board.ravel() @ weights % states
    with pytest.raises(ValueError, match="board: no presses"):
        fliptile.hint(board, states=states)


def test_the_counts_of_impossible_boards_stay_out_of_statistics():
    many = fliptile.Solver((1, 2)).solve_many([[[1, 1]], [[1, 0]], [[0, 0]]])
    assert (many.count.mean(), many.count.min(), many.count.filled().tolist()) == (0.5, 0, [1, -1, 0])


def test_many_boards_come_back_in_order_with_any_threads():
    presses = np.random.default_rng(1).integers(0, 2, (5001, 36))
    many = (presses @ grid_steps(6, 6) % 2).reshape(-1, 6, 6)
    for threads in None, 1, 3:
        solver = fliptile.Solver((6, 6), threads=threads)
        assert np.array_equal(solver.solve_many(many).presses.reshape(-1, 36), presses)
    assert solver.solve_many([]).presses.shape == solver.solve_many(many[:0]).presses.shape == (0, 6, 6)


def test_wrong_presses_leave_a_board():
    verdict = fliptile.check("221/211", [[0, 0, 1], [0, 0, 0]], first_state=1)
    assert not verdict
    assert (verdict.status, verdict.best, verdict.board.tolist()) == (
        "not_solved",
        None,
        [[2, 1, 2], [2, 1, 2]],
    )


def test_a_solved_board_has_no_hint():
    assert fliptile.hint("00/00") is None


@pytest.mark.parametrize("states", [2, 3])
def test_an_analysis_counts_what_the_brute_force_does(states):
    fewest = {}
    for presses in sorted(itertools.product(range(states), repeat=6), key=sum):
        fewest.setdefault(tuple(-np.array(presses) @ PLAIN % states), sum(presses))
    counts = collections.Counter(fewest.values())
    own = fliptile.analyze((2, 3), states=states, histogram=True, quiet_patterns=True)
    assert own.histogram == [counts[presses] for presses in range(len(counts))]
    assert own.solutions == own.solvable_one_in == states**own.nullity == states**6 // len(fewest)
    assert (own.cells, own.buttons, len(own.quiet_patterns)) == (6, 6, own.nullity)
    assert all(quiet.any() and not np.any(quiet.ravel() @ PLAIN % states) for quiet in own.quiet_patterns)


def test_numbers_of_solutions_are_exact_at_any_size():
    own = fliptile.analyze(steps=np.ones((20001, 1), int))
    assert own.solutions == 2**20000 and "solutions=<2**20000>" in repr(own)


def test_levels_have_their_pars_and_follow_the_seed():
    def levels(seed):
        return fliptile.generate((3, 4), presses=(2, 5), count=4, seed=seed)

    pars = [sum(brute_force.best(grid_steps(3, 4), level.board)) for level in levels(1)]
    assert pars == [level.par for level in levels(1)] == [2, 3, 4, 5]
    assert np.array_equal(levels(1), levels(1)) and not np.array_equal(levels(1), levels(2))


def test_levels_are_of_the_kind_that_is_asked_for():
    def images(board):
        return [np.rot90(own, turns).tobytes() for own in (board, board.T) for turns in range(4)]

    def levels(side, **kind):
        return [level.board for level in fliptile.generate((side, side), seed=1, **kind)]

    assert len({min(images(board)) for board in levels(3, count=8, presses=2, distinct=True)}) == 8
    assert all(len(set(images(board))) < 8 for board in levels(5, count=20, symmetric=True))
    assert all(fliptile.solve(board).count is None for board in levels(5, count=20, impossible=True))
    for board in levels(4, count=20, presses=4, unique=True):
        assert len(list(fliptile.solutions(board, best=True))) == 1


def test_a_count_is_proved_without_the_tie_break():
    counted, stopped = fliptile.solve(lit=39, tie_break=False), fliptile.solve(lit=79, time_limit=0)
    assert (counted.count, counted.proved, stopped.proved) == (561, True, False)
    assert "status='feasible', proved=False" in repr(stopped)
    assert fliptile.Solver((1, 2)).solve_many(["11", "10"], tie_break=False).proved.tolist() == [True, False]


def test_given_presses_are_explained_with_their_boards():
    explained = fliptile.explain("11", [[1, 0]], boards=True)
    assert (explained.proved, explained.steps[0]["board"]) == (False, [[0, 0]])
    with pytest.raises(ValueError, match=r"^presses: they do not reach"):
        fliptile.explain("11", [[1, 1]])
