"""Solves Lights Out and its family at any size, and proves the fewest presses.

>>> import fliptile
>>> fliptile.solve([[1, 0], [0, 0]]).presses.tolist()
[[1, 1], [1, 0]]

A puzzle is an array, nested lists, typed text, the bytes of a file, a path, a networkx graph or a `Puzzle`.
Other keywords are the settings, as the program and puzzle files name them: ``goal="on"``, ``states=3``,
``wrap="klein"``. Rows, columns, cells and buttons count from 1 in settings and in messages.
"""

from . import _native
from ._calls import analyze, check, explain, export, generate, hint, press, solutions, solve
from ._errors import SearchStopped
from ._puzzle import Puzzle, read
from ._results import Analysis, BatchResult, Explanation, Hint, Pressed, Result, Verdict
from ._solver import Solver

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "BatchResult",
    "Explanation",
    "Hint",
    "Pressed",
    "Puzzle",
    "Result",
    "SearchStopped",
    "Solver",
    "Verdict",
    "analyze",
    "check",
    "explain",
    "export",
    "generate",
    "hint",
    "press",
    "read",
    "solutions",
    "solve",
]

# Pickles name a class by its module, and only this one is promised.
for _name in __all__:
    globals()[_name].__module__ = __name__
