#!/usr/bin/env python3
"""Bounds the worst case of each square with quiet patterns, and solves each hardest board to confirm it.

Needs `cargo build --release`. Prints a Markdown table, with the processor time of each search on one thread.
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
    parser.add_argument("--time-limit", help="for each search, instead of its fixed amount of work")
    parser.add_argument("--seed", default="0")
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

    print("| n | nullity | worst case | known | seconds |\n|--:|--:|--:|--:|--:|")
    limit = ["--time-limit", arguments.time_limit] if arguments.time_limit else []
    for side in arguments.sides:
        before = os.times().children_user
        report = run("analyze", "--size", str(side), "--worst-case", "--seed", arguments.seed, *limit)
        seconds, (least, most) = os.times().children_user - before, report["worst_case_bounds"]
        fewest = run("solve", "--time-limit", "none", given=json.dumps({"board": report["hardest"]}))["count"]
        if not (least <= fewest <= most if "stopped" in report else least == fewest <= most):
            sys.exit(f"{side} x {side}: the hardest board needs {fewest}, against {shown(least, most)}")
        if report["nullity"]:
            row = [
                side,
                report["nullity"],
                shown(fewest, most),
                shown(*known.get(side, ("", ""))),
                f"{seconds:.2f}",
            ]
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
