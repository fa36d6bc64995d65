"""Long searches: their limits, Ctrl-C, threads, forks and checkpoints."""

import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fliptile

# Its proof takes half an hour.
HARD = np.ones((131, 131), np.uint8)


def test_a_search_that_is_cut_short_says_so():
    result = fliptile.solve(HARD, time_limit=0.05)
    assert (result.status, result.stopped, result.solutions) == ("feasible", "time_limit", 2**86)
    assert result.lower_bound <= 7873 <= result.count
    assert fliptile.check(HARD, result.presses, time_limit=0).status == "unproved"
    assert not fliptile.hint(HARD, time_limit=0).is_fewest
    assert fliptile.Solver(HARD).solve_many([HARD] * 2, time_limit=0).status.tolist() == ["feasible"] * 2
    with pytest.warns(UserWarning, match="without a proof"):
        assert next(fliptile.solutions(HARD, best=True, time_limit=0)).status == "feasible"


def test_solutions_are_made_one_at_a_time():
    assert fliptile.check(HARD, next(fliptile.solutions(HARD)).presses, time_limit=0)


@pytest.mark.parametrize("limit", [None, float("inf"), 10**400, np.float32(100)], ids=type)
def test_a_time_limit_may_be_of_any_length(limit):
    assert fliptile.solve(lit=39, time_limit=limit).status == "optimal"


@pytest.mark.parametrize(
    "call",
    [
        lambda: fliptile.solve(HARD, time_limit=None),
        lambda: fliptile.solve(HARD, time_limit=None, threads=1),
        lambda: fliptile.Solver(HARD).solve_many([HARD] * 4, time_limit=None),
        lambda: fliptile.Solver(HARD).solve_many([0 * HARD, HARD], time_limit=None),
        lambda: fliptile.solutions(HARD, best=True, time_limit=None),
        lambda: sum(1 for _ in fliptile.solutions(HARD)),
        lambda: fliptile.hint(HARD, time_limit=None),
        lambda: fliptile.check(HARD, fliptile.solve(HARD, time_limit=0).presses, time_limit=None),
        lambda: fliptile.generate(HARD, presses=7000, time_limit=None),
    ],
)
def test_ctrl_c_ends_a_call(call):
    # A job in the background starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert fliptile.solve(lit=5).count == 15


def test_other_threads_run_during_a_search(tmp_path):
    checkpoint = tmp_path / "run"
    with ThreadPoolExecutor() as pool:
        search = pool.submit(fliptile.solve, HARD, time_limit=2, checkpoint=checkpoint)
        while not (search.done() or (checkpoint.exists() and checkpoint.stat().st_size)):
            time.sleep(0.01)
        # The file is locked only while the search is inside the library.
        with pytest.raises(ValueError, match=r"^checkpoint.*another search"):
            fliptile.solve(HARD, time_limit=0, checkpoint=checkpoint)
        assert search.result().stopped == "time_limit"


def test_threads_share_a_solver():
    solver, levels = fliptile.Solver((9, 9)), fliptile.generate((9, 9), presses=(1, 16), count=16, seed=1)
    with ThreadPoolExecutor(4) as pool:
        assert [result.count for result in pool.map(solver.solve, levels * 20)] == [*range(1, 17)] * 20


def test_a_checkpoint_is_taken_up_again_and_serves_one_puzzle(tmp_path):
    checkpoint, whole = tmp_path / "run", fliptile.solve(lit=65, time_limit=None)
    assert fliptile.solve(lit=65, time_limit=0, checkpoint=checkpoint).status == "feasible"
    begun, sizes = checkpoint.stat().st_size, []
    for threads in 1, 2:
        result = fliptile.solve(lit=65, time_limit=None, threads=threads, checkpoint=str(checkpoint))
        assert result.status == "optimal" and np.array_equal(result.presses, whole.presses)
        sizes.append(checkpoint.stat().st_size)
    assert begun < sizes[0] == sizes[1]
    with pytest.raises(ValueError, match=r"^checkpoint"):
        fliptile.Solver((5, 5)).solve(np.ones((5, 5)), checkpoint=checkpoint)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_solves_without_its_parents_threads():
    solver, board = fliptile.Solver((65, 65)), np.ones((65, 65), bool)
    assert solver.solve(board).count == 1867
    begun = fliptile.solutions(board)

    def in_the_child():
        assert solver.solve(board).count == fliptile.solve(board).count == 1867
        assert solver.solve_many([board] * 2).count.tolist() == [1867] * 2
        assert len(list(fliptile.solutions(lit=5))) == 4
        with pytest.raises(RuntimeError, match="fork"):
            next(begun)

    child = multiprocessing.get_context("fork").Process(target=in_the_child, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
