"""Takes one broadcast, and the orders for it, to a Dask cluster whose workers may fail, freeze, come and go.

Each worker is served on its own, by tasks that are pinned to it, so none waits for another. The orders stand
in one queue. One that is lost or overdue goes back into it, since to do it twice is harmless.

The broadcast travels as the arguments of tasks, which Dask forgets with their client. A plugin would outlive
the client, and so would data that the scheduler is still scattering when the client dies.
"""

from __future__ import annotations

import asyncio
import collections
import contextlib
import logging
import queue
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from . import _dask_worker

# Below the 10 MB at which Dask warns of a large graph. The scheduler holds one piece for each worker.
_PIECE_BYTES = 8 << 20
# A thread has its next order at hand when it ends one.
_ORDERS_PER_THREAD = 2
# Seconds between two counts of the workers.
_CENSUS_INTERVAL = 0.5
# An order is overdue after so many seconds, or so many times as long as a recent one took, if that is more.
_OVERDUE_SECONDS = 10.0
_OVERDUE_FACTOR = 4
_RECENT_ORDERS = 16
# A worker whose tasks fail so often in a row is left out.
_MOST_ERRORS = 3
# If the cluster loses all its workers so many times over with no reply between, the work itself kills them.
_MOST_TURNOVERS = 10

_log = logging.getLogger("fliptile")


class Dispatcher:
    """The public methods are for the search's thread, and the others run on the client's event loop."""

    def __init__(self, client: Any, broadcast: bytes) -> None:
        self.replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._client, self._broadcast = client, broadcast
        self._unanswered: set[bytes] = set()
        self._waiting: asyncio.Queue[bytes] = asyncio.Queue()
        self._durations = collections.deque([0.0], _RECENT_ORDERS)
        self._threads: dict[str, int] = {}
        self._is_counted = threading.Event()
        self._errors: collections.Counter[str] = collections.Counter()
        self._last_error = ""
        self._losses = 0
        self._loop: asyncio.AbstractEventLoop = client.loop.asyncio_loop
        self._running = asyncio.run_coroutine_threadsafe(self._run(), self._loop)

    def threads(self, patience: float) -> int:
        """How many the workers have. It waits so many seconds at most for the first count."""
        self._is_counted.wait(patience)
        return sum(self._threads.values())

    def submit(self, order: bytes) -> None:
        self._unanswered.add(order)
        self._loop.call_soon_threadsafe(self._waiting.put_nowait, order)

    def cancel(self) -> None:
        self._unanswered.clear()

    def failure(self) -> str | None:
        """Why it has given up, if it has."""
        if not self._running.done():
            return None
        return "the client has stopped" if self._running.cancelled() else str(self._running.exception())

    def close(self) -> None:
        self._running.cancel()

    async def _run(self) -> None:
        """Keeps each worker served. It ends only by an exception."""
        served: dict[str, asyncio.Task[None]] = {}
        most_workers = 1
        try:
            while True:
                # The client itself tries to reach a lost scheduler again, and closes if it cannot.
                with contextlib.suppress(OSError):
                    self._threads = await self._client.nthreads()
                self._is_counted.set()
                for worker in served.keys() - self._threads.keys():
                    served.pop(worker).cancel()
                    self._losses += 1
                usable = [worker for worker in self._threads if self._errors[worker] < _MOST_ERRORS]
                if self._threads and not usable:
                    raise RuntimeError(f"every worker fails, with {self._last_error}")
                most_workers = max(most_workers, len(self._threads))
                if self._losses >= _MOST_TURNOVERS * most_workers:
                    raise RuntimeError(
                        f"{self._losses} workers in a row were lost, perhaps for lack of memory"
                    )
                for worker in usable:
                    if worker not in served or served[worker].done():
                        served[worker] = asyncio.create_task(self._serve(worker, self._threads[worker]))
                await asyncio.sleep(_CENSUS_INTERVAL)
        finally:
            for task in served.values():
                task.cancel()

    async def _serve(self, worker: str, threads: int) -> None:
        """Gives a worker the broadcast, and then orders, until one of its tasks fails."""
        lease, couriers = _key(), []
        try:
            with self._task(worker, _dask_worker.begin, lease, key=lease) as begun:
                await asyncio.shield(begun)
                await self._send_broadcast(worker, lease)
                for _ in range(_ORDERS_PER_THREAD * threads):
                    couriers.append(asyncio.create_task(self._send_orders(worker, lease)))
                await asyncio.gather(*couriers)
        except Exception as error:
            self._errors[worker] += 1
            self._last_error = f"{type(error).__name__}: {error}"
            if self._errors[worker] == _MOST_ERRORS:
                _log.warning("the worker %s is left out: %s", worker, self._last_error)
        finally:
            for courier in couriers:
                courier.cancel()

    async def _send_broadcast(self, worker: str, lease: str) -> None:
        for start in range(0, len(self._broadcast), _PIECE_BYTES):
            end = start + _PIECE_BYTES
            piece, is_last = self._broadcast[start:end], end >= len(self._broadcast)
            with self._task(worker, _dask_worker.store, lease, piece, is_last) as stored:
                await asyncio.shield(stored)

    async def _send_orders(self, worker: str, lease: str) -> None:
        """One at a time, so a frozen worker takes no more."""
        while True:
            order = await self._waiting.get()
            if order not in self._unanswered:
                continue
            sent = time.monotonic()
            patience = max(_OVERDUE_SECONDS, _OVERDUE_FACTOR * max(self._durations))
            overdue = self._loop.call_later(patience, self._waiting.put_nowait, order)
            try:
                with self._task(worker, _dask_worker.work, lease, order) as worked:
                    reply = await asyncio.shield(worked)
            except BaseException:
                self._waiting.put_nowait(order)
                raise
            finally:
                overdue.cancel()
            self._errors[worker] = self._losses = 0
            if order in self._unanswered:
                self._unanswered.discard(order)
                self._durations.append(time.monotonic() - sent)
                self.replies.put(reply)

    @contextlib.contextmanager
    def _task(
        self, worker: str, function: Callable[..., Any], *arguments: Any, key: str | None = None
    ) -> Iterator[asyncio.Future[Any]]:
        """The result of a task on this worker, which the cluster holds until the block ends.

        Shield it: Dask fetches results in batches, and to cancel the wait for one would cancel them all.
        """
        future = self._client.submit(function, *arguments, key=key or _key(), workers=[worker])
        result = asyncio.ensure_future(future)
        # To release an unfinished task fails its result, which by then nobody awaits.
        result.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        try:
            yield result
        finally:
            future.release()


def _key() -> str:
    return f"fliptile-{uuid.uuid4().hex}"
