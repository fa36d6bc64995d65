"""Does one job of `run.py` through the Python package."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import fliptile

job = json.loads(sys.argv[1])
task, side, keywords = job["task"], job["side"], job["settings"] | job["request"]
grids = {name: np.fromfile(path, np.uint8).reshape(-1, side, side) for name, path in job["grids"].items()}


def call() -> Any:
    if len(grids.get("board", ())) > 1:
        return fliptile.Solver((side, side), **keywords).solve_many(grids["board"])
    given = {name: grid[0] for name, grid in grids.items()}
    arguments = [given.pop(name) for name in ("board", "presses") if name in given]
    return getattr(fliptile, task)(*arguments, **given, **keywords)


def reports(result: Any) -> list[Any]:
    """With the keys of the other faces."""
    if isinstance(result, fliptile.BatchResult):
        each = zip(result.status.tolist(), result.count.tolist(), result.presses.tolist(), strict=True)
        return [{"status": status, "count": count, "presses": presses} for status, count, presses in each]
    if isinstance(result, fliptile.Hint):
        return [{"hint": {"row": result.index[0] + 1, "column": result.index[1] + 1}, "count": result.count}]
    if isinstance(result, list):
        return [{"board": level.board, "par": level.par} for level in result]
    return [{key: value for key, value in vars(result).items() if key not in ("best", "_drawing")}]


start = time.perf_counter()
result = call()
times, status = [time.perf_counter() - start], Path("/proc/self/status").read_text()
while sum(times) < job["seconds"]:
    start = time.perf_counter()
    call()
    times.append(time.perf_counter() - start)
for line in {"times": times, "status": status}, *reports(result):
    print(json.dumps(line, default=np.ndarray.tolist))
