#!/usr/bin/env python3
"""Bounds the worst case of each square with quiet patterns, and solves each hardest board to confirm it.

Needs `cargo build --release`. Prints a Markdown table, with the processor time of the longest search.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=range(1, 100))
    parser.add_argument("--time-limit", default="none", help="for each search, instead of its fixed work")
    parser.add_argument("--seeds", type=int, default=1, help="how many to try, from 0")
    parser.add_argument(
        "--table", type=Path, help="bounds to show beside ours: a side, a least and a most a line"
    )
    parser.add_argument(
        "--fliptile", type=Path, default=Path(__file__).parent.parent / "target/release/fliptile"
    )
    arguments = parser.parse_args()
    lines = arguments.table.read_text().splitlines() if arguments.table else []
    known = {int(side): bounds for side, *bounds in (line.split() for line in lines if line[:1].isdigit())}

    def run(*words: str, given: str = "") -> Any:
        command = [arguments.fliptile, *words, "--threads", "1", "--format", "json"]
        return json.loads(
            subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout
        )

    def shown(least: object, most: object) -> str:
        return f"{least}" if least == most else f"{least} to {most}"

    def search(side: int, seed: int) -> tuple[int, int, int, float]:
        """Both bounds, the nullity and the seconds."""
        before = os.times().children_user
        flags = ["--size", str(side), "--seed", str(seed), "--time-limit", arguments.time_limit]
        report = run("analyze", "--worst-case", *flags)
        seconds, (least, most) = os.times().children_user - before, report["worst_case_bounds"]
        fewest = run("solve", "--time-limit", "none", given=json.dumps({"board": report["hardest"]}))["count"]
        if not least <= fewest <= (most if "stopped" in report else least):
            sys.exit(f"{side} x {side}: the hardest board needs {fewest}, against {shown(least, most)}")
        return fewest, most, report["nullity"], seconds

    print("| n | nullity | worst case | known | seconds |\n|--:|--:|--:|--:|--:|")
    for side in arguments.sides:
        searches = [search(side, seed) for seed in range(arguments.seeds)]
        (least, most, nullity, _), seconds = max(searches), max(each[3] for each in searches)
        if nullity:
            row = [side, nullity, shown(least, most), shown(*known.get(side, ("", ""))), f"{seconds:.2f}"]
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
