"""Labels match by label, and what could be read in two orders is refused."""

import io
import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import brute_force
import fliptile
from fliptile import Solver, check, solve

# No symmetry of this graph could hide a wrong order.
EDGES = [(0, 1), (1, 2), (2, 3), (3, 4), (1, 5), (2, 5)]
STEPS = brute_force.graph_steps(nx.Graph(EDGES))
LABELS = [list("fbdace"), [3, 0, 5, 1, 4, 2], list(range(6)), list(itertools.product((1, 0), range(3)))]
FORMS = [dict, pd.Series, lambda own: pd.Series(own).to_frame(), lambda own: pd.Series(own).to_frame().T]
LEVERS = pd.DataFrame(
    {"gate": [1, 0, 0], "lift": [1, 1, 0], "door": [0, 1, 1]}, index=["red", "green", "blue"]
)
PATH = nx.path_graph("abc")


def graph_of(labels):
    return nx.relabel_nodes(nx.Graph(EDGES), dict(enumerate(labels)))


def wirings(labels):
    """The same graph, with its cells in the same order, in each form that has labels."""
    graph, names = graph_of(labels), [str(label) for label in labels]
    frame = nx.to_pandas_adjacency(graph)
    yield {"graph": graph}
    yield {"graph": frame}
    yield {"graph": frame.iloc[:, [2, 0, 1, 5, 3, 4]]}
    yield {"steps": STEPS, "cell_names": names, "button_names": names}
    if not isinstance(labels[0], tuple):
        yield {"graph": pd.read_csv(io.StringIO(frame.to_csv()), index_col=0)}
    if isinstance(labels[0], str):
        yield {"steps": pd.DataFrame(STEPS, labels, labels)}
        yield {"steps": pd.DataFrame(STEPS, labels, labels).to_csv(index_label="button")}
        yield {"graph": "\n".join(f"{labels[one]} {labels[other]}" for one, other in EDGES)}


def listed(presses):
    return list(presses.values()) if isinstance(presses, dict) else presses.tolist()


@pytest.mark.parametrize("labels", LABELS, ids=str)
@pytest.mark.parametrize("form", FORMS, ids=["dict", "series", "column", "row"])
def test_values_in_any_order_reach_their_cells(labels, form):
    random = np.random.default_rng(1)

    def shuffled(values):
        return form({labels[at]: int(values[at]) for at in random.permutation(6)})

    for wiring in wirings(labels):
        goal = random.integers(3, size=6)
        board = (goal - random.integers(3, size=6) @ STEPS) % 3
        best = brute_force.best(STEPS, (board - goal) % 3, states=3)
        settings = {**wiring, "goal": shuffled(goal), "states": 3}
        assert listed(solve(board=shuffled(board), **settings).presses) == best
        assert check(shuffled(board), shuffled(best), **settings).status == "fewest"
        solver = Solver(**settings)
        assert listed(solver.solve(shuffled(board)).presses) == best
        assert solver.solve_many([shuffled(board)]).presses.tolist() == [best]

        states = np.array([2, 3, 2, 2, 5, 3])
        presses = solve(board=shuffled(-STEPS[1] % states), states=shuffled(states), **wiring).presses
        assert listed(presses) == [0, 1, 0, 0, 0, 0]


def test_the_axes_of_a_frame_become_names():
    [puzzle] = fliptile.read(pd.Series({"door": 1, "gate": 0, "lift": 0}), steps=LEVERS, broken="red")
    assert (puzzle.cell_names, puzzle.button_names) == (list(LEVERS.columns), list(LEVERS.index))
    assert check(puzzle, pd.Series({"blue": 1})).status == "fewest"
    unnamed = pd.DataFrame(np.eye(2, dtype=int))
    assert solve([0, 1], steps=unnamed, broken=1).presses.tolist() == [0, 1]


def test_a_board_names_the_cells_of_a_wiring_that_has_no_names():
    board = pd.Series({"c": 1, "alone": 0, "a": 0, "b": 1})
    for form in board, board.to_dict():
        assert solve(form, edges=[("a", "b"), ("b", "c")]).presses.tolist() == [1, 0, 0, 0]
    assert solve(board, goal=board.sort_index(), steps=np.eye(4)).count == 0
    goal = pd.Series({"c": "?", "b": 0, "a": 1})
    assert solve(edges=[("a", "b"), ("b", "c")], goal=goal).presses.tolist() == [0, 0, 1]


def test_a_frame_holds_many_boards():
    boards = pd.DataFrame({"c": [0, 1], "a": [1, 0], "b": [1, 1]}, index=[7, 3])
    assert Solver(PATH).solve_many(boards).presses.tolist() == [[1, 0, 0], [0, 0, 1]]


def test_a_frame_is_a_grid_whose_goal_and_presses_follow_its_labels():
    board = pd.DataFrame([[1, 1, 0], [1, 0, 0]], ["top", "low"], list("abc"))
    presses = pd.DataFrame([[1, 0, 0], [0, 0, 0]], board.index, board.columns)
    assert solve(board).presses.tolist() == presses.to_numpy().tolist()
    assert solve(board, goal=board.iloc[::-1, [1, 2, 0]]).count == 0
    assert check(board, presses.iloc[::-1, [1, 2, 0]]).status == "fewest"
    assert solve(pd.DataFrame([[1, 1, 0, 0]])).presses.tolist() == [[1, 0, 0, 0]]
    assert solve(board.iloc[:1], goal=board.iloc[0, ::-1]).count == 0
    assert solve(board, goal=board.stack().iloc[::-1]).count == 0
    grid = nx.grid_2d_graph(2, 3)
    assert solve(grid, board=pd.DataFrame(board.to_numpy()).iloc[::-1]).presses[0, 0] == 1


def test_a_list_is_taken_where_both_orders_agree():
    graph = nx.path_graph([1, 0, 2])
    assert solve(graph, board=[1, 1, 0]).presses == {1: 1, 0: 0, 2: 0}


def from_csv(text):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize(
    ("pattern", "call"),
    [
        ("^board.*no node 0", lambda: solve(PATH, board=pd.Series([1, 0, 1]))),
        ("^board.*no node 0", lambda: solve(nx.path_graph([1, 2, 3]), board=pd.Series([1, 0, 1]))),
        ("^board.*no cell 0", lambda: solve(pd.Series([1, 0, 1]), graph="1 2\n2 3")),
        ("^board.*node 'c'", lambda: solve(PATH, board=pd.Series({"a": 1, "b": 0}))),
        ("^board.*'a' is given twice", lambda: solve(PATH, board=pd.Series([1, 0, 1], list("aab")))),
        ("^goal.*no cell 'x'", lambda: solve(steps=LEVERS, goal=pd.Series({"x": 1}))),
        ("^presses.*no button 'gate'", lambda: check([1, 0, 0], pd.Series({"gate": 1}), steps=LEVERS)),
        ("^boards.*no cell 0", lambda: Solver(PATH).solve_many(pd.DataFrame([[1, 0, 1]]))),
        ("^goal.*no board label", lambda: solve(LEVERS, goal=LEVERS.T)),
        ("^board.*out of order", lambda: solve(pd.Series([1, 0], [1, 0]), steps=np.eye(2))),
        ("^graph.*both axes", lambda: solve(graph=pd.DataFrame({"source": [0, 1], "target": [1, 2]}))),
        ("^graph.*twice", lambda: solve(graph=pd.DataFrame(np.eye(2), list("aa"), list("aa")))),
        ("^cell_names", lambda: solve(steps=LEVERS, cell_names=["door", "gate", "lift"])),
        ("^board.*header=None", lambda: solve(from_csv("1,0,1\n0,1,0\n1,1,1"))),
        ("^steps.*header=None", lambda: solve(steps=from_csv("1,0,1\n0,1,0\n1,1,1"))),
        ("^board.*index_col=0", lambda: solve(from_csv(pd.DataFrame(np.eye(2)).to_csv()))),
        ("^board.*sorted order", lambda: solve(nx.path_graph([1, 0, 2]), board=[1, 0, 0])),
        ("^board.*sorted order", lambda: solve(nx.path_graph([1, 0, 2]), board="100")),
        ("^board.*sorted order", lambda: Solver(nx.path_graph([1, 0, 2])).solve([1, 0, 0])),
        ("^goal.*sorted order", lambda: solve(nx.path_graph([1, 0, 2]), goal=np.array([1, 0, 0]))),
        ("^presses.*sorted order", lambda: check(nx.path_graph([1, 0, 2]), [1, 0, 0])),
        ("^board.*nodes span", lambda: solve(nx.grid_2d_graph(2, 3), board=np.ones((3, 2)))),
        ("^board.*nodes span", lambda: solve(nx.grid_2d_graph(2, 3), board="10/00/00")),
        ("^board.*names its cells", lambda: Solver(PATH).solve(*fliptile.read(nx.path_graph("bca")))),
        ("^broken.*mask", lambda: solve(PATH, broken={"a": False, "b": True})),
        ("^broken.*mask", lambda: solve(nx.path_graph(3), broken=[0, 0, 1])),
        ("size", lambda: solve(np.zeros((3, 2), np.uint8), size=(2, 3))),
        ("size", lambda: solve(np.zeros((3, 2)).tolist(), size=(2, 3))),
        ("goal", lambda: solve(np.zeros((2, 3)), goal=np.zeros((3, 2)))),
        ("^lit", lambda: solve(lit=(2, 3), size=(3, 2))),
    ],
)
def test_what_does_not_match_is_refused(pattern, call):
    with pytest.raises((ValueError, TypeError), match=pattern):
        call()


@pytest.mark.parametrize("dtype", [float, object, "Int64"])
def test_a_missing_value_is_no_state(dtype):
    values = pd.Series([1, None, 0], list("abc"), dtype)
    frame = pd.DataFrame(dict.fromkeys("abc", values))
    for keyword in "board", "goal", "states":
        with pytest.raises(ValueError, match=f"^{keyword}: the value at 'b' is missing"):
            solve(PATH, **{keyword: values})
    with pytest.raises(ValueError, match=r"^presses.*missing"):
        check(PATH, values)
    for keyword in "board", "graph", "steps":
        with pytest.raises(ValueError, match=f"^{keyword}: the value at 'b', 'a' is missing"):
            solve(**{keyword: frame})
