"""Searches on a LocalCluster of two processes, bound to loopback."""

import logging
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import distributed
import numpy as np
import pytest

import fliptile

# A nullity of 56, without symmetries: a second or two of scans and of pairs.
BOARD = fliptile.generate((126, 126), seed=1)[0].board


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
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


def materials(client):
    return client.run(lambda dask_worker: [name for name in dask_worker.plugins if "fliptile" in name])


def wait_until(condition, search):
    while not condition():
        assert not search.done(), search.result()
        time.sleep(0.01)


def test_both_workers_help_to_the_very_same_grid_and_keep_nothing(client, alone):
    before = orders_done(client)
    assert_same(fliptile.solve(BOARD, time_limit=None, client=client), alone)
    assert all(count > before[worker] for worker, count in orders_done(client).items())
    assert list(materials(client).values()) == [[], []]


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
    assert list(materials(client).values()) == [[], []]
    assert any("a proof needs about" in message for message in caplog.messages)


def test_anything_but_a_client_is_refused(client):
    with pytest.raises(TypeError, match=r"^client: .* not LocalCluster"):
        fliptile.solve(lit=5, client=client.cluster)


def test_a_worker_is_killed_midway(client, alone):
    worker, process = next(iter(client.run(os.getpid).items()))
    before = orders_done(client)[worker]
    with ThreadPoolExecutor() as pool:
        search = pool.submit(fliptile.solve, BOARD, time_limit=None, client=client)
        wait_until(lambda: orders_done(client)[worker] > before + 1, search)
        os.kill(process, signal.SIGKILL)
        assert not search.done()
        assert_same(search.result(), alone)
    client.wait_for_workers(2)
    assert process not in client.run(os.getpid).values()
