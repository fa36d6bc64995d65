"""Proves one board on two threads, and then on two Dask workers of one thread each.

It needs a release build of the package with its extra: `pip install '.[dask]'`.
"""

import sys
import time

import distributed
import numpy as np

import fliptile

# The nullity is 75, and the search has both a scan and pairs, for which the lists are sent.
SIZE = (125, 259)


def timed(puzzle: fliptile.Puzzle, client: distributed.Client | None) -> tuple[float, fliptile.Result]:
    start = time.perf_counter()
    result = fliptile.solve(puzzle, time_limit=None, threads=2, client=client)
    return time.perf_counter() - start, result


if __name__ == "__main__":
    [level] = fliptile.generate(SIZE, seed=1)
    threads, expected = timed(level, None)
    with distributed.Client(n_workers=2, threads_per_worker=1, host="127.0.0.1") as client:
        workers, result = timed(level, client)
    if result.status != "optimal" or not np.array_equal(result.presses, expected.presses):
        sys.exit("the answers differ")
    print(f"{result.count} presses: two threads {threads:.1f} s, two workers {workers:.1f} s")
    print(f"the workers take {workers / threads:.2f} times as long")
