"""Bad input is a ValueError or a TypeError that names the keyword."""

from fractions import Fraction
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import fliptile
from fliptile import Solver, _native, analyze, check, generate, solutions, solve

REFUSALS = (ValueError, TypeError)
PATH = nx.path_graph("abc")
ENDLESS = []
ENDLESS.append(ENDLESS)

# Cut to 8, 16, 32 or 64 bits, or to a whole number, most would be a state.
MISFITS = [2, -1, 256, 257, -255, 2**16 + 1, 2**32 + 1, 2**63 + 1, 2**64 + 1, 10**5000]
MISFITS += [0.5, 1.000001, Fraction(3, 2), float("nan"), float("inf"), 1 + 1j]


@pytest.mark.parametrize("cell", MISFITS, ids=range(len(MISFITS)))
def test_a_cell_is_never_wrapped_or_truncated(cell):
    solver, rows = Solver((2, 2)), [[0, 0], [cell, 0]]
    for board in rows, np.array(rows), np.array(rows, object):
        for call in solve, solver.solve, lambda own: solver.solve_many([own]):
            with pytest.raises(REFUSALS, match=r"^(the )?board"):
                call(board)
        with pytest.raises(REFUSALS, match=r"^goal"):
            solve("00/00", goal=board)


@pytest.mark.parametrize("number", MISFITS[6:], ids=range(len(MISFITS[6:])))
def test_no_other_number_is_wrapped_or_truncated(number):
    for table in [[number]], np.array([[number]]):
        with pytest.raises(REFUSALS, match=r"^presses"):
            check("1", table)
        for keyword in "steps", "stencil", "states":
            with pytest.raises(REFUSALS, match=f"^{keyword}"):
                solve("1", **{keyword: table})


@pytest.mark.parametrize(
    "keyword", [*_native.setting_names(), "time_limit", "threads", "tie_break", "checkpoint"]
)
@pytest.mark.parametrize(
    "value", [object(), {"a": 1}, -1.5, ENDLESS], ids=["object", "dict", "float", "endless"]
)
def test_each_keyword_refuses_nonsense(keyword, value):
    with pytest.raises(REFUSALS, match=f"^{keyword}"):
        solve(**{"board": "11/11", keyword: value})


@pytest.mark.parametrize(
    ("pattern", "call"),
    [
        ("'stats'; did you mean 'states'", lambda: solve("1", stats=3)),
        ("'stats'", lambda: solve("1", stats=None)),
        ("states=3", lambda: solve(preset="classic", states=3)),
        ("^states", lambda: solve("1", states=258)),
        ("^states", lambda: solve("1", states="\ud800")),
        ("^first_state", lambda: solve("1", first_state=257)),
        ("^wrap", lambda: solve("1", wrap="sphere")),
        ("^two_way", lambda: solve("1", two_way=2)),
        ("^stencil", lambda: solve("111", stencil=[[101]])),
        ("^goal", lambda: solve("11", goal="111")),
        ("^broken.*count from 1", lambda: solve("11", broken=(0, 0))),
        ("^broken.*mask", lambda: solve("11/11", broken=np.ones((2, 2), bool))),
        ("^broken.*mask", lambda: solve(nx.path_graph(2), broken=[True, False])),
        ("^buttons.*mask", lambda: solve([1, 1], buttons=np.ones((2, 2), bool))),
        ("^board.*3 nodes", lambda: solve(PATH, board=[1, 1])),
        ("^size", lambda: Solver((0, 5))),
        ("^size", lambda: Solver((5, 5), size=5)),
        ("^lit", lambda: solve(lit=5, size=3)),
        ("lit=", lambda: solve()),
        ("^board.*row 2 has 1 cell", lambda: solve([[1, 0], [1]])),
        ("^board.*differ in length", lambda: Solver((2, 2)).solve([[1, 0], [1]])),
        ("^board", lambda: solve([])),
        ("^board", lambda: solve(np.zeros((0, 3)))),
        ("^board", lambda: solve("")),
        ("^board", lambda: solve("\ud800")),
        ("^board", lambda: analyze(5)),
        ("^board.*solve_many", lambda: solve(np.zeros((2, 2, 2)))),
        ("^board.*2 puzzles", lambda: solve("10\n01\n\n11\n11")),
        ("^board.*twice", lambda: solve("1", board="1")),
        ('^board.*on="X"', lambda: solve("XO/OX")),
        ("^board.*pathlib", lambda: solve(__file__)),
        ("^board.*steps=", lambda: solve(scipy.sparse.eye(2))),
        ("^board.*2 x 3", lambda: Solver((2, 3)).solve(np.zeros((3, 2), np.uint8))),
        ("^board.*hole", lambda: Solver((1, 2)).solve([[1, None]])),
        ("^board.*hole", lambda: Solver("1_").solve([[1, 1]])),
        ("^board.*1 to 2", lambda: Solver((1, 1), first_state=1).solve([[0]])),
        ("^board.*other rules", lambda: Solver((3, 3)).solve(*fliptile.read(lit=3, wrap=True))),
        ("^board.*another goal", lambda: Solver((3, 3)).solve(*fliptile.read(lit=3, goal="on"))),
        ("^boards.*n x 2 x 2", lambda: Solver((2, 2)).solve_many(np.zeros((2, 2)))),
        (r"^boards\[700\]", lambda: Solver((1, 1)).solve_many(np.arange(5000).reshape(-1, 1, 1) // 350)),
        ("^goal.*Puzzle", lambda: solve(*fliptile.read("1"), goal="on")),
        ("^graph.*no nodes", lambda: solve(nx.Graph())),
        ("^graph.*pathlib", lambda: solve(graph="edges.txt")),
        ("^graph.*edges=", lambda: solve(graph=[(1, 2), (2, 3)])),
        ("^graph.*square", lambda: solve(graph=np.ones((2, 3)))),
        ("^graph", lambda: solve(graph=np.roll(np.eye(3), 1, axis=0))),
        (r"^graph\[0, 1\]", lambda: solve(graph=np.array([[0, np.nan], [1, 0]]))),
        ("graph= or edges=", lambda: solve(PATH, edges=[(1, 2)])),
        ("^board.*node 'b'", lambda: solve(PATH, board={"a": 1})),
        ("^goal.*no node 'z'", lambda: solve(PATH, goal={"z": 1})),
        ("^broken.*no node 1", lambda: solve(PATH, broken=1)),
        ("^steps", lambda: solve([1], steps=scipy.sparse.coo_array([[2**32 + 1]]))),
        ("^steps.*limit", lambda: solve([1], steps=scipy.sparse.coo_array((2**40, 1)))),
        ("^steps", lambda: solve([1, 1], steps=np.eye(3))),
        ("^presses.*shape", lambda: check("11", [1, 0])),
        ("^presses", lambda: check("1_", [[0, 1]])),
        ("^presses", lambda: check("11", [[-1, 0]])),
        ("^presses.*no node", lambda: check(PATH, {"z": 1})),
        ("^time_limit", lambda: solve("1", time_limit=float("nan"))),
        ("^threads", lambda: Solver((2, 2), threads=0)),
        ("^best", lambda: solutions("1", best="no")),
        ("^histogram", lambda: analyze((9, 9), histogram=True)),
        ("^count", lambda: generate((2, 2), count=0)),
        ("^count=30, presses=1", lambda: generate((5, 5), presses=1, count=30)),
        ("^presses", lambda: generate((5, 5), presses=(5, 3))),
        ("^seed", lambda: generate((5, 5), seed=2**64)),
        ("presses=3, impossible=True", lambda: generate((5, 5), impossible=True, presses=3)),
        ("distinct=True", lambda: generate(PATH, distinct=True)),
    ],
)
def test_the_message_names_the_keyword(pattern, call):
    with pytest.raises(REFUSALS, match=pattern):
        call()


@pytest.mark.parametrize("keyword", ["board", "graph", "steps", "goal", "checkpoint"])
def test_a_missing_file_is_named(keyword, tmp_path):
    with pytest.raises(FileNotFoundError, match=f"^{keyword}.*absent"):
        solve(**{"board": "11", keyword: Path(tmp_path, "absent", "file")})
