"""The keywords that limit a search."""

from __future__ import annotations

import numbers
import os
import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ._arrays import switch, whole

T = TypeVar("T")
Path: TypeAlias = str | os.PathLike[str]

TIME_LIMIT = 10.0
"""Seconds for each board, as in the program."""


class Options:
    """They are checked here, and `search.rs` makes the library's budget of them."""

    __slots__ = ("carrier", "checkpoint", "threads", "tie_break", "time_limit")

    def __init__(
        self, time_limit: Any, threads: int | None, tie_break: bool = True, checkpoint: Path | None = None
    ) -> None:
        self.time_limit = None if time_limit is None else _seconds(time_limit)
        self.threads = None if threads is None else whole("threads", threads, 1)
        self.tie_break = switch("tie_break", tie_break)
        if checkpoint is not None and not isinstance(checkpoint, str | os.PathLike):
            raise TypeError(f"checkpoint: a path is wanted, not {type(checkpoint).__name__}")
        self.checkpoint = checkpoint
        self.carrier: object = None

    def on_cluster(self, client: Any, search: Callable[[], T]) -> tuple[T, str | None]:
        """Calls `search`, whose jobs these options meanwhile send to the workers of a Dask client.

        With its result comes why the cluster failed, if that stopped it.
        """
        if "distributed" not in sys.modules:
            raise TypeError(f"client: a dask.distributed Client is wanted, not {type(client).__name__}")
        from ._dask import Carrier

        self.carrier = carrier = Carrier(client)
        try:
            return search(), carrier.failure
        finally:
            carrier.close()


def _seconds(limit: Any) -> float:
    # The abstract class is slow to ask, so it comes last.
    if not isinstance(limit, (float, int, numbers.Real)):
        raise TypeError(f"time_limit: seconds or None are wanted, not {type(limit).__name__}")
    seconds = float(min(limit, sys.maxsize) if isinstance(limit, int) else limit)
    if not seconds >= 0:
        raise ValueError(f"time_limit: {seconds} is not a number of seconds")
    return seconds
