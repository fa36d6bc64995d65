"""The tasks that run on a Dask worker.

A workshop cannot be pickled, so it is no task's result, which Dask might spill or move. It is kept here under
a *lease*: the key of a task that the client holds. Dask forgets that key when the client releases it or dies,
and the workshop goes with it.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import distributed

from . import _native

# Seconds between two looks at whether a lease has ended.
_LEASE_INTERVAL = 0.5


@dataclass
class _Holding:
    pieces: list[bytes] = field(default_factory=list)
    workshop: _native.Workshop | None = None


holdings: dict[str, _Holding] = {}


def begin(lease: str) -> None:
    """The task whose key is the lease."""
    worker = distributed.get_worker()

    def expire() -> None:
        if lease in worker.state.tasks and worker.status != distributed.Status.closed:
            worker.loop.call_later(_LEASE_INTERVAL, expire)
        else:
            holdings.pop(lease, None)

    holdings[lease] = _Holding()
    worker.loop.add_callback(expire)


def store(lease: str, piece: bytes, is_last: bool) -> None:
    """Takes the next piece of the broadcast."""
    holding = holdings[lease]
    holding.pieces.append(piece)
    if is_last:
        broadcast = b"".join(holding.pieces)
        holding.pieces.clear()
        holding.workshop = _native.Workshop(broadcast)


def work(lease: str, order: bytes) -> bytes:
    workshop = holdings[lease].workshop
    if workshop is None:
        raise LookupError("the worker has restarted, and lost its broadcast")
    return workshop.work(order)
