"""Boards and wiring, in each form that users hold them."""

import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
import scipy.sparse

import brute_force
import fliptile

BOARD = np.array([[1, 0, 0, 1], [1, 1, 0, 0], [0, 0, 0, 1]])
BEST = np.reshape(brute_force.best(brute_force.grid_steps(3, 4), BOARD), (3, 4)).tolist()
TYPES = [*"?bBhHiIlLqQefdgO", ">i2", ">u2", ">i4", ">u4", ">i8", ">u8", ">f8"]
MATRICES = [np.array, scipy.sparse.csr_array, scipy.sparse.coo_matrix, scipy.sparse.dok_array]


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield np.repeat(array, 2, axis=-1)[..., ::2]
    yield np.flip(np.flip(array).copy())
    yield np.broadcast_to(array, array.shape)
    yield np.ma.MaskedArray(array)
    if array.dtype != object:
        yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", TYPES)
def test_arrays_of_any_type_and_order(dtype):
    solver, own = fliptile.Solver((3, 4)), BOARD.astype(dtype)
    for board, presses in zip(layouts(own), layouts(np.array(BEST).astype(dtype)), strict=True):
        assert fliptile.solve(board).presses.tolist() == solver.solve(board).presses.tolist() == BEST
        assert fliptile.solve(0 * BOARD, goal=board).presses.tolist() == BEST
        assert fliptile.check(board, presses).status == "fewest"
        assert np.array_equal(board, BOARD)
    for boards in layouts(np.array([own, own * 0], dtype)):
        assert solver.solve_many(boards).presses.tolist() == [BEST, (0 * BOARD).tolist()]
    for steps in layouts(brute_force.grid_steps(3, 4).astype(dtype)):
        assert fliptile.solve(BOARD, steps=steps).presses.tolist() == BEST


def test_lists_texts_bytes_and_paths(tmp_path):
    text, solver = "1001\n1100\n0001\n", fliptile.Solver((3, 4))
    (tmp_path / "board.txt").write_text(text)
    forms = [
        BOARD.tolist(),
        tuple(map(tuple, BOARD.astype(bool))),
        list(BOARD),
        text,
        "#..#/##../...#",
        text.encode("utf-16"),
        b"P1 4 3 " + text.encode(),
        tmp_path / "board.txt",
        *fliptile.read(text),
    ]
    for form in forms:
        assert fliptile.solve(form).presses.tolist() == solver.solve(form).presses.tolist() == BEST
    assert solver.solve_many(forms).presses.tolist() == [BEST] * len(forms)
    assert fliptile.solve(board=BOARD).presses.tolist() == BEST
    assert fliptile.solve("100111000001", size=(3, 4)).presses.tolist() == BEST
    assert fliptile.solve(0 * BOARD, goal=tmp_path / "board.txt").presses.tolist() == BEST


def test_a_solver_reads_each_text_as_it_was_told_to():
    assert fliptile.Solver((3, 4), on=".").solve(".##./..##/###.").presses.tolist() == BEST


def test_a_number_for_lit_is_a_size():
    assert [fliptile.solve(lit=side).count for side in np.arange(1, 6)] == [1, 4, 5, 4, 15]
    assert fliptile.solve(size=5, lit=True).count == fliptile.solve(preset="classic", lit=True).count == 15


def test_a_file_holds_many_puzzles_and_its_remarks_are_warnings():
    with pytest.warns(UserWarning, match="line 1: skipped as a title") as warned:
        puzzles = fliptile.read("Level 1\n10\n00\n\n11\n11\n")
    assert warned[0].filename == __file__
    assert [fliptile.solve(puzzle).count for puzzle in puzzles] == [3, 4]
    [level] = fliptile.read('{"name": "Hall", "par": 1, "edges": [["a", "b"]]}')
    assert (level.name, level.par, level.cell_names, level.button_names) == (
        "Hall",
        1,
        ["a", "b"],
        ["a", "b"],
    )


@pytest.mark.parametrize(
    "labels",
    [
        range(5),
        [3, 1, 4, 5, 2],
        "edcba",
        [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)],
        [1, "1", (1,), frozenset([1]), 1.5],
        ["", " a", "b\n", "impossible", "\ud800"],
        ["1,2", "a/b", "row 1", "<b>", "é"],
    ],
    ids=ascii,
)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_graphs_of_any_kind_with_any_labels(kind, labels):
    graph, nodes = kind(), list(labels)
    graph.add_nodes_from(nodes)
    edges = [(0, 1), (0, 1), (1, 2), (2, 2), (3, 2), (3, 1)]
    graph.add_edges_from((nodes[one], nodes[other], {"weight": 0.5}) for one, other in edges)
    steps = brute_force.graph_steps(graph)

    def keyed(values):
        return values and dict(zip(nodes, values, strict=True))

    best = keyed(brute_force.best(steps, [1] * 5))
    assert fliptile.solve(graph).presses == best
    assert best[fliptile.hint(graph).index] == 1
    assert fliptile.check(graph, {node: 1 for node in nodes if best[node]}).status == "fewest"
    for at, node in enumerate(nodes):
        board = steps[at].tolist()
        without = keyed(brute_force.best(steps, board, broken=[at]))
        for broken in node, [node]:
            assert fliptile.solve(graph, board=keyed(board), broken=broken).presses == without
        assert fliptile.Solver(graph).solve(keyed(board)).presses == keyed(brute_force.best(steps, board))
    board = [1, 2, 1, 0, 0]
    spared = brute_force.best(steps - np.eye(5, dtype=int), board, states=3)
    assert fliptile.solve(graph, board=keyed(board), states=3, neighbours_only=True).presses == keyed(spared)


def test_a_graph_takes_its_board_in_any_layout():
    graph = nx.grid_2d_graph(3, 4)
    best = {node: BEST[node[0]][node[1]] for node in graph}
    for board in BOARD, BOARD.ravel(), "100111000001":
        assert fliptile.solve(graph, board=board).presses == best
        assert fliptile.check(graph, best, board=board)
    assert fliptile.solve(graph, lit=False, goal={node: BOARD[node] for node in graph}).presses == best
    assert fliptile.solve(nx.path_graph("ab"), board=[1, 0]).obstruction == {"a": 1, "b": 1}
    assert fliptile.solve(nx.empty_graph(3)).count == 3


def test_graphs_in_files(tmp_path):
    graphs = nx.to_graph6_bytes(nx.petersen_graph()) + nx.to_graph6_bytes(nx.path_graph(3), header=False)
    (tmp_path / "graphs.g6").write_bytes(graphs)
    for source in graphs, graphs.decode(), tmp_path / "graphs.g6":
        assert [fliptile.solve(puzzle).count for puzzle in fliptile.read(graph=source)] == [3, 1]
    assert fliptile.solve(graph="a b\nb c", lit=False).count == 0
    assert fliptile.solve([1, 1, 0], graph=b"a b\nb c").presses.tolist() == [1, 0, 0]


@pytest.mark.parametrize("kind", MATRICES)
def test_dense_and_sparse_wiring(kind):
    steps = np.array([[1, -1, 0], [0, 2, 1], [0, 0, 0], [4, 0, 1]])
    best = brute_force.best(steps, [1, 2, 3], states=5)
    assert best and fliptile.solve([1, 2, 3], steps=kind(steps), states=5).presses.tolist() == best
    graph = nx.lollipop_graph(4, 3)
    weights = kind(nx.to_numpy_array(graph) * 0.25)
    assert fliptile.solve(graph=weights).presses.tolist() == brute_force.best(
        brute_force.graph_steps(graph), 1
    )


@pytest.mark.parametrize(("entries", "step"), [(np.uint8([200, 101]), 301), ([True, True], 1), ([3, -2], 1)])
def test_repeated_sparse_entries_add_up_without_wrapping(entries, step):
    steps = scipy.sparse.coo_array((entries, ([0, 0], [0, 0])))
    assert fliptile.solve([1], steps=steps, states=11).presses.tolist() == brute_force.best(
        [[step]], 1, states=11
    )
    assert steps.nnz == 2


def test_only_numpy_is_needed():
    script = """if True:
        import sys
        absent = ["networkx", "pandas", "scipy", "dask", "distributed", "typing_extensions"]
        sys.modules.update(dict.fromkeys(absent))
        import fliptile, numpy
        print(fliptile.solve(graph=numpy.ones((3, 3))).count, fliptile.solve([[1, 0], [0, 0]]).count)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1", "3"]


def test_the_settings_of_tables_are_keywords():
    sheet = "1,,1\n,1,\n1,,1\n"
    assert fliptile.read(sheet, blank="off")[0].board.tolist() == [[1, 0, 1], [0, 1, 0], [1, 0, 1]]
    assert fliptile.read(sheet, blank="hole")[0].board.count() == 5
    for edges in "a b\nc d\n", b"a b\nc d\n":
        names = [fliptile.read(graph=edges, header=header)[0].cell_names for header in (True, False)]
        assert names == [["c", "d"], ["a", "b", "c", "d"]]
    for turns in "red: 1 2\nblue: 2\n", b"red: 1 2\nblue: 2\n":
        [puzzle] = fliptile.read([1, 0], turns=turns)
        assert (puzzle.button_names, fliptile.solve(puzzle).presses.tolist()) == (["red", "blue"], [1, 1])


def test_states_have_the_shape_of_the_board():
    board, states = np.zeros((2, 3), int), np.arange(2, 8).reshape(2, 3)
    assert fliptile.analyze(board, states=states).modulus == 420
    for other in states.T, states.T.tolist(), states[:1], states.ravel()[:5]:
        with pytest.raises(ValueError, match=r"^states"):
            fliptile.solve(board, states=other)


@pytest.mark.parametrize("first", [0, 1, 250])
@pytest.mark.parametrize("has_hole", [False, True])
def test_an_array_is_the_same_board_or_goal_as_its_lists(first, has_hole):
    mask = [[False, has_hole, False], [False] * 3]
    board, goal = (
        np.ma.MaskedArray(np.array(own) + first, mask) for own in ([[2, 0, 1], [0, 1, 1]], np.eye(2, 3))
    )
    rules = {"states": 3, "first_state": first}
    [quick], [slow] = (
        fliptile.read(board, goal=goal, **rules),
        fliptile.read(board.tolist(), goal=goal.tolist(), **rules),
    )
    assert quick.board.tolist() == board.tolist()
    assert pickle.dumps(quick) == pickle.dumps(slow)
    with pytest.raises(ValueError, match=f"^goal.* {first + 3} at row 1, column 1"):
        fliptile.read(board, goal=goal + 2, **rules)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")
def test_a_large_goal_is_answered_or_refused_within_little_memory():
    script = """
import resource, numpy, fliptile
zeros = numpy.zeros((8000, 8000), numpy.uint8)
taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (taken + 2**29, -1))
assert fliptile.solve(zeros, goal=zeros, threads=1).count == 0
try:
    fliptile.solve(zeros, goal=[[0] * 8000] * 8000)
except MemoryError as error:
    print(error)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).startswith(b"goal: ")
