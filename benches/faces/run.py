"""Runs every task through the program, the crate, Python and JavaScript, and prints a Markdown table.

It needs Linux, GNU time, and the four faces built; `docs/figures.md` has the commands. Arguments are words:
only the jobs with one of them in their name are run.

Each cell is a process of its own, whose answers are checked. The program is timed from its start to its end,
with reading and writing. The others are timed from the call, with the board in their own arrays, to its
result. A time is the median of as many runs as fit `SECONDS`. Memory is the process's peak after the first.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from jobs import JOBS, Grids, Job

HERE = Path(__file__).resolve().parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parents[1] / "target")).resolve() / "release"
LIBRARIES = {
    "crate": [str(RELEASE / "examples/crate-face")],
    "Python": [sys.executable, str(HERE / "python_face.py")],
    "JavaScript": ["node", str(HERE / "js_face.mjs")],
}
SECONDS = 0.3

# The times, the peak in KiB, and the reports or the drawing.
Measured = tuple[list[float], int, Any]


def parsed(lines: list[bytes]) -> list[Any]:
    """A line has a report, or a list of them."""
    values = map(json.loads, lines)
    return [report for value in values for report in (value if isinstance(value, list) else [value])]


def typed(grids: Grids) -> bytes:
    """Rows of digits, with a blank line after each grid."""
    rows = np.pad(grids + ord("0"), [(0, 0), (0, 0), (0, 1)], constant_values=ord("\n"))
    return b"".join(grid.tobytes() + b"\n" for grid in rows)


def program(job: Job, folder: Path) -> Measured:
    command = [str(RELEASE / "fliptile"), *(["solve", "--hint"] if job.task == "hint" else [job.task])]
    for name, grids in job.grids.items():
        (folder / name).write_bytes(typed(grids))
        command += ["--goal", name] if name == "goal" else [name]
    for key, value in (job.settings | job.request).items():
        command += ["--" + key.replace("_", "-"), *([] if value is True else [str(value)])]
    command += {None: ["--format", "json"], "txt": [], "png": ["--output", "out.png"]}[job.drawing]

    def run(*before: str) -> float:
        with (folder / "out.txt").open("wb") as out:
            start = time.perf_counter()
            subprocess.run([*before, *command], cwd=folder, stdout=out, check=True)
            return time.perf_counter() - start

    # A child of this process would inherit its peak.
    run("time", "--format=%M", "--output=peak")
    times = [run()]
    while sum(times) < SECONDS:
        times.append(run())
    written = (folder / f"out.{job.drawing or 'txt'}").read_bytes()
    return times, int((folder / "peak").read_text()), written if job.drawing else parsed(written.splitlines())


def library(command: list[str], job: Job, folder: Path) -> Measured:
    for name, grids in job.grids.items():
        grids.tofile(folder / name)
    order = {key: getattr(job, key) for key in ("task", "side", "settings", "request")}
    order |= {"grids": {name: str(folder / name) for name in job.grids}, "seconds": SECONDS}
    figures, *reports = parsed(subprocess.check_output([*command, json.dumps(order)]).splitlines())
    return figures["times"], int(re.findall(r"VmHWM:\s*(\d+)", figures["status"])[0]), reports


def cell(face: str, job: Job) -> str:
    if job.drawing and face != "program":
        return ""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        times, peak, answer = (
            program(job, folder) if face == "program" else library(LIBRARIES[face], job, folder)
        )
    if not job.is_right(answer):
        sys.exit(f"a wrong answer to {job.task} from: {face}")
    seconds = float(f"{statistics.median(times):.2g}")
    shown = f"{seconds:g} s" if seconds >= 1 else f"{1000 * seconds:g} ms"
    return f"{shown}, {peak * 1024 / 1e6:.0f} MB"


def main() -> None:
    faces, words = ["program", *LIBRARIES], sys.argv[1:]
    print(f"| job | size | {' | '.join(faces)} |\n|---|--:|{'--:|' * len(faces)}")
    for name, make, sizes in JOBS:
        for size in sizes if not words or any(word in name for word in words) else ():
            job = make(size)
            cells = [name if size == sizes[0] else "", f"{size:,}", *(cell(face, job) for face in faces)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
