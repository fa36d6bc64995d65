"""Searches on a LocalCluster of two processes, bound to loopback."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import dask
import distributed
import numpy as np
import pytest

import fliptile
from fliptile import _dask_dispatcher, _dask_worker

# A nullity of 56, without symmetries: a second or two of scans and of pairs.
BOARD = fliptile.generate((126, 126), seed=1)[0].board
# The tasks that a worker does before its first order: a lease, and a broadcast in one piece.
SETTING_UP = 2


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        # A LocalCluster gives up a worker that is down 15 s after it died, and some here die many times.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def alone():
    return fliptile.solve(BOARD, time_limit=None)


def assert_same(result, expected):
    assert result.status == expected.status == "optimal"
    assert result.count == expected.count and np.array_equal(result.presses, expected.presses)


def orders_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def holdings(client):
    return sum(client.run(lambda: len(_dask_worker.holdings)).values())


def assert_left_clean(client):
    deadline = time.monotonic() + 30
    while holdings(client) or client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def frozen(process):
    os.kill(process, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(process, signal.SIGCONT)


def wait_until(condition, search):
    while not condition():
        assert not search.done(), search.result()
        time.sleep(0.01)


def test_both_workers_help_to_the_very_same_grid_and_keep_nothing(client, alone):
    before = orders_done(client)
    assert_same(fliptile.solve(BOARD, time_limit=None, client=client), alone)
    assert all(count > before[worker] + SETTING_UP for worker, count in orders_done(client).items())
    assert_left_clean(client)


@pytest.mark.parametrize("settings", [{"size": (19, 19), "states": 4}, {"size": (30, 30), "wrap": True}])
def test_other_rules(client, settings):
    level = fliptile.generate(settings.pop("size"), seed=2, **settings)[0]
    assert_same(fliptile.Solver(level).solve(level, client=client), fliptile.solve(level))


def test_a_short_search_sends_nothing(client):
    before = orders_done(client)
    assert fliptile.solve(lit=39, client=client).count == 561
    assert orders_done(client) == before


def test_one_checkpoint_serves_a_cluster_and_a_single_machine(client, alone, tmp_path):
    checkpoint = tmp_path / "run"
    assert_same(fliptile.solve(BOARD, time_limit=None, client=client, checkpoint=checkpoint), alone)
    whole = checkpoint.read_bytes()
    assert_same(fliptile.solve(BOARD, time_limit=None, checkpoint=checkpoint), alone)
    assert checkpoint.read_bytes() == whole

    checkpoint.write_bytes(whole[: len(whole) // 2])
    assert_same(fliptile.solve(BOARD, time_limit=None, client=client, checkpoint=checkpoint), alone)
    assert checkpoint.stat().st_size == pytest.approx(len(whole), rel=0.01)


def test_a_time_limit_and_ctrl_c_end_the_search_and_leave_the_cluster_clean(client, caplog):
    assert fliptile.solve(lit=123, time_limit=1, client=client).stopped == "time_limit"
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt), caplog.at_level(logging.INFO, "fliptile"):
            timer.start()
            fliptile.solve(lit=123, time_limit=None, client=client)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert_left_clean(client)
    assert any("a proof needs about" in message for message in caplog.messages)


def test_anything_but_a_client_is_refused(client):
    with pytest.raises(TypeError, match=r"^client: .* not LocalCluster"):
        fliptile.solve(lit=5, client=client.cluster)


def test_a_worker_that_is_frozen_from_the_start_is_passed_over(client, alone, monkeypatch):
    # The other worker gets its broadcast in many pieces.
    monkeypatch.setattr(_dask_dispatcher, "_PIECE_BYTES", 1 << 18)
    with frozen(min(client.run(os.getpid).values())):
        assert_same(fliptile.solve(BOARD, time_limit=120, client=client), alone)
    assert_left_clean(client)


def test_the_orders_of_a_worker_that_freezes_go_to_another(client, alone, monkeypatch):
    monkeypatch.setattr(_dask_dispatcher, "_OVERDUE_SECONDS", 1)
    worker, process = next(iter(client.run(os.getpid).items()))
    with ThreadPoolExecutor() as pool:
        before = orders_done(client)[worker]
        search = pool.submit(fliptile.solve, BOARD, time_limit=120, client=client)
        wait_until(lambda: orders_done(client)[worker] > before + SETTING_UP, search)
        with frozen(process):
            assert not search.done()
            assert_same(search.result(), alone)
    assert_left_clean(client)


def test_the_time_limit_holds_though_every_worker_is_frozen(client):
    first, second = client.run(os.getpid).values()
    with frozen(first), frozen(second):
        start = time.monotonic()
        result = fliptile.solve(BOARD, time_limit=2, client=client)
        assert time.monotonic() - start < 10
    assert result.stopped == "time_limit" and fliptile.check(BOARD, result.presses, time_limit=0)
    assert_left_clean(client)


def test_a_caller_that_is_killed_leaves_nothing(client):
    script = "import distributed, fliptile, sys\n"
    script += "[level] = fliptile.generate((126, 126), seed=1)\n"
    script += "fliptile.solve(level, time_limit=None, client=distributed.Client(sys.argv[1]))"
    with subprocess.Popen([sys.executable, "-c", script, client.scheduler.address]) as caller:
        try:
            while holdings(client) < 2:
                assert caller.poll() is None
                time.sleep(0.05)
        finally:
            caller.kill()
    assert_left_clean(client)


def test_a_client_that_closes_leaves_the_best_so_far(client):
    with distributed.Client(client.scheduler.address, set_as_default=False) as own:

        def close_midway():
            while not holdings(client):
                time.sleep(0.05)
            own.close()

        threading.Thread(target=close_midway, daemon=True).start()
        with pytest.warns(UserWarning, match="^client: .* without a proof"):
            result = fliptile.solve(BOARD, time_limit=120, client=own)
    assert result.stopped == "cluster" and fliptile.check(BOARD, result.presses, time_limit=0)
    assert_left_clean(client)


def test_workers_that_all_fail_leave_the_best_so_far_and_the_cause(client, monkeypatch):
    def work(lease, order):
        raise MemoryError("no room")

    monkeypatch.setattr(_dask_worker, "work", work)
    with pytest.warns(UserWarning, match="every worker fails, with MemoryError: no room"):
        result = fliptile.solve(BOARD, time_limit=120, client=client)
    assert result.stopped == "cluster" and fliptile.check(BOARD, result.presses, time_limit=0)
    assert_left_clean(client)


def test_a_worker_is_killed_midway(client, alone):
    worker, process = next(iter(client.run(os.getpid).items()))
    before = orders_done(client)[worker]
    with ThreadPoolExecutor() as pool:
        search = pool.submit(fliptile.solve, BOARD, time_limit=None, client=client)
        wait_until(lambda: orders_done(client)[worker] > before + SETTING_UP, search)
        os.kill(process, signal.SIGKILL)
        assert not search.done()
        assert_same(search.result(), alone)
    client.wait_for_workers(2)
    assert process not in client.run(os.getpid).values()


def fatal_work(deaths, folder):
    """In place of `work`: the first order that is sent kills so many of the workers that take it."""

    def work(lease, order):
        from fliptile._dask_worker import work

        with contextlib.suppress(FileExistsError), open(folder / "order", "xb") as file:
            file.write(order)
        if (folder / "order").read_bytes() == order and len(list(folder.glob("death-*"))) < deaths:
            (folder / f"death-{os.getpid()}").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return work(lease, order)

    return work


def test_an_order_outlives_more_workers_than_dask_allows(client, alone, monkeypatch, tmp_path):
    monkeypatch.setattr(_dask_worker, "work", fatal_work(4, tmp_path))
    assert_same(fliptile.solve(BOARD, time_limit=None, client=client), alone)
    assert len(list(tmp_path.glob("death-*"))) == 4
    client.wait_for_workers(2)


def test_an_order_that_kills_every_worker_leaves_the_best_so_far(client, monkeypatch, tmp_path):
    monkeypatch.setattr(_dask_dispatcher, "_MOST_TURNOVERS", 1)
    monkeypatch.setattr(_dask_worker, "work", fatal_work(1000, tmp_path))
    with pytest.warns(UserWarning, match="workers in a row were lost"):
        result = fliptile.solve(BOARD, time_limit=120, client=client)
    assert result.stopped == "cluster" and fliptile.check(BOARD, result.presses, time_limit=0)
