"""What pandas, networkx, NumPy and SciPy write is read back as itself, or refused."""

import io
import warnings

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

import fliptile

ROUNDS = 60


def saved(write):
    def to_bytes(thing):
        file = io.BytesIO()
        write(thing, file)
        return file.getvalue()

    return to_bytes


FRAME_WRITERS = {
    "to_csv": lambda frame: frame.to_csv(),
    "no index": lambda frame: frame.to_csv(index=False),
    "named index": lambda frame: frame.to_csv(index_label="row"),
    "no corner": lambda frame: frame.to_csv(index_label=False),
    "tabs": lambda frame: frame.to_csv(sep="\t"),
    "decimal commas": lambda frame: frame.to_csv(sep=";", decimal=","),
    "quoted": lambda frame: frame.to_csv(quoting=1),
    "printed": lambda frame: frame.to_string(),
}
ARRAY_WRITERS = {
    "savetxt": saved(lambda array, file: np.savetxt(file, array)),
    "savetxt with commas": saved(lambda array, file: np.savetxt(file, array, fmt="%d", delimiter=",")),
    "printed array": str,
    "repr": repr,
    "tolist": lambda array: str(array.tolist()),
}
MATRIX_MARKET = {
    "dense": saved(lambda array, file: scipy.io.mmwrite(file, array)),
    "sparse": saved(lambda array, file: scipy.io.mmwrite(file, scipy.sparse.coo_array(array))),
}


def of_frames(make):
    return {name: lambda thing, write=write: write(make(thing)) for name, write in FRAME_WRITERS.items()}


def holds(case, least_read):
    """`case` gives a text, what was written, and a function that reads it."""
    rng, read = np.random.default_rng(1), 0
    for _ in range(ROUNDS):
        text, written, reading = case(rng)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                found = reading(text.encode() if isinstance(text, str) else text)
        except ValueError:
            continue
        assert found == written, text
        read += 1
    assert read >= least_read


BOARD_WRITERS = ARRAY_WRITERS | of_frames(pd.DataFrame)


@pytest.mark.parametrize("writer", BOARD_WRITERS)
def test_boards(writer):
    def case(rng):
        board = rng.integers(2, size=rng.integers(3, 8, size=2)).astype(rng.choice([int, float]))
        return (
            BOARD_WRITERS[writer](board),
            [board.tolist()],
            lambda text: [p.board.tolist() for p in fliptile.read(text)],
        )

    # Under a heading of numbers, a named first column may be cells.
    holds(case, 0 if writer == "named index" else ROUNDS // 2)


STEP_WRITERS = (
    ARRAY_WRITERS
    | MATRIX_MARKET
    | of_frames(lambda steps: pd.DataFrame(steps).add_prefix("dial").add_prefix("lever", axis=0))
)


@pytest.mark.parametrize("writer", STEP_WRITERS)
def test_steps(writer):
    def case(rng):
        steps = rng.integers(-1, 3, size=rng.integers(2, 7, size=2))
        board = -rng.integers(3, size=len(steps)) @ steps % 3

        def presses(table):
            return np.asarray(fliptile.solve(board, steps=table, states=3).presses).tolist()

        return STEP_WRITERS[writer](steps), presses(steps), presses

    holds(case, ROUNDS // 2)


GRAPH_WRITERS = {
    "edgelist": saved(nx.write_edgelist),
    "no data": saved(lambda graph, file: nx.write_edgelist(graph, file, data=False)),
    "commas": saved(lambda graph, file: nx.write_edgelist(graph, file, delimiter=",", data=False)),
    "weighted": saved(nx.write_weighted_edgelist),
    "edges": lambda graph: str(graph.edges),
    "dict of lists": lambda graph: "".join(f"{node}: {list(graph[node])}\n" for node in graph),
}
for kind, make in {
    "edges": lambda graph: pd.DataFrame(graph.edges),
    "edge list": nx.to_pandas_edgelist,
    "adjacency": nx.to_pandas_adjacency,
}.items():
    GRAPH_WRITERS |= {f"{kind}, {name}": write for name, write in of_frames(make).items()}
REFUSED_WRITERS = {
    write.__name__: saved(write)
    for write in [
        nx.write_adjlist,
        nx.write_multiline_adjlist,
        nx.write_gml,
        nx.write_graphml,
        nx.write_pajek,
    ]
}


def random_graph(rng):
    graph = nx.random_labeled_tree(rng.integers(3, 9), seed=rng)
    graph.add_edges_from(pair for pair in list(nx.non_edges(graph)) if rng.random() < 0.2)
    if rng.random() < 0.5:
        nx.set_edge_attributes(graph, {edge: int(rng.integers(1, 9)) for edge in graph.edges}, "weight")
    order = rng.permutation(len(graph))
    label = [int, lambda at: int(at) + 1, lambda at: 10 * int(at), "node{}".format][rng.integers(4)]
    return nx.relabel_nodes(graph, {node: label(order[node]) for node in graph})


def reach(text):
    """The vertices that each press flips, by their labels."""
    (level,) = fliptile.generate(graph=text, presses=1, seed=1)
    names = level.cell_names
    flips = [
        fliptile.check([0] * len(names), np.eye(len(names), dtype=int)[at], graph=text)
        for at in range(len(names))
    ]
    return {
        name: {names[cell] for cell in np.flatnonzero(flip.board)}
        for name, flip in zip(names, flips, strict=True)
    }


@pytest.mark.parametrize("writer", GRAPH_WRITERS | REFUSED_WRITERS)
def test_graphs(writer):
    def case(rng):
        graph = random_graph(rng)
        written = {str(node): {str(other) for other in [node, *graph[node]]} for node in graph}
        return (GRAPH_WRITERS | REFUSED_WRITERS)[writer](graph), written, reach

    # Without its index, a frame's heading 0,1 is an edge like any other. With a named one, so is row,0.
    headless = ["edges, no index", "edges, no corner", "edges, named index"]
    is_unclear = writer in REFUSED_WRITERS or writer in headless
    holds(case, 0 if is_unclear else ROUNDS // 3)
