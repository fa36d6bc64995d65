"""What the calls return pickles, shows itself and draws itself."""

import pickle
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import fliptile

PRESETS = ["classic", "mini", "2000", "cube", "merlin", "xl25-knight", "orbix", "arrow-hard", "arrow-expert"]
RULES = [
    *({"preset": name} for name in PRESETS),
    {"preset": "cube", "broken": (4, 7), "neighbours_only": True},
    {"preset": "arrow-expert", "broken": [(1, 1), (4, 7)], "two_way": True, "first_state": 1, "goal": 3},
    {"board": "1_0/011", "goal": "?_1/100", "wrap": "klein", "broken": (2, 2)},
    {"size": (3, 4), "stencil": "lines", "broken": "column 2", "states": 3, "goal": "uniform"},
    {"size": (3, 4), "stencil": "block:2x2", "goal": "on"},
    {"size": (3, 4), "stencil": "110/010/001", "neighbours_only": True, "first_state": 1},
    {"board": "1_/23", "states": [3, 4, 5]},
    {"steps": [[1, -2], [0, 1], [0, 0]], "states": [19, 23], "two_way": True, "broken": 2},
    {"edges": [("a", "b"), ("b", "c")], "button_names": ["3", "2", "1"], "broken": "1"},
    {"graph": nx.grid_2d_graph(2, 3), "broken": (0, 1)},
    {"graph": nx.DiGraph([(2, 1), (1, "x")])},
    {"board": "1_0/011", "costs": [[3, None, 0], [70, 1, 65535]], "broken": (2, 2)},
    {"preset": "arrow-hard", "costs": range(37)},
    {"size": (3, 3), "only": "alternate"},
    {"graph": nx.path_graph(3), "only": "lit"},
    {"steps": [[1, -1], [0, 1]], "states": 5, "two_way": True, "stops": True, "goal": 2},
    {"board": "N_/SW", "state_names": "N,E,S,W", "goal": "S"},
    {"steps": [[1, 1], [0, 1]], "state_names": ["1", "2", "3"]},
]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("settings", RULES, ids=str)
def test_a_pickled_puzzle_is_the_same_puzzle(settings):
    solver = fliptile.Solver(**settings)
    for puzzle in fliptile.generate(count=2, seed=1, solve=True, **settings):
        again, result = copied(puzzle), fliptile.solve(puzzle)
        assert (repr(again.board), again.cell_names) == (repr(puzzle.board), puzzle.cell_names)
        assert repr(again.solution) == repr(puzzle.solution)
        assert again._repr_svg_() == puzzle._repr_svg_()
        # A solver refuses a puzzle whose rules or goal differ from its own.
        for other in fliptile.solve(again), solver.solve(again), copied(solver).solve(puzzle), copied(result):
            assert (repr(other), other._repr_svg_()) == (repr(result), result._repr_svg_())


def test_a_puzzle_pickles_past_the_size_of_a_puzzle_file():
    board = np.random.default_rng(1).integers(0, 2, (4500, 4500), np.uint8)
    assert np.array_equal(copied(*fliptile.read(board)).board, board)


def test_sparse_steps_stay_sparse_in_a_pickle():
    [puzzle] = fliptile.read(np.ones(20000, int), steps=-scipy.sparse.eye(20000), states=3)
    assert len(pickle.dumps(puzzle)) < 10**6 and fliptile.solve(copied(puzzle)).count == 20000


def examples():
    """One of each class, by its repr."""
    hexagon = {"preset": "arrow-expert", "two_way": True, "broken": (1, 1)}
    return {
        "<Puzzle name='Level 1' par=3 shape=(37,)>": fliptile.generate(presses=3, seed=1, **hexagon)[0],
        "<Puzzle name='Hall' shape=(2,)>": fliptile.read('{"name": "Hall", "edges": [["a", "b"]]}')[0],
        "<Puzzle shape=(2, 2)>": fliptile.read("2_/31", states=3, first_state=1, goal="?_/12")[0],
        "<Solver shape=(2, 2)>": fliptile.Solver((2, 2), on="X", threads=1),
        "Result(status='impossible', solutions=0, obstruction=[[1, 1]])": fliptile.solve("10"),
        "Verdict(status='fewest', count=1, best=Result(status='optimal', count=1, lower_bound=1, "
        "solutions=1, presses={'a': 1}), verdict='best')": fliptile.check(nx.path_graph("a"), {"a": 1}),
        "BatchResult(count=[1, None], lower_bound=[1, None], presses=[[[0, 1]], [[None, None]]])": (
            fliptile.Solver((1, 2)).solve_many(["11", "10"])
        ),
        "Hint(index=(0, 2), backward=False, remaining=0, is_fewest=True)": fliptile.hint("011/001"),
        "Analysis(cells=2, buttons=2, nullity=1, solutions=2, solvable_one_in=2, histogram=[1, 1], "
        "worst_case=1)": (fliptile.analyze((1, 2), histogram=True)),
    }


def test_everything_shows_itself_and_pickles_under_public_names():
    for text, value in examples().items():
        assert repr(value) == repr(copied(value)) == text
        assert b"fliptile._" not in pickle.dumps(value)


def test_pickles_of_the_first_version_open():
    # The file is what `examples` gave then, and is never made again.
    stored = pickle.loads(Path(__file__).with_name("version-1.pickle").read_bytes())
    for (text, old), new in zip(stored.items(), examples().values(), strict=True):
        assert repr(old) == text
        if isinstance(old, fliptile.Puzzle):
            assert repr(fliptile.Solver(new).solve(old)) == repr(fliptile.solve(new))
        elif isinstance(old, fliptile.Solver):
            assert old.solve("XO/OO").count == 3
        elif isinstance(old, fliptile.Result):
            assert old._repr_svg_().startswith("<svg")
        elif isinstance(old, fliptile.BatchResult):
            assert old.status.tolist() == ["optimal", "impossible"]


def test_puzzles_and_solvers_that_the_first_release_pickled_keep_their_rules():
    # That release wrote the file: a level under each of many rules, its solver, its board and its presses.
    stored = pickle.loads(Path(__file__).with_name("version-1-rules.pickle").read_bytes())
    assert len(stored) > 30

    def plain(values):
        return values if isinstance(values, dict) else values.tolist()

    for puzzle, solver, board, presses in stored:
        assert plain(puzzle.board) == board
        assert plain(fliptile.solve(puzzle).presses) == plain(solver.solve(puzzle).presses) == presses


def test_a_pickle_of_a_later_version_is_refused():
    for value in examples().values():
        with pytest.raises(ValueError, match="newer fliptile"):
            value.__setstate__({**value.__getstate__(), "version": 2})


def test_drawings_are_svg_and_keep_labels_as_text():
    [puzzle] = fliptile.read(nx.path_graph(["<b>", "a&b"]))
    for drawn in puzzle, fliptile.solve(puzzle):
        assert "<b>" in "".join(ElementTree.fromstring(drawn._repr_svg_()).itertext())


def test_a_large_result_is_shown_in_short():
    result = fliptile.solve(lit=200)
    assert "presses=<array of shape (200, 200)>" in repr(result)
    assert result._repr_svg_() is copied(result)._repr_svg_() is None


def test_a_result_is_true_if_there_is_a_solution():
    assert fliptile.solve("00") and fliptile.solve("11") and not fliptile.solve("10")
