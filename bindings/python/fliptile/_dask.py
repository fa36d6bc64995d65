"""The library's `Cluster`, on dask.distributed.

A search asks whether to stop only between these calls, so none of them waits for the cluster. All that
might is done by a `Dispatcher`, on the client's event loop.
"""

from __future__ import annotations

import queue

import distributed

from ._dask_dispatcher import Dispatcher

# Seconds between two questions whether to stop.
_PATIENCE = 0.1


class Carrier:
    """Serves one search.

    Attributes:
        failure: Why the cluster is of no more use, if so. The search then stops with the best that it has.
    """

    def __init__(self, client: object) -> None:
        if not isinstance(client, distributed.Client):
            raise TypeError(f"client: a dask.distributed Client is wanted, not {type(client).__name__}")
        if client.asynchronous:
            raise ValueError("client: an asynchronous Client cannot be waited for")
        self._client = client
        self._dispatcher: Dispatcher | None = None
        self.failure: str | None = None

    def slots(self) -> int:
        return self._dispatcher.threads(_PATIENCE) if self._dispatcher else 0

    def share(self, broadcast: bytes) -> None:
        self.close()
        if self._is_open():
            self._dispatcher = Dispatcher(self._client, broadcast)

    def submit(self, order: bytes) -> None:
        if self._dispatcher and self._is_open():
            self._dispatcher.submit(order)

    def receive(self) -> bytes | None:
        if not self._is_open() or not self._dispatcher:
            return None
        try:
            return self._dispatcher.replies.get(timeout=_PATIENCE)
        except queue.Empty:
            self.failure = self._dispatcher.failure()
            return None

    def cancel(self) -> None:
        if self._dispatcher:
            self._dispatcher.cancel()

    def close(self) -> None:
        """Gives up all that the search has on the cluster."""
        dispatcher, self._dispatcher = self._dispatcher, None
        if dispatcher:
            dispatcher.close()

    def _is_open(self) -> bool:
        if self._client.status in ("closing", "closed"):
            self.failure = "the client is closed"
        return self.failure is None
