"""The package's own exception."""

from __future__ import annotations


class SearchStopped(RuntimeError):
    """Order matters, and the search ended with no list of moves. The board may or may not have a solution."""

    def __init__(self, message: str, lower_bound: int) -> None:
        super().__init__(message, lower_bound)

    @property
    def lower_bound(self) -> int:
        """No solution has fewer moves."""
        return int(self.args[1])

    def __str__(self) -> str:
        return str(self.args[0])
