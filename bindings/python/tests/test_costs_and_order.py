"""Costs, rules under which order matters, and named states."""

import itertools
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import brute_force
import fliptile


def test_a_batch_has_the_cheapest_presses():
    random = np.random.default_rng(1)
    steps, costs = random.integers(0, 2, (8, 4)), random.integers(0, 400, 8)
    steps[:, 3] = steps[:, 0]
    boards = np.array(list(itertools.product((0, 1), repeat=4)))
    answers = fliptile.Solver(steps=steps, costs=costs).solve_many(boards)
    for at, board in enumerate(boards):
        best = min(brute_force.solutions(steps, board), key=lambda own: costs @ own, default=None)
        assert answers.cost.tolist()[at] == (None if best is None else costs @ best)
        assert answers.proved[at] == (best is not None)
        assert best is None or answers.presses[at].tolist() == best
    assert fliptile.Solver(steps=steps).solve_many(boards).cost is None


def test_costs_are_matched_by_label():
    levers = pd.DataFrame({"gate": [1, 1]}, index=["red", "green"])
    for costs in {"green": 7, "red": 2}, pd.Series({"green": 7, "red": 2}):
        result = fliptile.solve([1], steps=levers, costs=costs)
        assert (result.presses.tolist(), result.cost, result.proved) == ([1, 0], 2, True)
    assert fliptile.solve(nx.Graph([(1, 0)]), costs={0: 7, 1: 2}).presses == {1: 1, 0: 0}
    by_cell = fliptile.solve("11", cell_names=["a", "b"], costs=pd.Series({"b": 7, "a": 2}))
    assert by_cell.presses.tolist() == [[1, 0]]
    board = pd.DataFrame([[1, 1]], columns=["a", "b"])
    assert fliptile.solve(board, costs=pd.DataFrame([[7, 2]], columns=["b", "a"])).presses.tolist() == [
        [1, 0]
    ]


@pytest.mark.parametrize("costs", [{0: 1}, [1, 2], {0: 1, 1: -1}, {0: 1, 1: 0.5}, {0: 1, 1: 2**16}], ids=str)
def test_bad_costs_are_refused(costs):
    with pytest.raises(ValueError, match=r"^costs"):
        fliptile.solve(nx.Graph([(1, 0)]), costs=costs)


@pytest.mark.parametrize("rules", [{"costs": [[1, 2]]}, {"only": "lit"}, {"stops": True}], ids=str)
def test_a_solver_refuses_a_puzzle_with_other_rules(rules):
    with pytest.raises(ValueError, match="other rules"):
        fliptile.Solver((1, 2)).solve(*fliptile.read("11", **rules))


def test_moves_are_taken_back_in_every_form():
    [puzzle] = fliptile.read("11/11", only="lit")
    result = fliptile.solve(puzzle)
    numbers = list(np.array([move["button"] for move in result.moves]))
    for moves in result.moves, numbers, [(move["row"], move["column"]) for move in result.moves]:
        assert fliptile.check(puzzle, moves).verdict == "best"
        assert fliptile.press(puzzle, moves).solved
        assert len(fliptile.explain(puzzle, moves).steps) == result.count
    for wrong in result.presses, [9], [0.5], [{"row": 1}], [object()]:
        with pytest.raises((TypeError, ValueError), match=r"^presses: "):
            fliptile.check(puzzle, wrong)


def test_a_graphs_moves_are_its_nodes():
    graph = nx.path_graph(3)
    moves = fliptile.solve(graph, only="lit").moves
    assert [move["node"] for move in moves] == [1]
    assert fliptile.check(graph, moves, only="lit") and fliptile.check(graph, [1], only="lit")
    assert fliptile.Solver(graph, only="lit").solve_many([[1, 1, 1]]).moves == [moves]
    with pytest.raises(ValueError, match="no node"):
        fliptile.check(graph, [3], only="lit")


def test_a_batch_has_the_moves_of_each_board():
    solver = fliptile.Solver((2, 3), only="alternate")
    boards = np.reshape(list(itertools.product((0, 1), repeat=6)), (-1, 2, 3))
    moves = solver.solve_many(boards).moves
    assert moves == [solver.solve(board).moves for board in boards]
    assert None in moves and any(moves)


def test_a_toggle_game_goes_on_with_its_turn():
    board = [[0, 1, 1], [0, 1, 0], [1, 1, 0]]
    first, *rest = fliptile.solve(board, only="alternate").moves
    after = fliptile.press(board, [first], only="alternate")
    assert after.only == "alternate-unlit"
    assert fliptile.solve(after.board, only=after.only).moves == rest


def test_only_the_order_may_be_to_blame():
    result = fliptile.solve([1], steps=[[1]], states=3, stops=True)
    assert not result and result.obstruction is None and result.reason
    assert pickle.loads(pickle.dumps(result)).reason == result.reason


def test_a_search_that_is_stopped_with_no_list_gives_its_bound():
    solver, board = fliptile.Solver((20, 20), only="alternate"), np.ones((20, 20))
    with pytest.raises(fliptile.SearchStopped) as raised:
        solver.solve(board, time_limit=0)
    assert 0 < pickle.loads(pickle.dumps(raised.value)).lower_bound <= fliptile.solve(board).count
    many = solver.solve_many([board, 0 * board], time_limit=0)
    assert many.status.tolist() == ["unknown", "optimal"] and many.count.tolist() == [None, 0]
    assert many.lower_bound[0] == raised.value.lower_bound and many.moves == [None, []]


def test_states_are_read_by_name():
    names, rows = ["N", "E", "S", "W"], [["N", "E"], ["S", "W"]]
    solver, best = fliptile.Solver((2, 2), state_names=names), fliptile.solve("01/23", states=4).presses
    for board in "NE/SW", rows, np.array(rows), pd.DataFrame(rows), np.array([[0, 1], [2, 3]]):
        assert np.array_equal(fliptile.solve(board, state_names=names).presses, best)
        assert np.array_equal(solver.solve(board).presses, best)
        assert np.array_equal(solver.solve_many([board]).presses[0], best)
    for board in {"b": "W", "a": "W"}, ["W", "W"]:
        assert fliptile.solve(nx.path_graph("ab"), board=board, state_names=names).count == 1
    with pytest.raises(ValueError, match="no state 'X'"):
        solver.solve([["N", "X"], ["S", "W"]])
    with pytest.raises(ValueError, match="name or its number"):
        fliptile.Solver((1, 2), state_names=["1", "2", "3"]).solve([[1, 2]])
