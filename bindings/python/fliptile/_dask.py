"""Carries a search's messages to the workers of dask.distributed, which does all the scheduling.

The material, such as the lists of the quarters method, goes out as a worker plugin. Unlike scattered data, a
plugin is never dropped to save memory or lost with a worker, and it reaches the workers that join later.
"""

from __future__ import annotations

import contextlib
import queue
import time
import uuid
from typing import Any, cast

import distributed

from . import _native

# Seconds between two questions whether to stop, and between two counts of the workers' threads.
_PATIENCE = 0.1
_CENSUS_INTERVAL = 1.0
# A broadcast fails if a worker is lost during it.
_BROADCASTS = 3


class _Material(distributed.WorkerPlugin):
    def __init__(self, material: bytes) -> None:
        self.material = material

    def setup(self, worker: distributed.Worker) -> None:
        self.workshop = _native.Workshop(self.material)
        del self.material


def _work(plugin: str, order: bytes) -> bytes:
    return cast(_Material, distributed.get_worker().plugins[plugin]).workshop.work(order)


class Carrier:
    """The methods of the library's `Cluster`, for one search."""

    def __init__(self, client: object) -> None:
        if not isinstance(client, distributed.Client):
            raise TypeError(f"client: a dask.distributed Client is wanted, not {type(client).__name__}")
        if client.asynchronous:
            raise ValueError("client: an asynchronous Client cannot be waited for")
        self._client: Any = client
        self._plugin: str | None = None
        self._open: set[distributed.Future[bytes]] = set()
        self._ended: queue.SimpleQueue[distributed.Future[bytes]] = queue.SimpleQueue()
        self._slots, self._counted = 0, -_CENSUS_INTERVAL

    def slots(self) -> int:
        if time.monotonic() >= self._counted + _CENSUS_INTERVAL:
            self._slots, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return self._slots

    def share(self, material: bytes) -> None:
        self.close()
        self._plugin = f"fliptile-{uuid.uuid4().hex}"
        for _ in range(_BROADCASTS - 1):
            with contextlib.suppress(OSError):
                self._client.register_plugin(_Material(material), name=self._plugin)
                return
        self._client.register_plugin(_Material(material), name=self._plugin)

    def submit(self, order: bytes) -> None:
        future = self._client.submit(_work, self._plugin, order, key=f"fliptile-{uuid.uuid4().hex}")
        self._open.add(future)
        future.add_done_callback(self._ended.put)

    def receive(self) -> bytes | None:
        try:
            future = self._ended.get(timeout=_PATIENCE)
        except queue.Empty:
            return None
        if future not in self._open:
            return None
        self._open.remove(future)
        return future.result()

    def cancel(self) -> None:
        given_up, self._open = self._open, set()
        self._client.cancel(list(given_up))

    def close(self) -> None:
        """Frees the workers' memory. A worker that is lost, or has just joined, may have nothing to free."""
        plugin, self._plugin = self._plugin, None
        if plugin is not None and self._client.status == "running":
            with contextlib.suppress(OSError, KeyError, ValueError):
                self._client.unregister_worker_plugin(plugin)
